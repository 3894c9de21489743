"""How well a norm fits a request: by meaning first, then by shared words and stated tags."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from actio.memory.words import WordIndex, terms
from actio.supports.norms.norm import Match, Norm

_BM25_WEIGHT = 0.018
_COVERAGE_WEIGHT = 0.08
_MOST_FOR_WORDS = 0.3
_SAME_TAG = 0.04
_OTHER_TAG = -0.02
# Culture is not here: it admits a norm or bars it.
_SOFT_TAGS = ("setting", "role", "relationship", "power")

_kept_terms = lru_cache(maxsize=4096)(terms)


def scored(
    query: str, context: Mapping[str, str], near: Sequence[tuple[Norm, float]], lift: float = 0
) -> list[Match]:
    """Score norms, given each one's cosine with the query. `lift` is added to all.

    BM25 takes a word's rarity from these norms alone. That ranks as well as an index of every
    norm's words, and nothing has to be built or kept.
    """
    asked = set(terms(query))
    index = WordIndex()
    covered = []
    for place, (norm, _) in enumerate(near):
        words = _terms_of(norm)
        index.add(place, words)
        covered.append(sum(word in asked for word in words) / max(len(words), 1))
    asked.update(*(index.variants(word) for word in asked if word not in index))
    # A norm whose every word is in the query is the more likely to be about it.
    bonuses = _BM25_WEIGHT * index.scores(asked, len(near)) + _COVERAGE_WEIGHT * np.array(covered)
    bonuses = bonuses.clip(max=_MOST_FOR_WORDS) + lift
    stated = {tag: set(terms(context[tag])) for tag in _SOFT_TAGS if context.get(tag)}
    return [
        Match.model_construct(score=round(cosine + bonus + _tags(norm, stated), 4), **vars(norm))
        for (norm, cosine), bonus in zip(near, bonuses.tolist(), strict=True)
    ]


def _terms_of(norm: Norm) -> list[str]:
    # A space's own words must not outlive its erasure in a cache.
    return terms(norm.searched) if norm.scope == "space" else _kept_terms(norm.searched)


def _tags(norm: Norm, stated: Mapping[str, set[str]]) -> float:
    return sum(
        _SAME_TAG if words.intersection(terms(value)) else _OTHER_TAG
        for tag, words in stated.items()
        if (value := getattr(norm, tag))
    )
