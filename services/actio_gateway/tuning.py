"""Settings of the whole process that make replies quicker. A library may not touch these."""

import gc
import os
import sys

from actio.models.heap import trim_heap

# A sentence is too little work for more.
_MOST_EMBEDDING_THREADS = 4
# The embedder needs the interpreter between its operations, and Python would make
# it wait 5 ms each time behind a busy event loop.
_TURN_SECONDS = 0.0002
_ALLOCATIONS_A_COLLECTION = 20_000
_ALLOCATIONS_AT_START = 2_000_000


def limit_threads() -> None:
    """Leave half of the cores to the event loop and the store. Call it before numpy is imported."""
    threads = min(max((os.cpu_count() or 1) // 2, 1), _MOST_EMBEDDING_THREADS)
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    # numpy's threads would spin on after each product.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(_TURN_SECONDS)


def collect_seldom() -> None:
    """Nearly all that is made at the start stays, so looking it over again and again is waste."""
    gc.set_threshold(_ALLOCATIONS_AT_START)


def settle_heap() -> None:
    """Spare every later collection the million objects that were loaded: each stops all replies."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    trim_heap()
