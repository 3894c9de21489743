"""Ranks stretches of talk: a line that is found lends its score to those around it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from actio.memory.event import Event
from actio.memory.talk import is_question
from actio.supports.starling.recall.search import Search

_HITS = 60
_LOOKED_AT = 600
_FLOOR = 0.12
_FLOOR_IF_GENERAL = 0.9
_SHARE_OF_BEST = 0.25
# Questions and the assistant's own replies echo a fact, and must not crowd out its source.
_QUESTION = 0.75
_REPLY = 0.85
_ALIKE_COSINE = 0.85
_MOST_ALIKE = 3
_BEFORE = (0.25, 0.12)
_AFTER = (0.35, 0.2)
_ANSWER = 0.75
_STRETCH = 0.05
_STRETCH_LINES = 10
_PAUSE_SECONDS = 3600
_THREAD = 0.6
_THREADS = 4
_THREAD_LINES = 12
_SHORT = 25
_MOST_LENT = 0.7


class Ranking:
    """Lines, each with how much it is wanted."""

    def __init__(self) -> None:
        self._events: dict[int, Event] = {}
        self._scores: dict[int, float] = {}

    def add(self, event: Event, score: float) -> None:
        self._events[event.position] = event
        self._scores[event.position] = self.score(event) + score

    def lift(self, event: Event, score: float) -> None:
        self.add(event, max(score - self.score(event), 0))

    def score(self, event: Event) -> float:
        return self._scores.get(event.position, 0)

    def best_first(self, floor: float = 0) -> list[Event]:
        wanted = (event for event in self._events.values() if self.score(event) >= floor)
        return sorted(wanted, key=lambda event: (-self.score(event), -event.position))


def floor_of(search: Search, best: float) -> float:
    """The least score that earns a place. A request that needs no memory takes a close match."""
    return max(_FLOOR + _FLOOR_IF_GENERAL * search.query.asks.general, _SHARE_OF_BEST * best)


def hits(search: Search) -> Ranking:
    found, relevance = Ranking(), search.relevance
    strong = np.where(relevance >= floor_of(search, 0), relevance, 0)
    for event in islice(_varied(islice(search.talk.best(strong), _LOOKED_AT), search), _HITS):
        echo = _QUESTION if is_question(event.text) else _REPLY if event.reply else 1
        found.add(event, float(relevance[event.position]) * echo)
    return found


def stretches(search: Search, found: Ranking) -> Ranking:
    talk, relevance, ranking, lent = search.talk, search.relevance, Ranking(), Ranking()
    events = found.best_first()
    for hit in events:
        score = float(relevance[hit.position])
        ranking.add(hit, found.score(hit))
        before, after = talk.before(hit, _STRETCH_LINES), talk.after(hit, _STRETCH_LINES)
        for shares, lines in ((_BEFORE, before), (_AFTER, after)):
            for at, line in enumerate(lines):
                share = shares[at] if at < len(shares) else _STRETCH
                is_apart = abs(line.seconds - hit.seconds) > _PAUSE_SECONDS
                lent.add(line, score * share * (0.3 if is_apart else 1))
    for line in lent.best_first():
        own = 0 if ranking.score(line) else float(relevance[line.position]) * _QUESTION
        ranking.add(line, (own + _saturated(lent.score(line), found, events)) * _fullness(line))
    for hit in events[:_THREADS]:
        for line, share in _thread_of(hit, search):
            ranking.lift(line, ranking.score(hit) * share)
    return ranking


def _saturated(lent: float, found: Ranking, events: list[Event]) -> float:
    """However much is said around a line, that counts for less than the best match."""
    most = _MOST_LENT * found.score(events[0])
    return most * float(np.tanh(lent / most))


def _fullness(line: Event) -> float:
    """ "Yeah." takes as much room for its name and date as a line that says something."""
    return min(1, 0.4 + 0.6 * len(line.text) / _SHORT)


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
        vector = search.vector(event)
        if (
            not said[event.person, event.text]
            and (kept @ vector > _ALIKE_COSINE).sum() < _MOST_ALIKE
        ):
            kept[len(said)] = vector
            said[event.person, event.text] += 1
            yield event
