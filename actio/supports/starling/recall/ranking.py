"""Ranks stretches of talk: a line that is found lends its score to those around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from actio.memory.event import Event
from actio.memory.talk import Talk, is_question
from actio.supports.starling.recall.search import Search

_HITS = 36
_LOOKED_AT = 600
FLOOR = 0.12
# Questions and the assistant's own replies echo a fact, and must not crowd out its source.
_QUESTION = 0.85
_REPLY = 0.85
_ALIKE_COSINE = 0.85
_MOST_ALIKE = 3
_ON_TOPIC = 0.6
_NEXT = 0.25
_ASKED = 0.35
_ANSWER = 0.75
_STRETCH = 0.18
_STRETCHES = 20
_STRETCH_LINES = 20
_STRETCH_CHARACTERS = 3000
# A stretch with this many good matches is what the request is about, line for line.
_DENSE = 9
_DENSITY = 3
_PAUSE_SECONDS = 900
_THREAD = 0.6
_THREADS = 4
_THREAD_LINES = 12
_SHORT = 30


class Ranking:
    """Lines, each with how much it is wanted."""

    def __init__(self) -> None:
        self._events: dict[int, Event] = {}
        self._scores: dict[int, float] = {}

    def add(self, event: Event, score: float) -> None:
        self._events[event.position] = event
        self._scores[event.position] = self.score(event) + score

    def lift(self, event: Event, score: float) -> None:
        self._events[event.position] = event
        self._scores[event.position] = max(score, self._scores.get(event.position, 0))

    def score(self, event: Event) -> float:
        return self._scores.get(event.position, 0)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events.values())

    def best_first(self, floor: float = 0) -> list[Event]:
        wanted = sorted(
            ((score, at) for at, score in self._scores.items() if score >= floor), reverse=True
        )
        return [self._events[at] for _, at in wanted]


def hits(search: Search) -> Ranking:
    found = Ranking()
    search.talk.ask_for(np.where(search.topical >= FLOOR, search.topical, 0), _HITS)
    # A question that someone else put is on the topic, and leads to the answer.
    for scores, count in ((search.relevance, _HITS), (search.topical, _HITS // 3)):
        best = search.talk.best(np.where(search.topical >= FLOOR, scores, 0))
        for event in islice(_varied(islice(best, _LOOKED_AT), search), count):
            found.lift(event, _alone(event, search))
    return found


def stretches(search: Search, found: Ranking, most: int) -> Ranking:
    """The hits, and about `most` of the lines around them: no more could fit a prompt."""
    talk, events = search.talk, found.best_first()
    positions, extra = _lent(search, events)
    lent, ranking = dict(zip(positions.tolist(), extra.tolist(), strict=True)), Ranking()
    best = islice(talk.best_of(positions, search.relevance[positions] + extra), most)
    for line in (*events, *best):
        ranking.lift(line, _alone(line, search) + lent[line.position])
    for hit in events[:_THREADS]:
        for line, share in _thread_of(hit, search):
            ranking.lift(line, ranking.score(hit) * share)
    return ranking


def without_routine(lines: Sequence[Event], search: Search) -> list[Event]:
    """Of what someone keeps saying off the topic, numbers aside, only the best and the latest."""
    repeats = defaultdict(list)
    for line in lines:
        repeats[line.person, re.sub(r"\d+", "", line.text[:200])].append(line)
    kept = {same[0].position for same in repeats.values()}
    kept |= {max(same, key=lambda line: line.order).position for same in repeats.values()}
    on_topic = _ON_TOPIC * max((search.topical[line.position] for line in lines), default=0)
    return [e for e in lines if e.position in kept or search.topical[e.position] > on_topic]


def _alone(event: Event, search: Search) -> float:
    echo = _QUESTION if is_question(event.text) else _REPLY if event.reply else 1
    return float(search.relevance[event.position]) * echo


def _lent(search: Search, hits: Sequence[Event]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The positions of the hits and their neighbours, and what each gains by where it stands."""
    talk, own = search.talk, np.array([hit.position for hit in hits])
    beside, topical = talk.around(hits, _STRETCH_LINES), search.topical[own]
    closeness = _closeness(talk, own, beside)
    shares = _STRETCH * closeness
    asked = [_NEXT + _ASKED * bool(re.search("[?？]", hit.text)) for hit in hits]
    shares[:, 1, 0] = np.maximum(shares[:, 1, 0], asked)
    shares[:, 1, 1] = np.maximum(shares[:, 1, 1], _NEXT)
    is_near = (beside > 0) & (shares > 0)
    positions, slots = np.unique(np.concatenate([beside[is_near], own]), return_inverse=True)

    strength, nearest = topical[:, None, None], _STRETCH * search.topical[positions].astype(float)
    np.maximum.at(nearest, slots[: -len(own)], (strength * shares)[is_near])
    around = np.bincount(slots, np.concatenate([(strength * closeness)[is_near], topical]))
    dense = _DENSITY * topical.max() * np.tanh(around / topical.max() / _DENSE)
    # A bare "yeah" takes as much room for its name and date as a line that says something.
    characters = talk.characters[positions]
    return positions, nearest + dense * characters / (characters + _SHORT)


def _closeness(talk: Talk, hits: NDArray[np.intp], beside: NDArray[np.intp]) -> NDArray[np.float64]:
    """Of each neighbour to its hit: from 1 down to 0, where the talk has moved on."""
    characters = talk.characters[beside]
    between = characters.cumsum(axis=2) - characters
    apart = abs(talk.seconds[beside] - talk.seconds[hits, None, None])
    goes_on = np.logical_and.accumulate(apart <= _PAUSE_SECONDS, axis=2)
    goes_on[_STRETCHES:, :, 2:] = False
    closeness: NDArray[np.float64] = goes_on * (1 - between / _STRETCH_CHARACTERS).clip(0)
    return closeness


def _thread_of(hit: Event, search: Search) -> Iterator[tuple[Event, float]]:
    """What a line answers, what answers it, and the rest of its thread."""
    talk = search.talk
    if root := talk.answered(hit):
        yield root, _ANSWER
    replies = talk.replies(root or hit, _THREAD_LINES)
    for line, marks in zip(replies, search.marks(replies), strict=True):
        yield line, _THREAD + (1 - _THREAD) * marks.weight * 0.8
    following = talk.after(hit, 3)
    answers = [line for line in following if line.person != hit.person][:1]
    if answers and (is_question(hit.text) or answers[0].follows == hit.key):
        yield answers[0], 0.95
    elif answers and search.marks([hit])[0].request > 0.3:
        yield answers[0], _ANSWER


def _varied(events: Iterable[Event], search: Search) -> Iterator[Event]:
    """Near repeats take only a few places. The timeline brings the latest of them."""
    kept = np.zeros((_HITS + 1, search.query.vectors.shape[1]), np.float32)
    said: Counter[tuple[str | None, str]] = Counter()
    for event in events:
        if said[event.person, event.text]:
            continue
        vector = search.vector(event)
        if np.count_nonzero(kept @ vector > _ALIKE_COSINE) < _MOST_ALIKE:
            kept[len(said)] = vector
            said[event.person, event.text] += 1
            yield event
