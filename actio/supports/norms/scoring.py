"""How well a norm fits a request: by meaning first, then by shared words and stated tags."""

from collections.abc import Mapping, Sequence

from actio.memory.words import WordIndex, terms
from actio.supports.norms.norm import Match, Norm

_WORD_WEIGHT = 0.025
_MOST_FOR_WORDS = 0.25
_SAME_TAG = 0.04
_OTHER_TAG = -0.02
# Culture is not here: it admits a norm or bars it.
_SOFT_TAGS = ("setting", "role", "relationship", "power")


def scored(
    query: str, context: Mapping[str, str], near: Sequence[tuple[Norm, float]]
) -> list[Match]:
    """Score norms, given each one's cosine with the query.

    BM25 takes a word's rarity from these norms alone. That ranks as well as an index of every
    norm's words, and nothing has to be built or kept.
    """
    words = WordIndex()
    for place, (norm, _) in enumerate(near):
        words.add(place, terms(norm.passage))
    bonuses = (_WORD_WEIGHT * words.scores(terms(query), len(near))).clip(max=_MOST_FOR_WORDS)
    stated = {tag: set(terms(context[tag])) for tag in _SOFT_TAGS if context.get(tag)}
    return [
        Match.model_construct(score=round(cosine + bonus + _tags(norm, stated), 4), **vars(norm))
        for (norm, cosine), bonus in zip(near, bonuses.tolist(), strict=True)
    ]


def _tags(norm: Norm, stated: Mapping[str, set[str]]) -> float:
    return sum(
        _SAME_TAG if words.intersection(terms(value)) else _OTHER_TAG
        for tag, words in stated.items()
        if (value := getattr(norm, tag))
    )
