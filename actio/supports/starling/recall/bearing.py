"""Whether later words, which nobody could read as a claim, may bear on an earlier claim.

They may if they share a word with the claim, however misspelt. If they read like a change, they
also may if they follow closely, give the same kind of value, or are in another language.
"""

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence

from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import is_question
from actio.memory.words import terms
from actio.supports.starling.grammar.utterance import is_small_talk, times, topic_of
from actio.supports.starling.grammar.utterance.words import language_of
from actio.supports.starling.moment import Claim

_NEIGHBOURS = 3
_LONGEST = 2000
_SHORTEST_MISSPELT = 5
_FRAGMENT_TERMS = 3
_KINDS = {
    "time": re.compile(
        rf"{times.ANYWHERE.pattern}|\b(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\b|\b\d\d?\b", re.I
    ),
    "number": re.compile(r"\d{2}|\dk\b|[$€£]\d"),
    "place": re.compile(
        r"\b(?:(?:in|into|at|under|behind) (?:the|my|room)\b|(?:in|to|at) [A-Z]|room \w)|[在到]"
    ),
}
_KIND_OF = {"time": "time", "location": "place", "home": "place", "employer": "place"}
_ASKS = re.compile(r"\W*(?:who|what|where|when|why|how|which)\b[^.!,]*$", re.IGNORECASE)
_NO_MORE_WORDS = re.compile(r"[\W里面了]*")

Cue = tuple[str | None, str]
"""A word or a kind of value, and where it matters, who said it or of what attribute."""


def kinds_in(text: str) -> set[str]:
    return {kind for kind, pattern in _KINDS.items() if pattern.search(text[:_LONGEST])}


def ends_with(text: str, value: str) -> bool:
    """Whether no word follows the value."""
    _, found, rest = text.rpartition(value)
    return bool(found and _NO_MORE_WORDS.fullmatch(rest))


def unsettled(
    space: Space,
    read: Sequence[tuple[Event, Sequence[Claim]]],
    chain: Sequence[str],
    changes: Container[int],
) -> dict[tuple[int, Claim], Event]:
    """The claims, by position, that words which the chain heard later may change, and those words.

    The events come oldest first. `changes` has the positions of those that read like a change.
    """
    found: dict[tuple[int, Claim], Event] = {}
    later = _Later(space, changes)
    for event, claims in reversed(read):
        if not _brings_news(space, event, chain):
            continue
        for claim in claims:
            if change := later.bearing_on(claim, event, claims):
                found[event.position, claim] = change
        later.add(event, claims)
    return found


def _brings_news(space: Space, event: Event, chain: Sequence[str]) -> bool:
    """A reply only repeats its sources, so it is news to those who missed one of them."""

    def heard(each: Event) -> bool:
        return all(space.witnessed(person, each) for person in chain)

    sources = (space.events[key] for key in event.sources)
    return heard(event) and (event.reply is None or not all(map(heard, sources)))


class _Later:
    """The lines after the one in hand, indexed by what they could bear on."""

    def __init__(self, space: Space, changes: Container[int]) -> None:
        self._may_change = changes
        self._space = space
        self._unread: dict[int, str] = {}
        self._next: dict[str, deque[Event]] = defaultdict(lambda: deque(maxlen=_NEIGHBOURS))
        self._by_cue: dict[Cue, Event] = {}
        self._by_subject: dict[Cue, tuple[Event, Claim]] = {}
        self._by_language: dict[str, Event] = {}

    def add(self, event: Event, claims: Sequence[Claim]) -> None:
        if event.is_talk:
            self._next[event.conversation].appendleft(event)
        for claim in claims:
            for word in self._subject_words(claim):
                self._by_subject.setdefault((claim.attribute, word), (event, claim))
        words = _unread(event.text, claims)
        if not re.search(r"\w", words):
            return
        may_change = event.position in self._may_change
        cues = {f"#{kind}" for kind in kinds_in(words) if may_change}
        if _tells(words):
            self._unread[event.position] = words
            cues |= _spellings(words)
            if event.type == "say" and may_change:
                self._by_language.setdefault(language_of(words), event)
        for cue in cues:
            self._by_cue.setdefault((None, cue), event)
            self._by_cue.setdefault((event.person, cue), event)

    def bearing_on(self, claim: Claim, event: Event, beside: Sequence[Claim]) -> Event | None:
        return next(self._changes(claim, event, beside), None)

    def _changes(self, claim: Claim, event: Event, beside: Sequence[Claim]) -> Iterator[Event]:
        # Nobody takes another's word about themselves over their own.
        owner = event.person if claim.subject == event.person else None
        subject = self._subject_words(claim)
        cues = subject | _spellings(claim.value)
        if kind := _KIND_OF.get(claim.attribute) or (
            "number" if claim.value[-1:].isdigit() else ""
        ):
            cues.add(f"#{kind}")
        yield from filter(None, (self._by_cue.get((owner, cue)) for cue in sorted(cues)))

        # "The launch" may be "the Atlas launch", and what is cancelled has no time any more.
        for cue in sorted((a, word) for a in (claim.attribute, "is", "is not") for word in subject):
            later, other = self._by_subject.get(cue, (None, claim))
            if later and topic_of(other) != topic_of(claim):
                yield later

        rest = _unread(event.text[max(event.text.find(claim.span), 0) :], beside)
        near = [(event, rest)] if re.search(r"\w", rest) and _tells(rest) else []
        following = self._next[event.conversation]
        near += ((e, self._unread[e.position]) for e in following if e.position in self._unread)
        for later, words in near:
            # A home has one value, which any words can change. A taste takes a "just kidding".
            undoes = claim.attribute in _KIND_OF or len(terms(words)) <= _FRAGMENT_TERMS
            may_change = later is event or later.position in self._may_change
            if (later.person == owner and undoes) if owner else may_change:
                yield later

        if not owner:
            language = language_of(claim.span)
            yield from (later for other, later in self._by_language.items() if other != language)

    def _subject_words(self, claim: Claim) -> set[str]:
        if claim.subject in self._space.directory.people:
            return set()
        return _spellings(claim.subject.rpartition("'s ")[2])


def _unread(text: str, claims: Sequence[Claim]) -> str:
    """The text, less each claim's words as far as its value."""
    text = text[:_LONGEST]
    ends: dict[str, int] = {}
    for claim in claims:
        at = claim.span.rfind(claim.value)
        end = at + len(claim.value) if at >= 0 else len(claim.span)
        ends[claim.span] = max(end, ends.get(claim.span, 0))
    for span, end in ends.items():
        text = text.replace(span, " " if _NO_MORE_WORDS.fullmatch(span[end:]) else span[end:], 1)
    return text


def _tells(words: str) -> bool:
    return not (is_question(words) or _ASKS.match(words) or is_small_talk(words))


def _spellings(text: str) -> set[str]:
    """Its words, and the longer ones less any one letter, so that a word meets its typos."""
    words = {word for word in terms(text) if len(word) < 30}
    long = (word for word in words if len(word) >= _SHORTEST_MISSPELT and word.isalpha())
    return words | {word[:at] + word[at + 1 :] for word in long for at in range(len(word))}
