"""`actio train`. Only `trainers` and `stage` import TRL and PEFT."""
