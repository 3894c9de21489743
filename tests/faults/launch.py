"""Runs a service's real `main` with a cheap embedder, and with shorter waits for a worker.

A fork server imports this module once, so that starting a service again costs little.
"""

import importlib
import os
from functools import partial

from actio.runtime import runtime
from actio.runtime.jobs import reading, worker
from actio.supports.starling.stories import fast_reader
from tests.faults.word_embedder import WordEmbedder

LEASE_SECONDS = 1.5

for module in ("langgraph.graph", "actio_gateway.__main__", "actio_worker.__main__"):
    importlib.import_module(module)
fast_reader.warm_up()


def run(service, environment, log):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    runtime.Embedder = WordEmbedder
    runtime.Worker = partial(worker.Worker, lease=LEASE_SECONDS)
    reading._READING_DELAY_SECONDS = 0
    worker._OUTAGE_SECONDS = 0.2
    importlib.import_module(f"{service}.__main__").main()
