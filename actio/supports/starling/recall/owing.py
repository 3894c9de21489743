"""What a person has promised and been asked to do, with any sign that each was done."""

from itertools import islice

import numpy as np

from actio.memory.event import Event
from actio.memory.passage_vectors import Mask
from actio.memory.talk import is_question
from actio.memory.words import terms
from actio.supports.starling.recall.query import terms_for
from actio.supports.starling.recall.ranking import Ranking
from actio.supports.starling.recall.search import Search

_WEIGHED = 60
_MOST = 12
_LIKELY = 0.2
_HALF_LIFE = 30 * 86400
_SIGNS = 2
_LEAST_SIGN = 0.3
_FEW_WORDS = 4


def owed_by(person: str, search: Search) -> list[Event]:
    """Each promise or request, the likeliest and latest first, and after it what goes with it."""
    talk, theirs = search.talk, search.talk.said_by([person])
    promised = [(e, m.promise) for e, m in search.likeliest("promise", theirs, _WEIGHED)]
    asked = [
        (event, max(marks.request, _LIKELY * is_question(event.text)))
        for event, marks in search.likeliest("request", _put_to(person, search) & ~theirs, _WEIGHED)
    ]
    # A request that names nobody is theirs once they answer it.
    latest = [*islice(talk.newest(theirs), _WEIGHED)]
    answered = [e for line in latest if (e := _prompting(line, search)) and e.person != person]
    asked += ((e, m.request * 0.6) for e, m in zip(answered, search.marks(answered), strict=True))
    ranking, now = Ranking(), search.query.now.timestamp()
    for event, chance in (*promised, *asked):
        if chance >= _LIKELY and event.reply is None:
            fresh = 0.5 ** (max(now - event.seconds, 0) / _HALF_LIFE)
            ranking.lift(
                event, chance * (0.3 + fresh) + float(search.relevance[event.position]) / 2
            )
    items = ranking.best_first()[:_MOST]
    return [line for item in items for line in (item, *_with(item, person, theirs, search))]


def _put_to(person: str, search: Search) -> Mask:
    """Lines that mention a person, or are said to them alone."""
    talk, memory = search.talk, search.memory
    pairs = (name for name in memory.conversations_of(person) if len(memory.members(name)) == 2)
    return (talk.with_words(terms_for(person, memory), loosely=False) > 0) | talk.said_in(pairs)


def _prompting(line: Event, search: Search) -> Event | None:
    return search.talk.answered(line) or next(search.talk.before(line, 1), None)


def _with(item: Event, person: str, theirs: Mask, search: Search) -> list[Event]:
    """What a bare "will do" answers, their answer to a request, and their later words on it."""
    talk, words = search.talk, terms(item.text[:1000])
    if item.person != person:
        lines = [line for line in talk.after(item, 3) if line.person == person][:1]
    else:
        lines = [*filter(None, [_prompting(item, search)])] if len(words) <= _FEW_WORDS else []
    later = theirs & (talk.seconds >= item.seconds)
    [meaning] = talk.along(search.vector(item)[None], later)
    likeness = np.where(later, meaning + talk.with_words(words), 0)
    signs = talk.best(np.where(likeness >= _LEAST_SIGN, likeness, 0))
    return [*lines, *islice((sign for sign in signs if sign.order > item.order), _SIGNS)]
