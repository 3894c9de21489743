"""Chooses what a reply should remember. All of it comes through disclosure."""

from dataclasses import dataclass, field
from itertools import islice
from math import inf

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.history import UNNAMED
from actio.memory.talk import is_question
from actio.supports.base import Scene
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall import overview
from actio.supports.starling.recall.owing import owed_by
from actio.supports.starling.recall.profile import profile_of
from actio.supports.starling.recall.query import query_of
from actio.supports.starling.recall.ranking import Ranking, floor_of, hits, stretches
from actio.supports.starling.recall.search import Search
from actio.supports.starling.recall.timeline import sequels

# A wrong guess costs some room, and a missed one the answer.
_MAY_ASK = 0.18
_ANCHORS = 3
_ANCHOR_SHARE = 0.6
_SEQUEL = 0.9
_MAY_FOLLOW = 0.15
_ON_THE_MATTER = 0.6
_TIMELINE_LINES = 4
_RECENT = 8
_SITTING_SECONDS = 3 * 3600


@dataclass(slots=True)
class Recall:
    """Each list has the most wanted line first. Some lines may be in the prompt already."""

    search: Search
    relevant: list[Event]
    timeline: list[Event]
    """The best line and the later ones that surely bear on it, oldest first."""
    best_score: float | None
    recent: list[Event] = field(default_factory=list)
    """The conversation's last turns, and the line that a thread hangs from."""
    missed: list[Event] | None = None
    overview: list[Event] = field(default_factory=list)
    owed: list[Event] = field(default_factory=list)
    profile: list[Event] = field(default_factory=list)
    minds: list[str] | None = None
    """If it is asked who knows or thinks something, the people named."""


async def recall(scene: Scene, memory: Disclosure, reader: QuickReader) -> Recall:
    def is_news(event: Event) -> bool:
        is_asked = event.person == scene.speaker and event.text[:1000] == scene.text[:1000]
        return not is_asked and not (event.reply and event.key in scene.shown)

    talk = memory.talk(is_news)
    search = Search(await query_of(scene, memory, talk, reader), memory, talk, reader)
    found = _on_topic(search)
    root = talk.root(memory.conversation, scene.reply_to)
    _answer_what_is_asked(found, scene.speaker, root)
    if not memory.conversation.startswith(UNNAMED):
        query = search.query
        since = query.now.timestamp() - _SITTING_SECONDS if query.asks.general > 0.5 else -inf
        latest = (
            e for _, e in islice(memory.latest(), _RECENT) if is_news(e) and e.seconds > since
        )
        found.recent = [*filter(None, [root]), *latest]
    return found


def _on_topic(search: Search) -> Recall:
    found = hits(search)
    events = found.best_first()
    floor = floor_of(search, found)
    if floor == inf:
        return Recall(search, [], [], None)
    ranking, best = stretches(search, found), found.score(events[0])
    strong = (e for e in events if found.score(e) >= _ANCHOR_SHARE * best)
    anchors = [*islice(strong, _ANCHORS)]
    matter = Ranking()
    for anchor, later in zip(anchors, sequels(search, anchors), strict=True):
        matter.lift(anchor, (found.score(anchor) / best) ** 2)
        for line in later.best_first():
            least = floor if later.score(line) >= _MAY_FOLLOW else 0
            ranking.lift(line, max(ranking.score(anchor) * later.score(line) * _SEQUEL, least))
            matter.lift(line, matter.score(anchor) * later.score(line))
    stated = (
        e for e in matter.best_first(_ON_THE_MATTER) if not is_question(e.text) and not e.reply
    )
    timeline = sorted(islice(stated, _TIMELINE_LINES), key=lambda event: event.order)
    return Recall(search, ranking.best_first(floor), timeline, round(best, 3))


def _answer_what_is_asked(found: Recall, speaker: str | None, root: Event | None) -> None:
    search, query = found.search, found.search.query
    asks, named = query.asks, [p for p in query.people if p != search.memory.replier]
    asker = [speaker] if speaker else []
    if speaker and asks.catch_up >= _MAY_ASK:
        found.missed = overview.missed_by(speaker, search)
    is_placed = bool(query.period or query.places or named)
    if asks.summary >= _MAY_ASK and not is_placed:
        found.overview = overview.thread(root, search)
    elif (
        asks.activity + (asks.catch_up + asks.summary) * (is_placed or not found.missed) >= _MAY_ASK
    ):
        found.overview = overview.activity(search)
    if asks.owes >= _MAY_ASK:
        found.owed = [line for person in (named or asker)[:2] for line in owed_by(person, search)]
    if asks.about + asks.advice >= _MAY_ASK:
        others = sorted(search.memory.recipients) if asks.advice > asks.about else []
        found.profile = profile_of([*named, *asker, *others] if others else named or asker, search)
    if asks.knows >= _MAY_ASK:
        found.minds = named
