"""llama.cpp, for `engine.py`, which runs this with an interpreter that has llama-cpp-python.

Each line of input asks for a reply's times, or for a text's logits. Each line of output answers.
"""

import json
import sys
import time
from functools import cache
from itertools import islice

import numpy as np
from llama_cpp import Llama


def main() -> None:
    gguf, threads, clock_name = sys.argv[1:]
    clock = getattr(time, clock_name)

    @cache
    def model(*, logits_all: bool) -> Llama:
        cores = {"n_threads": int(threads), "n_threads_batch": int(threads)}
        return Llama(gguf, n_ctx=1024, logits_all=logits_all, verbose=False, **cores)

    for request in map(json.loads, sys.stdin):
        llama = model(logits_all="logits_file" in request)
        llama.reset()
        start = clock()
        reply = islice(llama.generate(request["prompt"], temp=0), request["tokens"])
        times = [clock() - start for _ in reply]
        if "logits_file" in request:
            np.save(request["logits_file"], llama.scores[: len(request["prompt"])])
        print(json.dumps(times), flush=True)


if __name__ == "__main__":
    main()
