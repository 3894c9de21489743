"""Whether the lines that an answer needs reach the prompt. See `python -m benchmarks.recall -h`."""
