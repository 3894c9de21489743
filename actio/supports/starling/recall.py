"""Chooses what a reply should remember, and who has not heard it. All comes through disclosure."""

import re
from dataclasses import dataclass, field
from itertools import islice

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.history import UNNAMED
from actio.memory.search import is_question
from actio.memory.words import terms
from actio.supports.base import Scene

_HITS = 12
_RECENT = 8
_MISSED = 16
_ASKED_ABOUT = 3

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
    best_score: float | None = None


async def recall(scene: Scene, memory: Disclosure) -> Recall:
    found = Recall(mentioned=memory.directory.mentioned(scene.text))
    names = {term for words in found.mentioned.values() for term in terms(words)}
    has_topic = bool(set(terms(scene.text)) - names - _ASKING_TERMS)

    def is_news(event: Event) -> bool:
        repeats_question = event.text == scene.text and event.person == scene.speaker
        return not repeats_question and not (event.reply and event.key in scene.shown)

    # "And when is that?" takes its topic from the line before.
    before = next((line.text for line in reversed(scene.earlier) if line.role == "user"), "")
    hits = await memory.search(
        scene.text if has_topic else f"{before} {scene.text}", _HITS, is_news
    )
    found.best_score = round(hits[0].score, 3) if hits else None
    with_sequels = (event for hit in hits for event in (hit.event, *_sequels(hit.event, memory)))
    found.relevant = list({event.key: event for event in with_sequels if is_news(event)}.values())

    latest = [event for _, event in islice(memory.latest(), _RECENT)]
    if not memory.conversation.startswith(UNNAMED):
        found.recent = [event for event in latest if event.key not in scene.shown]
    if scene.speaker and _CATCHING_UP.search(scene.text):
        asked = [event for event in found.relevant if not memory.witnessed(scene.speaker, event)]
        missed = (*asked, *islice(memory.missed_by(scene.speaker), _MISSED))
        found.missed = list({event.key: event for event in missed}.values())
    elif _KNOWING.search(scene.text) and (found.mentioned or _WHO.search(scene.text)):
        candidates = found.relevant if has_topic else [*latest, *found.relevant]
        statements = (
            e for e in candidates if is_news(e) and not is_question(e.text) and not e.reply
        )
        found.asked_about = list({e.key: e for e in statements}.values())[:_ASKED_ABOUT]
    return found


def _sequels(event: Event, memory: Disclosure) -> list[Event]:
    """An answer or a correction shares few words with what it follows."""
    following = [later for later in memory.after(event, 3) if later.reply is None]
    if is_question(event.text):
        return [later for later in following if later.person != event.person][:1]
    return [later for later in following if _CORRECTING.match(later.text)]
