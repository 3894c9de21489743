"""The baseline: Okapi BM25 over stemmed lines, with its usual constants."""

import math
from collections import Counter
from functools import cache

import Stemmer

from benchmarks.recall.finding import words

K1, B = 1.2, 0.75
_stemmer = Stemmer.Stemmer("english")


@cache
def _terms(text: str) -> Counter[str]:
    return Counter(_stemmer.stemWords(words(text)))


def best_lines(lines: list[str], query: str, room: int) -> str:
    """The best lines that fit in `room` characters. One that is too long is passed over."""
    documents = [_terms(line) for line in lines]
    lengths = [document.total() for document in documents]
    mean_length = sum(lengths) / max(1, len(lengths))
    scores = [0.0] * len(lines)
    for term in _terms(query):
        hits = [(at, document[term]) for at, document in enumerate(documents) if term in document]
        rarity = math.log(1 + (len(lines) - len(hits) + 0.5) / (len(hits) + 0.5))
        for at, count in hits:
            scores[at] += rarity * count / (count + K1 * (1 - B + B * lengths[at] / mean_length))
    chosen = []
    for at in sorted(range(len(lines)), key=lambda at: -scores[at]):
        if scores[at] and len(lines[at]) <= room:
            chosen.append(lines[at])
            room -= len(lines[at]) + 1
    return "\n".join(chosen)
