"""Ranks a space's events for a query by exact words, names and meaning together."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from actio.errors import UnavailableError
from actio.memory.event import Event
from actio.memory.event_index import speaker_term
from actio.memory.space import Space
from actio.memory.words import terms
from actio.models.embedder import Embedder

_FIRST_PERSON = re.compile(r"\b(?:i|me|my|mine)\b|我", re.IGNORECASE)
_QUERY_CHARACTERS = 2000
# Events that no worker has reached yet are embedded for the query itself, up to this many.
_FRESH_EVENTS = 16
_UNRELATED_COSINE = 0.2
_SPEAKER_WEIGHT = 0.15
_FLOOR = 0.12
_SHARE_OF_BEST = 0.4
# Questions and the assistant's own replies echo a fact; they must not crowd out its source.
_ECHO_WEIGHT = 0.6
_MOST_ECHOES = 2
# With `varied`, near repeats get only the places that nothing else wants.
_ALIKE_COSINE = 0.72
_MOST_ALIKE = 2
_MOST_SPARES = 200


class Hit(NamedTuple):
    event: Event
    score: float


class Search:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    async def __call__(
        self,
        space: Space,
        query: str,
        accept: Callable[[Event], bool],
        limit: int,
        asker: str | None = None,
        varied: bool = False,
    ) -> list[Hit]:
        """The best of the events that `accept` passes. One that it refuses takes no place."""
        query = query[-_QUERY_CHARACTERS:]
        size = space.position + 1
        cosines = await self._cosines(space, query, size)
        scores = _word_scores(space, query, asker)[:size] + (cosines - _UNRELATED_COSINE).clip(0)
        candidates = np.flatnonzero(scores >= _FLOOR)[::-1]
        ranked = candidates[np.argsort(-scores[candidates], kind="stable")]
        return _best(space, ranked.tolist(), scores, accept, limit, varied)

    async def _cosines(self, space: Space, query: str, size: int) -> NDArray[np.float32]:
        fresh = [space.at[p] for p in islice(reversed(space.index.unembedded), _FRESH_EVENTS)]
        try:
            vectors = await self._embedder.embed([query, *(event.text for event in fresh)])
        except UnavailableError:
            return np.zeros(size, np.float32)
        for event, vector in zip(fresh, vectors[1:], strict=True):
            if space.at.get(event.position) is event:
                space.index.hold_vector(event.position, vector)
        return space.index.cosines(vectors[0], size)


def _word_scores(space: Space, query: str, asker: str | None) -> NDArray[np.float32]:
    """About the share of the query, by rarity, that each event has; more for who said it."""
    index, size = space.index.words, space.position + 1
    people = list(space.directory.mentioned(query))
    words = set(terms(query))
    # A word that nobody has used cannot tell events apart, so it counts for little.
    total = sum(index.weight(word) * (1 if word in index else 0.25) for word in words)
    other_names = {t for p in people for n in space.directory.names_of(p) for t in terms(n)}
    scores = index.scores(words | other_names, size) / max(total, 1e-6)
    if asker and _FIRST_PERSON.search(query):
        people.append(asker)
    if people:
        scores += _SPEAKER_WEIGHT * (index.scores(map(speaker_term, people), size) > 0)
    return scores


def _best(
    space: Space,
    ranked: Sequence[int],
    scores: NDArray[np.float32],
    accept: Callable[[Event], bool],
    limit: int,
    varied: bool,
) -> list[Hit]:
    sources: list[Hit] = []
    spares: list[Hit] = []
    echoes: list[Hit] = []
    seen: set[tuple[str | None, str]] = set()
    for position in ranked:
        score = float(scores[position])
        weak = sources and score < sources[0].score * _SHARE_OF_BEST
        if weak or len(sources) == limit or len(spares) == _MOST_SPARES:
            break
        event = space.at.get(position)
        if event is None or not event.is_talk or (event.person, event.text) in seen:
            continue
        is_echo = event.reply is not None or is_question(event.text)
        if (is_echo and len(echoes) == _MOST_ECHOES) or not accept(event):
            continue
        seen.add((event.person, event.text))
        if is_echo:
            echoes.append(Hit(event, score * _ECHO_WEIGHT))
            continue
        sources.append(Hit(event, score))
        if varied and (spare := _one_too_many(space, sources)):
            sources.remove(spare)
            spares.append(spare)
    by_score = partial(sorted, key=lambda hit: -hit.score)
    return [*by_score(sources + echoes), *by_score(spares)][:limit]


def _one_too_many(space: Space, chosen: list[Hit]) -> Hit | None:
    """The hit to set aside, if the last one says much the same as others do.

    Of such talk the best is kept, and the latest, which may be its correction.
    """
    *others, last = chosen
    cosines = space.index.between(last.event.position, [hit.event.position for hit in others])
    alike = [hit for hit, cosine in zip(others, cosines, strict=True) if cosine >= _ALIKE_COSINE]
    if len(alike) < _MOST_ALIKE:
        return None
    return alike[-1] if all(last.event.position > hit.event.position for hit in alike) else last


def is_question(text: str) -> bool:
    """Whether a text only asks."""
    return text.rstrip().endswith(("?", "？")) and not re.search(r"[.!]\s|[。！]", text)
