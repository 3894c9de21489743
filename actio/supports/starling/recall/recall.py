"""Chooses what a reply should remember, and who has not heard it. All comes through disclosure."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.history import UNNAMED
from actio.memory.search import is_question
from actio.memory.words import terms
from actio.supports.base import Scene
from actio.supports.starling.recall.bearing import kinds_in

_HITS = 12
_RECENT = 8
_MISSED = 16
_ASKED_ABOUT = 3
_NEIGHBOURS = 3
_HEARD_SINCE = 16
_MOST_COMPARED = 500

_CATCHING_UP = re.compile(
    r"\b(?:i|we|'ve|have) miss(?:ed)?\b|\bcatch (?:me |us )?up\b|\bfill (?:me|us) in\b|\brecap\b"
    r"|\b(?:while|since|when|before) (?:i|we)(?:'ve| have)? (?:was|were|been|left|stepped|joined"
    r"|got|came|arrived)\b|\bup to speed\b|\bin my absence\b|\bwhat(?:'s| is) new\b"
    r"|错过|漏掉|漏了|我不在|我离开|我走|我来之前",
    re.IGNORECASE,
)
_KNOWING = re.compile(
    r"\b(?:knows?|knew|heard?|aware|told|tell|informed|in the loop|seen?|miss(?:ed)?|found out)\b"
    r"|知道|听说|听到|告诉|知情|错过",
    re.IGNORECASE,
)
_THINKING = re.compile(
    r"\b(?:think(?:s|ing)?|believes?|expect(?:s|ing)?|assum(?:es?|ing)|reckons?|impression"
    r"|understand(?:s|ing)?|according to|look for)\b|认为|以为|觉得|找",
    re.IGNORECASE,
)
_WHO = re.compile(r"\b(?:who|every(?:one|body)|any(?:one|body))\b|谁|大家", re.IGNORECASE)
_CORRECTING = re.compile(
    r"\W*(?:actually|correction|wait|sorry|oops|no\b|scratch|make (?:it|that)|i meant?|update"
    r"|change of plan|never ?mind|不对|改|更正|等等|说错|哦不)",
    re.IGNORECASE,
)
_ASKING_TERMS = frozenset(terms("know heard hear aware told tell yet already everyone 知道 听说"))


@dataclass(slots=True)
class Recall:
    relevant: list[Event] = field(default_factory=list)
    """Most relevant first. Some may be in the prompt already."""
    recent: list[Event] = field(default_factory=list)
    """The conversation's last turns that the prompt lacks, newest first."""
    missed: list[Event] | None = None
    """What the speaker missed, most pressing first, if they asked."""
    asked_about: list[Event] = field(default_factory=list)
    """The events of which it is asked who knows them."""
    mentioned: dict[str, str] = field(default_factory=dict)
    minds: list[str] = field(default_factory=list)
    """The people of whom it is asked what they think or know."""
    talk: list[Event] = field(default_factory=list)
    """If there are any, the space's latest talk that may be told openly, oldest first."""
    best_score: float | None = None


async def recall(scene: Scene, memory: Disclosure) -> Recall:
    found = Recall(mentioned=memory.directory.mentioned(scene.text))
    names = {term for words in found.mentioned.values() for term in terms(words)}
    has_topic = bool(set(terms(scene.text)) - names - _ASKING_TERMS)

    def is_fresh(event: Event) -> bool:
        return event.text != scene.text or event.person != scene.speaker

    def is_news(event: Event) -> bool:
        return is_fresh(event) and not (event.reply and event.key in scene.shown)

    # "And when is that?" takes its topic from the line before.
    before = next((line.text for line in reversed(scene.earlier) if line.role == "user"), "")
    hits = await memory.search(
        scene.text if has_topic else f"{before} {scene.text}", _HITS, is_news
    )
    found.best_score = round(hits[0].score, 3) if hits else None
    with_sequels = (event for hit in hits for event in (hit.event, *_sequels(hit.event, memory)))
    found.relevant = _distinct(filter(is_news, with_sequels))

    latest = [event for _, event in islice(memory.latest(), _RECENT)]
    if not memory.conversation.startswith(UNNAMED):
        found.recent = [event for event in latest if event.key not in scene.shown]
    if scene.speaker and _CATCHING_UP.search(scene.text):
        asked = [event for event in found.relevant if not memory.witnessed(scene.speaker, event)]
        missed = (*asked, *islice(memory.missed_by(scene.speaker), _MISSED))
        found.missed = _distinct(missed)
        return found

    knowing = _KNOWING.search(scene.text)
    if knowing or _THINKING.search(scene.text):
        found.minds = [person for person in found.mentioned if person != memory.replier]
    if not found.minds and not (knowing and _WHO.search(scene.text)):
        return found

    def is_statement(event: Event) -> bool:
        return is_news(event) and not is_question(event.text) and not event.reply

    matter = [*latest, *found.relevant]
    if has_topic:
        # With the name in the query, all that the person ever said would be found.
        query = scene.text.replace(found.mentioned[found.minds[0]], "") if found.minds else ""
        hits = await memory.search(query, _HITS, is_news) if query else hits
        matter = [hit.event for hit in hits]
    matter = [e for e in _distinct(matter) if is_statement(e) and not memory.is_guarded(e)]
    matter = matter[:_ASKED_ABOUT]
    if knowing:
        found.asked_about = matter
    if found.minds and matter:
        # Someone who was never there has missed everything.
        told = (e for e in memory.missed_by("") if not memory.is_guarded(e))
        found.talk = sorted(filter(is_fresh, told), key=lambda event: event.position)
        since = await _heard_since(matter, found, memory)
        # A change that they missed may name nothing, and is the very thing to point out.
        after = (e for line in matter for e in memory.after(line, _NEIGHBOURS) if is_statement(e))
        first = (*matter, *since[: _NEIGHBOURS * 2], *after)
        found.relevant = _distinct([*first, *found.relevant, *since])
    return found


async def _heard_since(matter: list[Event], found: Recall, memory: Disclosure) -> list[Event]:
    """What these people have heard since a matter came up, the likeliest to change it first."""
    start = min(event.position for event in matter)
    heard = {
        event.key: event
        for event in reversed(found.talk)
        if event.position > start and event not in matter
        if any(memory.witnessed(person, event) for person in found.minds)
    }
    if not heard:
        return []
    hits = await memory.search(matter[0].text, _NEIGHBOURS, lambda event: event.key in heard)
    alike = [hit.event for hit in hits]
    kinds = kinds_in(matter[0].text)
    recent = islice(heard.values(), _MOST_COMPARED)
    same_kind = (event for event in recent if kinds & kinds_in(event.text))
    next_to = (memory.after(event, _NEIGHBOURS) for event in (*matter, *alike))
    # Each way of finding a change gets its turn, as no one of them finds all.
    ways = zip_longest(alike, chain.from_iterable(next_to), same_kind, heard.values())
    likeliest = islice(chain.from_iterable(ways), _HEARD_SINCE * 8)
    return _distinct(e for e in likeliest if e and e.key in heard)[:_HEARD_SINCE]


def _distinct(events: Iterable[Event]) -> list[Event]:
    return list({event.key: event for event in events}.values())


def _sequels(event: Event, memory: Disclosure) -> list[Event]:
    """An answer or a correction shares few words with what it follows."""
    following = [later for later in memory.after(event, 3) if later.reply is None]
    if is_question(event.text):
        return [later for later in following if later.person != event.person][:1]
    return [later for later in following if _CORRECTING.match(later.text)]
