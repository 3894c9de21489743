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
    weighed = search.likeliest("fact", search.talk.said_by([person]), _WEIGHED)
    # Words that were repeated count once, at their latest, since a line between may differ.
    latest = {
        event.text.casefold(): (event, marks.fact)
        for event, marks in sorted(weighed, key=lambda each: each[0].position)
        if marks.fact >= _LIKELY and event.reply is None and not search.is_quoted(event)
    }
    ranking = Ranking()
    for event, chance in latest.values():
        ranking.add(event, chance + float(search.relevance[event.position]))
    return ranking.best_first()
