#!/usr/bin/env bash
# Runs `actio eval` on the public sets, and prints one table. Stop it at any time: a rerun, or one
# with more items, is answered from the cache as far as it got. Run it from the repository's root.
#
#   benchmarks/results.sh DATA OUT [MODEL:ARMS[:SET,...][=ITEMS]]...
#   benchmarks/results.sh DATA OUT 1.7B:actio=100 3B:thinking:hitom,fantom=20
#
# MODEL is 1.7B, 3B or a hub id. ARMS is `supports`, for each alone, or a list for --arms. FLAGS is
# added to each run, as in FLAGS='--upstream URL'. TOKENS is the room for a long chat, in every arm.
set -euo pipefail

data=${1:?the folder of the sets} out=${2:?a folder for the reports} status=0
shift 2
(($#)) || set -- 1.7B:actio 3B:actio 3B:actio:tombench-zh 3B:thinking=30 1.7B:supports=30
# A data folder of its own, with no lessons or norms of yours.
export ACTIO_DATA=$out/data ACTIO_REDIS= ACTIO_UPSTREAM= ACTIO_MEMORY_TOKENS=${TOKENS:-600}
python -m benchmarks.held_out "$data" "$out/held-out"

for stage; do
  IFS='=' read -r what items <<<"$stage"
  IFS=: read -r size arms sets <<<"$what"
  case $size in
    1.7B) model=HuggingFaceTB/SmolLM2-1.7B-Instruct ;;
    3B) model=HuggingFaceTB/SmolLM3-3B ;;
    *) model=$size ;;
  esac
  sets=${sets:-hitom,bigtom,fantom,tombench,emobench,locomo,gatemem,beliefs}
  for set in ${sets//,/ }; do
    # The gate's defaults were chosen on the other split.
    split=report language=en
    [[ $set == *-zh ]] && language=zh
    case ${set%-zh} in
      hitom | emobench) from=(--data "$data/${set%-zh}") ;;
      bigtom) from=(--data "$data/bigtom" --only 'ability!=forward belief') ;;
      tombench) from=(--data "$data/tombench" --only 'part!=false belief') ;;
      beliefs) from=(--data "$data/tombench" --only 'part=false belief') ;;
      fantom | gatemem) from=(--data "$out/held-out/$set") split=all ;;
      locomo) from=(--data "$out/held-out/locomo.json") split=all ;;
      *) echo "$set: no such set" >&2 && exit 2 ;;
    esac
    echo "$(date +%T) $size $arms $set" >&2
    # One run that fails should not cost the night, but Ctrl-C ends them all.
    actio eval --model "$model" "${from[@]}" --only language=$language --split $split \
      --arms "${arms/supports/prism,starling,sage,norms}" --limit "${items:-100}" --constrain \
      --history-tokens "$ACTIO_MEMORY_TOKENS" --cache "$out/cache.sqlite3" \
      --out "$out/runs/$set/${size##*/}-$arms" ${FLAGS:-} >&2 || status=$?
    ((status != 130)) || break 2
  done
done
python -m benchmarks.results "$out"
exit $status
