#!/usr/bin/env bash
# The run behind docs/measurements.md: diagnose a model, train it, and score it. Stop it at any time:
# the same command carries on.
#
#   benchmarks/training.sh DATA OUT [FLAG...]
#
# DATA holds bigtom/ and hitom/. Flags go to `actio train`.
set -euo pipefail

data=${1:?the folder of the sets} out=${2:?a folder for the results}
shift 2
model=${MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}

# A data folder of its own: no lessons, norms or corrections of yours.
export ACTIO_DATA=$out/store ACTIO_REDIS= ACTIO_UPSTREAM=

[[ -f $out/diagnosis/report.json ]] ||
  actio eval --model "$model" --arms alone --constrain --only format=single --limit 96 \
    --out "$out/diagnosis"

actio train --model "$model" --diagnosis "$out/diagnosis" --out "$out/run" \
  --stages sft,distill,rl --steps 200,16,16 --learning-rate 0.001 --limit 150 \
  --eval-data "$data/bigtom/0_forward_belief_false_belief" \
  --eval-data "$data/bigtom/0_forward_belief_true_belief" \
  --eval-data "$data/hitom" "$@"
