#!/usr/bin/env bash
# The real-model study in docs/measurements.md, the most important stage first. Stop it at any time: the
# same command carries on, and a larger ROUNDS, REPLICATES or PAIRS extends it.
#
#   benchmarks/society.sh OUT [STAGE...]
#
# Stages: plain, regulated, fork, inconsistency, actio (the default five); forks (all five
# interventions, where fork has three), control. Each starts the embedded engine, unless UPSTREAM is
# the base URL of a server with MODEL. PAPER is the folder of the paper's tables.
set -euo pipefail

out=${1:?a folder for the results}
shift
: "${MODEL:=HuggingFaceTB/SmolLM2-360M-Instruct}" "${ISSUE:=parties}" "${WORDS:=25}"
: "${AGENTS:=20}" "${ROUNDS:=3}" "${AT:=2}" "${REPLICATES:=1}" "${PAIRS:=4}"

# A data folder of its own, so that no lessons or norms of yours reach the agents.
export ACTIO_DATA=$out/data ACTIO_REDIS= ACTIO_UPSTREAM=${UPSTREAM:-}

society() {
  echo "$(date +%T) $stage" >&2
  actio society "$@" --model "$MODEL" ${PAPER:+--paper "$PAPER"}
}

run() {
  society run --out "$out/$1" --issue "$ISSUE" --words "$WORDS" --agents "$AGENTS" \
    --rounds "$ROUNDS" --replicates "$REPLICATES" "${@:2}"
}

(($#)) || set -- plain regulated fork inconsistency actio
for stage; do
  case $stage in
    plain) run plain ;;
    regulated) run regulated --self-regulation ;;
    fork) society fork "$out/regulated" --at "$AT" --intervention={ncb,moi,ri} ;;
    forks) society fork "$out/regulated" --at "$AT" ;;
    inconsistency)
      society inconsistency --out "$out/pairs" --issue "$ISSUE" --words "$WORDS" --pairs "$PAIRS" ;;
    actio) AGENTS=6 ROUNDS=2 run actio --actio ;;
    control) ISSUE=flat-earth run control ;;
    *) echo "$stage: no such stage" >&2 && exit 2 ;;
  esac
done
