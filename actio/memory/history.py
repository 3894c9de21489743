"""Remembers each message of a history once, however often a client resends, trims or edits it.

Messages form a tree: each `follows` the one before it in the history that brought it. Only users'
messages count. An assistant message is either a reply that the ledger has, with its sources, or
text of unknown descent, which cannot be given readers.
"""

import hashlib
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple, Self

from actio.memory.change import Change
from actio.memory.declarations import MAX_TEXT
from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.fingerprint import fingerprint
from actio.memory.posting import say
from actio.text import abridge

UNNAMED = "unnamed:"
# Shorter texts are said again by chance, so an erased one is recognised only in its place.
_TELLING_CHARACTERS = 8


class Message(NamedTuple):
    person: str
    text: str
    """As much of it as an event may hold."""
    fingerprint: str
    """Of the person's words, since a client may change or drop what it wraps around them."""
    as_sent: str
    """The fingerprint of the whole, by which an app may have posted it."""
    named: bool
    """False where `person` is only the request's speaker, who may not have said an older line."""

    @classmethod
    def of(cls, person: str, text: str, whole: str, *, named: bool) -> Self:
        marks = (fingerprint(person, each) for each in (opened(text).words, whole))
        return cls(person, abridge(text, MAX_TEXT), next(marks), next(marks), named)


def unnamed_conversation(people: Iterable[str], declared: bool) -> str:
    """The conversation of requests that name none: one for each set of people, never shared."""
    digest = hashlib.sha256("\0".join([str(declared), *sorted(people)]).encode()).hexdigest()
    return UNNAMED + digest[:16]


def remember_history(
    change: Change,
    conversation: str,
    messages: Sequence[Message],
    to: Iterable[str] | None,
    replier: str,
    confidential: bool = False,
) -> list[Event]:
    """The event of each message, adding those that are new.

    `confidential` covers the newest message, and any older one that is new here.
    """
    events: list[Event] = []
    used: set[str] = set()
    messages = [_as_known(change, message) for message in messages]
    for index, message in enumerate(messages):
        previous = events[-1] if events else None
        event = _recognise(change, conversation, messages, index, previous, used)
        if event is None:
            event = say(
                change,
                conversation,
                message.person,
                message.text,
                to=to,
                confidential=confidential,
                replier=replier,
                arrives=index == len(messages) - 1 or _is_newcomer(change, conversation, message),
                follows=previous and previous.key,
                fingerprints=(message.fingerprint,),
            )
        elif event.abandoned:
            event = _revive(change, event)
        if previous and event.follows == previous.key and not conversation.startswith(UNNAMED):
            _abandon_rivals(change, event)
        events.append(event)
        used.add(event.key)
    if confidential and events and not (events[-1].confidential or events[-1].erased):
        events[-1] = change.amend(events[-1].key, confidential=True)
    return events


def supersede_replies(change: Change, message: str, replier: str, kept: Container[str]) -> None:
    """Abandon a replier's answers to a message that it is answering again, but for those `kept`."""
    for reply in replies_to(change, message):
        if (
            reply.person == replier
            and reply.key not in kept
            and reply.reply
            and not (reply.reply.tool_calls or reply.abandoned)
        ):
            change.amend(reply.key, abandoned=True)


def replies_to(change: Change, message: str) -> list[Event]:
    return [event for event in _followers(change, message) if not event.fingerprints]


def _as_known(change: Change, message: Message) -> Message:
    is_known = message.as_sent != message.fingerprint and change.space.with_text_of(message.as_sent)
    return message._replace(fingerprint=message.as_sent) if is_known else message


def _is_newcomer(change: Change, conversation: str, message: Message) -> bool:
    """An older line shows that its speaker is here only if nothing says otherwise."""
    lineage = change.lineage(conversation)
    declared = any(
        c in change.conversations and change.conversations[c].members_declared for c in lineage
    )
    return not declared and not any(message.person in change.space.rosters[c].ever for c in lineage)


