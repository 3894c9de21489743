#!/usr/bin/env bash
# The runs behind docs/results.md, the most important first. Stop it at any time: a rerun is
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
sets=(hitom bigtom fantom emobench tombench)

# On two cores the model reader cannot finish within a support's default deadline.
export ACTIO_MODEL_READER=false
# No lessons, norms or profiles of your own.
export ACTIO_DATA=$out/data ACTIO_REDIS= ACTIO_UPSTREAM=

run() {
  local stage=$1 size=$2 set=$3 arms=$4 limit=$5 upstream=UPSTREAM_${2/./_}
  local flags=(--only language=en)
  [[ $set == bigtom ]] && flags+=(--only "ability=forward belief")
  [[ ${!upstream:-} ]] && flags+=(--upstream "${!upstream}")
  echo "$(date +%T) $stage $size $set" >&2
  actio eval --model "HuggingFaceTB/SmolLM2-$size-Instruct" --data "$data/$set" "${flags[@]}" \
    --arms "$arms" --limit "$limit" --split report --seed 0 --constrain --max-tokens 384 \
    --concurrency 12 --cache "${CACHE:-$out/cache.sqlite3}" --out "$out/$stage-$size-$set"
}

each_set() {
  for set in "${sets[@]}"; do
    run "$1" "$2" "$set" "$3" "$([[ $set == tombench ]] && echo 300 || echo 100)"
  done
}

(($#)) || set -- large small simtom arms
for stage; do
  case $stage in
    large) each_set actio 1.7B actio ;;
    small) each_set actio 360M actio ;;
    simtom) for set in hitom bigtom; do run simtom 1.7B $set simtom 100; done ;;
    arms) for set in "${sets[@]}"; do run arms 360M "$set" every 50; done ;;
    alone-large) each_set alone 1.7B alone ;;
    alone-small) each_set alone 360M alone ;;
    *) echo "$stage: not large, small, simtom, arms, alone-large or alone-small" >&2 && exit 2 ;;
  esac
done
