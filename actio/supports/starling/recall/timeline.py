"""What was said later on the matter of a line, so that a correction is never left behind.

A later line is linked by meaning, words, place and nearness, and counts as far as it reads like a
change or a decision. No value is parsed, so "scrap that, the other one" is found too.
"""

from collections.abc import Sequence
from itertools import islice
from math import tanh

import numpy as np

from actio.memory.event import Event
from actio.memory.passage_vectors import Scores
from actio.memory.words import terms
from actio.supports.starling.reading.marks import Marks
from actio.supports.starling.recall.ranking import Ranking
from actio.supports.starling.recall.search import Search

_ANCHORS = 3
_ANCHOR_SHARE = 0.65
_ALIKE = 12
_CHANGES = 24
_NEXT_LINES = 8
_MOST_TERMS = 16
_WORDS = 0.6
_ANY_LINE = 0.02
_SAME_PLACE = 0.08
_SAME_SPEAKER = 0.04
_NEARBY = 0.25
_UNMARKED = 0.25
_SEQUELS = 4
_UNLINKED = 2
_SURE = 0.45
_SECOND_STEP = 0.8


def anchors_among(hits: Ranking, search: Search) -> Ranking:
    """The few hits that the request is most surely about, each scored against the best."""
    topical = Ranking()
    for hit in hits.best_first():
        topical.add(hit, (hits.score(hit) + float(search.topical[hit.position])) / 2)
    anchors, best = Ranking(), topical.best_first()[:_ANCHORS]
    for hit in best:
        if (share := topical.score(hit) / topical.score(best[0])) >= _ANCHOR_SHARE:
            anchors.add(hit, share)
    return anchors


def sequels(search: Search, anchors: Sequence[Event]) -> list[Ranking]:
    """For each anchor, the later lines on its matter, scored from 0 to 1."""
    talk = search.talk
    later = talk.seconds >= min(anchor.seconds for anchor in anchors)
    here = talk.said_in({anchor.conversation for anchor in anchors})
    directions = [search.direction("change"), *map(search.vector, anchors)]
    changing, *alike = talk.along(np.stack(directions), later)
    changes = [
        event
        for among in (later & here, later & ~here)
        for event, _ in search.furthest(changing, among, _CHANGES)
    ]
    return [
        _after(anchor, row, changes, search) for anchor, row in zip(anchors, alike, strict=True)
    ]


def changes_since(line: Event, search: Search) -> list[Event]:
    """The surest changes, however unlike the line: any of them may alter what someone thinks."""
    later = search.likeliest("change", search.talk.seconds >= line.seconds, _CHANGES)
    later.sort(key=lambda marked: marked[1].change, reverse=True)
    sure = (event for event, marks in later if event.order > line.order and marks.change > _SURE)
    return [*islice(sure, _UNLINKED)]


def _after(anchor: Event, meaning: Scores, changes: list[Event], search: Search) -> Ranking:
    talk = search.talk
    words = talk.with_words(terms(anchor.text[:1000])[:_MOST_TERMS])
    likeness = np.where(talk.seconds >= anchor.seconds, meaning + _WORDS * words, 0)
    # Of near repeats, the latest is the one that counts.
    repeats = islice(talk.newest(likeness > 0.9), 1)
    nearby = {line.position: line for line in talk.after(anchor, _NEXT_LINES)}
    found = (*islice(talk.best(likeness), _ALIKE), *repeats, *changes, *nearby.values())
    pool = [*{e.position: e for e in found if e.order > anchor.order}.values()]
    marked = [*zip(pool, search.marks(pool), strict=True)]
    first = Ranking()
    for line, marks in marked:
        like = max(float(likeness[line.position]), float(search.relevance[line.position]))
        first.add(line, _link(anchor, line, like + _NEARBY * (line.position in nearby), marks))
    chosen, best = Ranking(), first.best_first()[:_SEQUELS]
    for line in (*best, *(line for line in pool if likeness[line.position] > 0.9)):
        chosen.lift(line, first.score(line))
    for line in talk.changing(anchor):
        chosen.lift(line, 1)
    # A second change may resemble only the first.
    for step in best[:2]:
        second, alike = Ranking(), search.vectors(pool) @ search.vector(step)
        for (line, marks), like in zip(marked, alike.tolist(), strict=True):
            if line.order > step.order:
                second.add(line, _link(step, line, like, marks))
        for line in second.best_first()[:2]:
            chosen.lift(line, second.score(line) * first.score(step) * _SECOND_STEP)
    return chosen


def _link(earlier: Event, later: Event, likeness: float, marks: Marks) -> float:
    link = _ANY_LINE + max(likeness, 0)
    link += _SAME_PLACE * (later.conversation == earlier.conversation)
    link += _SAME_SPEAKER * (later.person == earlier.person)
    settles = _UNMARKED + marks.change + 0.4 * (marks.decision + marks.news)
    return tanh(link * settles / _SURE)
