"""Standing facts about people, in their own words: an allergy, a home, a child."""

from collections.abc import Iterable
from itertools import zip_longest

from actio.memory.event import Event
from actio.supports.starling.recall.ranking import Ranking
from actio.supports.starling.recall.search import Search

_WEIGHED = 40
_LIKELY = 0.25
_MOST_PEOPLE = 8


def profile_of(people: Iterable[str], search: Search) -> list[Event]:
    """The surest facts and those nearest the request first, taking each person in turn."""
    each = [_facts(person, search) for person in [*dict.fromkeys(people)][:_MOST_PEOPLE]]
    return [event for turn in zip_longest(*each) for event in turn if event]


def _facts(person: str, search: Search) -> list[Event]:
    ranking = Ranking()
    for event, marks in search.likeliest("fact", search.talk.said_by([person]), _WEIGHED):
        if marks.fact >= _LIKELY and event.reply is None and not search.is_quoted(event):
            ranking.add(event, marks.fact + float(search.relevance[event.position]))
    return ranking.best_first()