def _recognise(
    change: Change,
    conversation: str,
    messages: Sequence[Message],
    index: int,
    previous: Event | None,
    used: set[str],
) -> Event | None:
    message, is_newest = messages[index], index == len(messages) - 1
    same_text = [
        change.events[key] for key in change.space.with_text_of(message.fingerprint) - used
    ]
    forms = change.space.forms_of(message.fingerprint)
    # An unnamed conversation changes when a new person speaks, and the history carries over.
    roams = conversation.startswith(UNNAMED) and not is_newest

    def could_be(event: Event) -> bool:
        same_person = not forms.isdisjoint(event.fingerprints)
        if event.conversation == conversation:
            return same_person or not (message.named or is_newest)
        return same_person and roams and event.conversation.startswith(UNNAMED)

    def was_erased(event: Event) -> bool:
        telling = len(message.text) >= _TELLING_CHARACTERS and forms & {*event.fingerprints}
        return (
            event.erased and bool(telling) and (event.conversation == conversation or not is_newest)
        )

    alike = list(filter(could_be, same_text))
    if previous:
        event = _after(change, previous, alike, is_newest)
    else:
        # A client that sends no history may well say the same thing twice.
        starts = (
            e
            for e in alike
            if not is_newest or _is_latest(change, e) or _next_messages(change, e.key)
        )
        event = max(starts, key=lambda e: (_run(change, e, messages[1:]), e.position), default=None)
    event = event or next(filter(was_erased, same_text), None)
    return event or (None if is_newest else _perhaps_erased(change, conversation))


def _perhaps_erased(change: Change, conversation: str) -> Event | None:
    """Without the key that sealed a lost text, any older line that is unknown could be it."""
    sealed = change.space.sealed_elsewhere
    unnamed = (name for name in sealed if name.startswith(UNNAMED))
    name = next(unnamed, "") if conversation.startswith(UNNAMED) else conversation
    return change.events.get(sealed.get(name, ""))


def _after(change: Change, previous: Event, alike: list[Event], is_newest: bool) -> Event | None:
    direct = [event for event in alike if event.follows == previous.key]
    later = [event for event in alike if event.position > previous.position]
    if is_newest:
        # The app may have posted it as an event before asking for the reply.
        others = [event for event in later if not event.follows and _is_latest(change, event)]
    else:
        others = later or alike
    return min(direct or others, key=lambda event: event.position, default=None)


def _run(change: Change, event: Event, rest: Sequence[Message]) -> int:
    """How many of the remaining messages are known to follow an event, one after another."""
    for matched, message in enumerate(rest):
        keys = change.space.with_text_of(message.fingerprint)
        same = [e for e in _followers(change, event.key) if e.key in keys]
        if not same:
            return matched
        event = same[0]
    return len(rest)


def _is_latest(change: Change, event: Event) -> bool:
    log = (change.at[position] for position in reversed(change.space.logs[event.conversation]))
    return next(e for e in log if e.fingerprints) == event


def _abandon_rivals(change: Change, event: Event) -> None:
    """Leave the branches on which the same person said something else at this point."""
    pending = [
        rival
        for rival in _next_messages(change, event.follows or "")
        if rival.key != event.key and rival.person == event.person
    ]
    while pending:
        left = pending.pop()
        # What others said meanwhile was really said.
        if not left.abandoned and (left.person == event.person or not left.fingerprints):
            change.amend(left.key, abandoned=True)
            pending += _followers(change, left.key)


def _revive(change: Change, message: Event) -> Event:
    if replies := replies_to(change, message.key):
        change.amend(max(replies, key=lambda reply: reply.position).key, abandoned=False)
    return change.amend(message.key, abandoned=False)


def _next_messages(change: Change, key: str) -> list[Event]:
    return [event for event in _followers(change, key) if event.fingerprints]


def _followers(change: Change, key: str) -> list[Event]:
    return [change.events[follower] for follower in change.space.followers.get(key, ())]
