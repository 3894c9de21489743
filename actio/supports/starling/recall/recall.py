"""Chooses what a reply should remember. All of it comes through disclosure."""

from dataclasses import dataclass, field
from itertools import islice
from math import inf

from actio.memory.disclosure import Disclosure
from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.history import UNNAMED
from actio.memory.talk import is_question
from actio.supports.base import Scene
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall import overview
from actio.supports.starling.recall.owing import owed_by
from actio.supports.starling.recall.profile import profile_of
from actio.supports.starling.recall.query import query_of
from actio.supports.starling.recall.ranking import FLOOR, Ranking, hits, stretches, without_routine
from actio.supports.starling.recall.search import Search
from actio.supports.starling.recall.timeline import anchors_among, changes_since, sequels

# A wrong guess costs some room, and a missed one the answer.
_MAY_ASK = 0.18
_IF_NO_TOPIC = 0.65
_OF_THE_LEAST = 0.6
_SHARE_OF_BEST = 0.3
_SEQUEL = 0.8
_MAY_FOLLOW = 0.25
_ON_THE_MATTER = 0.68
_TIMELINE_LINES = 4
_RECENT = 8
_TOKENS_A_SHORT_LINE = 12
_SITTING_SECONDS = 3 * 3600


@dataclass(slots=True)
class Recall:
    """Each list has the most wanted line first. Some lines may be in the prompt already."""

    search: Search
    relevant: list[Event] = field(default_factory=list)
    timeline: list[Event] = field(default_factory=list)
    """The best line and the later ones that surely bear on it, oldest first."""
    best_score: float | None = None
    recent: list[Event] = field(default_factory=list)
    """The conversation's last turns, and the line that a thread hangs from."""
    missed: list[Event] | None = None
    overview: list[Event] = field(default_factory=list)
    owed: list[Event] = field(default_factory=list)
    profile: list[Event] = field(default_factory=list)
    minds: list[str] | None = None
    """If it is asked who knows or thinks something, the people named."""


async def recall(scene: Scene, memory: Disclosure, reader: QuickReader, budget: int) -> Recall:
    asked = scene.text[:1000]

    def is_news(event: Event) -> bool:
        is_asked = event.person == scene.speaker and opened(event.text).words[:1000] == asked
        return not is_asked and not (event.reply and event.key in scene.shown)

    talk = memory.talk(is_news)
    query = await query_of(scene, memory, talk, reader)
    found = Recall(Search(query, memory, talk, reader))
    root = talk.root(memory.conversation, scene.reply_to)
    _answer_what_is_asked(found, scene.speaker, root)
    _search_the_topic(found, budget // _TOKENS_A_SHORT_LINE + len(scene.shown))
    if not memory.conversation.startswith(UNNAMED):
        since = query.now.timestamp() - _SITTING_SECONDS if query.asks.general > 0.5 else -inf
        latest = (event for _, event in islice(memory.latest(), _RECENT) if event.seconds > since)
        found.recent = [*filter(None, [root]), *filter(is_news, latest)]
    return found


def _answer_what_is_asked(found: Recall, speaker: str | None, root: Event | None) -> None:
    search, query = found.search, found.search.query
    asks, named = query.asks, [p for p in query.people if p != search.memory.replier]
    asker = [speaker] if speaker else []
    if speaker and asks.catch_up >= _MAY_ASK:
        found.missed = overview.missed_by(speaker, search)
    if query.period or query.places or named:
        if asks.activity + asks.summary + asks.catch_up * (not found.missed) >= _MAY_ASK:
            found.overview = overview.activity(search)
    elif asks.summary >= _MAY_ASK:
        found.overview = overview.thread(root, search)
    elif asks.activity + asks.catch_up >= 2 * _MAY_ASK and not found.missed:
        found.overview = overview.activity(search)
    if asks.owes >= _MAY_ASK:
        found.owed = [line for person in (named or asker)[:2] for line in owed_by(person, search)]
    if asks.about + asks.advice >= _MAY_ASK:
        others = sorted(search.memory.recipients) if asks.advice > asks.about else []
        found.profile = profile_of([*named, *asker, *others] if others else named or asker, search)
    if asks.knows >= _MAY_ASK:
        found.minds = named


def _search_the_topic(found: Recall, most_lines: int) -> None:
    """The surer it is that a request has no topic, the closer a line must match its words."""
    search, asks = found.search, found.search.query.asks
    no_topic = asks.general + asks.about + asks.owes * bool(found.owed)
    no_topic += (asks.catch_up + asks.activity + asks.summary) * bool(
        found.missed or found.overview
    )
    least = FLOOR + _IF_NO_TOPIC * no_topic**2
    matches = hits(search)
    if not matches.best_first(least):
        return
    ranking = stretches(search, matches, most_lines)
    found.best_score = round(ranking.score(ranking.best_first()[0]), 3)
    floor = max(least * _OF_THE_LEAST, FLOOR, _SHARE_OF_BEST * found.best_score)
    anchors, matter = anchors_among(matches, search), Ranking()
    lines = anchors.best_first()
    for anchor, later in zip(lines, sequels(search, lines), strict=True):
        sure = anchors.score(anchor)
        matter.lift(anchor, sure**2)
        for line in later.best_first():
            at_least = floor if later.score(line) * sure**2 >= _MAY_FOLLOW else 0
            ranking.lift(line, max(ranking.score(anchor) * later.score(line) * _SEQUEL, at_least))
            matter.lift(line, sure**2 * later.score(line))
    stated = (e for e in matter.best_first(_ON_THE_MATTER) if not (is_question(e.text) or e.reply))
    found.timeline = sorted(islice(stated, _TIMELINE_LINES), key=lambda event: event.order)
    if found.minds and found.timeline:
        for line in changes_since(found.timeline[-1], search):
            ranking.lift(line, floor)
    found.relevant = without_routine(ranking.best_first(floor), search)
