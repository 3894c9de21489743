"""Remembers each message of a history once, however often a client resends, trims or edits it.

Messages form a tree: each `follows` the one before it in the history that brought it. Only users'
messages count. An assistant message is either a reply that the ledger has, with its sources, or
text of unknown descent, which cannot be given readers.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from actio.memory.change import Change
from actio.memory.event import Event
from actio.memory.posting import say

UNNAMED = "unnamed:"


class Message(NamedTuple):
    person: str
    text: str
    named: bool = True
    """False where `person` is only the request's speaker, who may not have said an older line."""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.text.strip().encode()).hexdigest()[:24]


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
) -> list[Event]:
    """The event of each message, adding those that are new."""
    events: list[Event] = []
    used: set[str] = set()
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
                replier=replier,
                fingerprint=message.fingerprint,
                follows=previous and previous.key,
            )
        elif event.abandoned:
            event = _revive(change, event)
        if previous and event.follows == previous.key and not conversation.startswith(UNNAMED):
            _abandon_rivals(change, event)
        events.append(event)
        used.add(event.key)
    return events


def supersede_replies(change: Change, message: str) -> None:
    """Abandon the replies to a message that is being answered again."""
    for reply in replies_to(change, message):
        if reply.reply and not reply.reply.tool_calls and not reply.abandoned:
            change.amend(reply.key, abandoned=True)


def replies_to(change: Change, message: str) -> list[Event]:
    return [event for event in _followers(change, message) if not event.fingerprint]


def _recognise(
    change: Change,
    conversation: str,
    messages: Sequence[Message],
    index: int,
    previous: Event | None,
    used: set[str],
) -> Event | None:
    is_newest = index == len(messages) - 1
    # An unnamed conversation changes when a new person speaks, and the history carries over.
    roams = conversation.startswith(UNNAMED) and not is_newest
    message = messages[index]

    def could_be(event: Event) -> bool:
        same_person = event.erased or event.person == message.person
        if event.conversation == conversation:
            return same_person or not (message.named or is_newest)
        return same_person and roams and event.conversation.startswith(UNNAMED)

    keys = change.space.by_fingerprint.get(message.fingerprint, set()) - used
    alike = list(filter(could_be, (change.events[key] for key in keys)))
    if previous:
        direct = [event for event in alike if event.follows == previous.key]
        later = [event for event in alike if event.position > previous.position]
        candidates = direct or ([] if is_newest else later or alike)
        return min(candidates, key=lambda event: event.position, default=None)
    if is_newest:
        # A client that sends no history may well say the same thing twice.
        alike = [e for e in alike if _is_latest(change, e) or _next_messages(change, e.key)]
    return max(alike, key=lambda e: (_run(change, e, messages[1:]), e.position), default=None)


def _run(change: Change, event: Event, rest: Sequence[Message]) -> int:
    """How many of the remaining messages are known to follow an event, one after another."""
    for matched, message in enumerate(rest):
        same = [e for e in _followers(change, event.key) if e.fingerprint == message.fingerprint]
        if not same:
            return matched
        event = same[0]
    return len(rest)


def _is_latest(change: Change, event: Event) -> bool:
    log = (change.at[position] for position in reversed(change.space.logs[event.conversation]))
    return next(e for e in log if e.fingerprint or (e.is_talk and not e.reply)) == event


def _abandon_rivals(change: Change, event: Event) -> None:
    """Leave the branches on which the same person said something else at this point."""
    pending = [
        rival
        for rival in _next_messages(change, event.follows or "")
        if rival.key != event.key and rival.person == event.person
    ]
    while pending:
        if not (left := pending.pop()).abandoned:
            change.amend(left.key, abandoned=True)
            pending += _followers(change, left.key)


def _revive(change: Change, message: Event) -> Event:
    if replies := replies_to(change, message.key):
        change.amend(max(replies, key=lambda reply: reply.position).key, abandoned=False)
    return change.amend(message.key, abandoned=False)


def _next_messages(change: Change, key: str) -> list[Event]:
    return [event for event in _followers(change, key) if event.fingerprint]


def _followers(change: Change, key: str) -> list[Event]:
    return [change.events[follower] for follower in change.space.followers.get(key, ())]
