"""A history that a client sends enters a space, and the reply gets its place after it."""

from collections.abc import Sequence
from typing import NamedTuple

from actio.errors import InvalidRequestError
from actio.memory.change import Change
from actio.memory.declarations import MAX_ID
from actio.memory.event import ASSISTANT, Event
from actio.memory.history import Message, remember_history, replies_to, unnamed_conversation
from actio.memory.posting import addressees, admit, arrive, seat
from actio.runtime.request import Options
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.read.entering import Audience, Entry, Posted, enter
from actio.runtime.steps.read.reading import Placement
from actio.runtime.turn import Turn

_OPENING = 80


class Sent(NamedTuple):
    speaker: str
    history: list[Message]
    replies: list[str]
    since: list[str]
    """Those of the replies that stand after the last user message."""
    is_personal: bool
    """The speaker is the one person whom this Actio serves."""


async def remember(turn: Turn, options: Options, spaces: Spaces, sent: Sent) -> Entry:
    speaker, replier = sent.speaker, options.replier or ASSISTANT
    if len(speaker) > MAX_ID:
        message = f"user: is the speaker's id here, and may have {MAX_ID} characters at most."
        raise InvalidRequestError(message, param="user")
    named = None if options.audience is None else {*options.audience, speaker, replier}
    people = named or {speaker, replier, *(message.person for message in sent.history)}
    conversation = options.conversation or unnamed_conversation(people, named is not None)
    is_alone = sent.is_personal and people == {speaker, replier}

    def post(change: Change) -> Posted:
        if is_alone and conversation not in change.conversations:
            change.put_conversation(conversation, kind="direct")
        if named is not None:
            admit(change, conversation, named)
        elif options.conversation is None and len(people - {replier}) > 1:
            change.join_absent(conversation, people)
        seat(change, conversation, replier, speaker)
        to = addressees(named) if named and change.members(conversation) - named else None
        confidential = bool(options.confidential)
        events = remember_history(change, conversation, sent.history, to, replier, confidential)
        _keep_replies(change, events, sent.replies)
        arrive(change, conversation, speaker, replier)
        # This route names no recipients, so even the answer to a confidence may reach all.
        return events, Audience(named, to) if named else Audience.of(change, conversation)

    said = [message.text for message in sent.history[-1:]]
    return await enter(turn, spaces, conversation, speaker, post, said)


def place(entry: Entry, since: Sequence[str], *, answered: bool) -> tuple[Placement, list[Event]]:
    """With each event of the history, and then those that replied to it, in order."""
    change = entry.change
    answers = entry.events[-1].key if entry.events and answered else None
    events = [e for message in entry.events for e in (message, *_replies(change, message))]
    # An earlier answer to this same message is replaced, unless the client has kept it.
    earlier = [e for e in events if e.reply and e.follows == answers and not e.reply.tool_calls]
    kept = [reply for reply in earlier if any(_holds(text, reply) for text in since)]
    held = [event for event in events if event in kept or event not in earlier]
    cut = (r for r in kept if r.reply and r.reply.finish_reason == "length")
    placement = Placement(
        change.space,
        entry.disclosure,
        entry.to,
        answers,
        sources=frozenset(event.key for event in held),
        erased=frozenset(event.key for event in held if event.erased),
        continues=next((r for r in cut if since[-1].rstrip().endswith(r.text.strip())), None),
    )
    return placement, events


def _keep_replies(change: Change, messages: list[Event], sent: list[str]) -> None:
    """A reply that the history still holds stays, though the message that it answered is gone."""
    for left in [e for e in change.written.values() if e.abandoned and e.reply and e.text]:
        standing = sum(r.text == left.text for m in messages for r in _replies(change, m))
        if sum(_holds(text, left) for text in sent) > standing:
            change.amend(left.key, abandoned=False)


def _replies(change: Change, message: Event) -> list[Event]:
    return [reply for reply in replies_to(change, message.key) if not reply.abandoned]


def _holds(text: str, reply: Event) -> bool:
    """A client may put a name before a reply, or trim its end."""
    return bool(reply.text) and reply.text.strip()[:_OPENING] in text
