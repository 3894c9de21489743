#!/usr/bin/env bash
# The runs behind docs/measurements.md. Stop it at any time: the same command carries on. Run it
# from the repository's root.
#
#   benchmarks/training.sh DATA OUT [STAGE...]
#
# DATA holds bigtom/ and tombench/. The stage `sft` diagnoses MODEL, trains it and scores it again.
# `distill` and `rl` each start from the untrained SMALL model, which leaves them the most to learn.
# SEED is the training's, and SAMPLE chooses the items that are scored.
set -euo pipefail

data=${1:?the folder of the sets} out=${2:?a folder for the results}
shift 2
: "${MODEL:=HuggingFaceTB/SmolLM2-360M-Instruct}" "${STEPS:=300}" "${SEED:=1}" "${SAMPLE:=2}"
: "${SMALL:=HuggingFaceTB/SmolLM2-135M-Instruct}" "${LATER_STEPS:=30}"

# A data folder of its own: no lessons, norms or corrections of yours.
export ACTIO_DATA=$out/store ACTIO_REDIS= ACTIO_UPSTREAM=
mkdir -p "$out"
python -m benchmarks.held_out_twins >"$out/twins.jsonl"

score() {
  local both=(actio eval --model "$2" --arms cot --constrain --max-tokens 128 --max-cut 100
    --seed "$SAMPLE")
  "${both[@]}" --data "$out/twins.jsonl" --out "$out/$1/twins"
  "${both[@]}" --data "$data/bigtom" --limit 300 --out "$out/$1/bigtom"
  "${both[@]}" --data "$data/tombench" --only 'part=false belief' --only language=en \
    --limit 200 --out "$out/$1/tombench"
}

# As these stages see a reply: asked for in JSON, sampled freely, and cut at 48 tokens.
sample() {
  actio eval --model "$2" --arms alone --constrain --max-tokens 48 --max-cut 100 \
    --extra-body '{"temperature": 1, "response_format": null}' \
    --data "$out/twins.jsonl" --out "$out/$1/twins"
}

(($#)) || set -- sft distill rl
for stage; do
  if [[ $stage == sft ]]; then
    score base "$MODEL"
    actio train --model "$MODEL" --diagnosis "$out/base/bigtom" --stages sft --steps "$STEPS" \
      --batch-size 4 --learning-rate 0.001 --limit 0 --seed "$SEED" --out "$out/run"
    score sft "$out/run/adapter"
    python -m benchmarks.training_gain "$out/base" "$out/sft"
  else
    sample small "$SMALL"
    actio train --model "$SMALL" --stages "$stage" --steps "$LATER_STEPS" --learning-rate 0.02 \
      --limit 0 --out "$out/$stage"
    sample "after-$stage" "$out/$stage/adapter"
    python -m benchmarks.training_gain "$out/small" "$out/after-$stage"
  fi
done
