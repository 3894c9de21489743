#!/usr/bin/env bash
# The real-model study in docs/measurements.md, the most important stage first. Stop it at any time: the
# same command carries on, and a larger ROUNDS, REPLICATES or PAIRS extends it.
#
#   benchmarks/society.sh OUT [STAGE...]
#
# Stages: moves, plain, check, stand-in, error (the default five); regulated, forks,
# inconsistency, actio, control. Each starts the embedded engine, unless UPSTREAM is the base URL of
# a server with MODEL. PAPER is the folder of the paper's tables.
# Run it from the repository's root.
set -euo pipefail

out=${1:?a folder for the results}
shift
: "${MODEL:=HuggingFaceTB/SmolLM3-3B}" "${ISSUE:=parties}" "${WORDS:=25}"
: "${AGENTS:=30}" "${ROUNDS:=3}" "${AT:=2}" "${REPLICATES:=1}" "${PAIRS:=6}" "${SEED:=3}"

# A data folder of its own, so that no lessons or norms of yours reach the agents.
export ACTIO_DATA=$out/data ACTIO_REDIS= ACTIO_UPSTREAM=${UPSTREAM:-}

society() {
  echo "$(date +%T) $stage" >&2
  actio society "$@" --model "$MODEL"
}

run() {
  society run --out "$out/$1" --issue "$ISSUE" --words "$WORDS" --agents "$AGENTS" \
    --rounds "$ROUNDS" --replicates "$REPLICATES" --seed "$SEED" ${PAPER:+--paper "$PAPER"} "${@:2}"
}

(($#)) || set -- moves plain check stand-in error
for stage; do
  case $stage in
    moves) society moves --out "$out/moves" --issue "$ISSUE" --words "$WORDS" --pairs "$PAIRS" ;;
    plain) run plain ;;
    check)
      society run --stand-in "$out/moves" --out "$out/check-$PAIRS" --agents "$AGENTS" \
        --rounds "$ROUNDS" --replicates 200
      python -m benchmarks.stand_in_check "$out/plain" "$out/check-$PAIRS" ;;
    stand-in)
      society run --stand-in "$out/moves" --out "$out/stand-in-$PAIRS" --replicates 3 \
        ${PAPER:+--paper "$PAPER"}
      society fork "$out/stand-in-$PAIRS" ;;
    error) python -m benchmarks.stand_in_error "$out/moves" ;;
    regulated) run regulated --self-regulation ;;
    forks) society fork "$out/regulated" --at "$AT" ;;
    inconsistency)
      society inconsistency --out "$out/pairs" --issue "$ISSUE" --words "$WORDS" --pairs "$PAIRS" \
        ${PAPER:+--paper "$PAPER"} ;;
    actio) AGENTS=6 ROUNDS=2 run actio --actio ;;
    control) ISSUE=flat-earth run control ;;
    *) echo "$stage: no such stage" >&2 && exit 2 ;;
  esac
done
