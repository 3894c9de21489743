"""How much a request is worded like a question about rules, whatever the rule is about.

Nearness alone cannot tell "can I expense a taxi?" from "how do taxi meters work?". This is a ridge
regression on the request's vector and its pairs of words, fitted on model-written examples.
"""

import asyncio
import re
import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from actio.models.embedder import Embedder, Vectors, unit

BUCKETS = 4096
_WORDS = 40
_PENALTY = 0.004


def asks_for_a_rule(text: str, vector: Vectors, weights: Vectors) -> float:
    """About 1 for such a question, and about -1 for any other request."""
    return float(np.einsum("d,d", _features(text, vector), weights))


async def fit(embedder: Embedder, questions: Sequence[str], others: Sequence[str]) -> Vectors:
    """A weight for each of the embedder's dimensions, and then for each of the `BUCKETS`."""
    texts, sizes = [*questions, *others], [len(questions), len(others)]
    rows = np.stack([*map(_features, texts, await embedder.embed(texts))])
    # The two kinds weigh the same, however many examples each has.
    penalties = np.diag(_PENALTY * np.repeat(sizes, sizes))
    weights: Vectors = await asyncio.to_thread(
        lambda: rows.T @ np.linalg.solve(rows @ rows.T + penalties, np.repeat([1, -1], sizes))
    )
    return weights


def _features(text: str, vector: Vectors) -> Vectors:
    words = re.findall(r"\w+", text.casefold())[:_WORDS]
    grams = [*words, *map(" ".join, pairwise(["^", *words]))]
    seen = np.zeros(BUCKETS, np.float32)
    seen[[zlib.crc32(gram.encode()) % BUCKETS for gram in grams]] = 1
    return np.concatenate([vector, unit(seen)])
