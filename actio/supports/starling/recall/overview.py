"""What matters most in a body of talk: what someone missed, a day, a person's week, a thread."""

from itertools import islice

import numpy as np

from actio.memory.event import Event
from actio.memory.passage_vectors import Mask
from actio.supports.starling.recall.ranking import Ranking
from actio.supports.starling.recall.search import Search

_LOOKED_THROUGH = 4000
_WEIGHED = 200
_FEW = 8
_LEAST_WEIGHT = 0.34
_LATELY = 7 * 86400
_HALF_LIFE = 14 * 86400
_THREAD_LINES = 200
_LATEST_LINES = 60
_WITH_CONTEXT = 0.6
_FRAGMENT = 50


def missed_by(person: str, search: Search) -> list[Event]:
    """Of the conversations named, or else their own, or else any, what they did not witness."""
    talk, memory, places = search.talk, search.memory, search.query.places
    theirs = talk.said_in(memory.conversations_of(person))
    for among in [talk.said_in(places)] if places else [theirs, ~theirs]:
        unseen = np.zeros(talk.size, np.bool_)
        for event in islice(talk.newest(among & ~talk.said_by([person])), _LOOKED_THROUGH):
            unseen[event.position] = not memory.witnessed(person, event)
        if unseen.any():
            return [e for e in _weightiest(search, unseen) if unseen[e.position]]
    return []


def activity(search: Search) -> list[Event]:
    """The talk of the days, places and people named. With no day, that of their last week."""
    talk, query, speaker = search.talk, search.query, search.memory.speaker
    among = search.in_period()
    if query.people:
        among &= talk.said_by(query.people)
    if query.places:
        among &= talk.said_in(query.places)
    elif speaker and not query.people:
        theirs = among & talk.said_in(search.memory.conversations_of(speaker))
        among = theirs if any(islice(talk.newest(theirs), _FEW, None)) else among
    if query.period is None and (last := next(talk.newest(among), None)):
        among &= talk.seconds > last.seconds - _LATELY
    return _weightiest(search, among)


def thread(root: Event | None, search: Search) -> list[Event]:
    """A thread, its first message first. Outside one, the conversation's latest lines."""
    talk, memory = search.talk, search.memory
    lines = talk.replies(root, _THREAD_LINES) if root else []
    if not root or root.conversation != memory.conversation:
        here = talk.newest(talk.said_in([memory.conversation]))
        is_thread = len(memory.lineage(memory.conversation)) > 1
        lines += islice(here, _THREAD_LINES if is_thread else _LATEST_LINES)
    ranking = Ranking()
    for line, marks in zip(lines, search.marks(lines), strict=True):
        ranking.lift(line, marks.weight + 0.01)
    if first := root or min(lines, key=lambda line: line.order, default=None):
        ranking.lift(first, 2)
    return ranking.best_first()


def _weightiest(search: Search, among: Mask) -> list[Event]:
    marked = search.likeliest("weight", among, _WEIGHED)
    on_topic = [*islice(search.talk.best(np.where(among, search.relevance, 0)), _FEW)]
    marked += zip(on_topic, search.marks(on_topic), strict=True)
    newest, ranking = max((event.seconds for event, _ in marked), default=0), Ranking()
    for event, marks in marked:
        fresh = 0.5 + 0.5 * 0.5 ** ((newest - event.seconds) / _HALF_LIFE)
        says = min(1, 0.5 + len(event.text) / 100)
        topical = max(float(search.relevance[event.position]) - 0.3, 0)
        ranking.lift(event, (marks.weight * says + 0.01) * fresh + topical)
    for event, marks in marked:
        # "Make it four" says little without the line before.
        is_fragment = marks.change > 0.4 and len(event.text) < _FRAGMENT
        before = search.talk.before(event, 1) if is_fragment else []
        for line in filter(None, [search.talk.answered(event), *before]):
            ranking.lift(line, ranking.score(event) * _WITH_CONTEXT)
    return ranking.best_first(_LEAST_WEIGHT) if len(marked) > 2 * _FEW else ranking.best_first()
