#!/usr/bin/env bash
# Runs of `actio eval` on the public sets, the most important first. Stop it at any time: a rerun is
# answered from the cache as far as it got.
#
#   benchmarks/results.sh DATA OUT [STAGE...]
#   python benchmarks/results.py OUT
#
# DATA holds tombench/, hitom/, bigtom/, emobench/ and fantom/. Each run starts the embedded engine,
# unless UPSTREAM_1_7B or UPSTREAM_360M is the base URL of one that serves that model.
set -euo pipefail

data=${1:?the folder of the sets} out=${2:?a folder for the reports}
shift 2
sets=(tombench emobench hitom fantom bigtom)
# FANToM's transcripts are long, and its questions are of the same kind as Hi-ToM's and BigToM's.
tuning_sets="hitom bigtom emobench tombench"

# A data folder of its own: no lessons or norms of yours, and the profiles that it calibrates.
export ACTIO_DATA=$out/data ACTIO_REDIS= ACTIO_UPSTREAM=
# On one core, a batch of long replies takes more than the default ten minutes.
export ACTIO_UPSTREAM_TIMEOUT=3600

# run STAGE SIZE SETS ARMS LIMIT [FLAG...]
run() {
  local stage=$1 size=$2 names=$3 arms=$4 limit=$5 upstream=UPSTREAM_${2/./_} name
  local flags=("${@:6}")
  for name in $names; do
    if [[ $name == bigtom ]]; then
      flags+=(--data "$data/bigtom/0_forward_belief_false_belief")
      flags+=(--data "$data/bigtom/0_forward_belief_true_belief")
    else
      flags+=(--data "$data/$name")
    fi
  done
  [[ ${!upstream:-} ]] && flags+=(--upstream "${!upstream}")
  echo "$(date +%T) $stage $size $names" >&2
  actio eval --model "HuggingFaceTB/SmolLM2-$size-Instruct" --only language=en \
    --arms "$arms" --limit "$limit" --split report --seed 0 --constrain --max-tokens 384 \
    --concurrency 12 --cache "${CACHE:-$out/cache.sqlite3}" --out "$out/$stage-$size-${names// /-}" \
    "${flags[@]}"
}

each_set() {
  for set in "${sets[@]}"; do
    run "$1" "$2" "$set" "$3" "$([[ $set == tombench ]] && echo 300 || echo 100)"
  done
}

(($#)) || set -- calibrate-large large calibrate-small small simtom arms
for stage; do
  case $stage in
    calibrate-large) run calibrate 1.7B "$tuning_sets" actio 30 --calibrate ;;
    calibrate-small) run calibrate 360M "$tuning_sets" actio 30 --calibrate ;;
    large) each_set actio 1.7B actio ;;
    small) each_set actio 360M actio ;;
    simtom)
      run simtom 1.7B hitom simtom,actio 20 --concurrency 20
      run simtom 1.7B bigtom simtom,actio 40 --concurrency 20
      ;;
    arms)
      for set in bigtom tombench hitom emobench; do run arms 360M $set every 20 --concurrency 20; done
      ;;
    *) echo "$stage: no such stage" >&2 && exit 2 ;;
  esac
done
