"""A request enters a space: its messages are stored, and what its reply may draw on is fixed."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple, Self

from actio.errors import InvalidRequestError
from actio.memory.change import Change
from actio.memory.disclosure import Disclosure
from actio.memory.event import ASSISTANT, Event
from actio.memory.posting import addressees
from actio.memory.space import Space
from actio.models.completion import Json
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.turn import Turn

_PROMPT_ECHOING_FIELDS = (
    "_debug_render_only",
    "echo",
    "prompt_logprobs",
    "return_prompt_text",
    "return_token_ids",
    "verbose",
)


class Audience(NamedTuple):
    recipients: Set[str]
    to: tuple[str, ...] | None
    """The recipients, where they are fewer than the members."""

    @classmethod
    def of(cls, change: Change, conversation: str, *, confidential: bool = False) -> Self:
        """Of a request that names nobody."""
        members = change.members(conversation)
        if confidential or change.open_reach(conversation) == "witnesses":
            # Someone who is away may not read the message, so cannot be sent the answer to it.
            present = change.present(conversation)
            return cls(present, None if present == members else addressees(present))
        return cls(members, None)


Posted = tuple[list[Event], Audience]


class Entry(NamedTuple):
    change: Change
    events: list[Event]
    """The request's own messages."""
    to: tuple[str, ...] | None
    disclosure: Disclosure


async def enter(
    turn: Turn,
    spaces: Spaces,
    conversation: str,
    speaker: str | None,
    post: Callable[[Change], Posted],
    said: Sequence[str],
) -> Entry:
    def write(change: Change) -> Posted:
        _refuse_prompt_echo(change.space, turn.fields)
        return post(change)

    name = turn.trace.space or ""
    change, (events, audience) = await spaces.post(name, write, said, dry_run=turn.dry_run)
    turn.trace.conversation = conversation
    answering = _message_behind(events[-1], change) if events else None
    orders = change.space.withholdings.on(answering.position) if answering and change.stored else []
    turn.withheld = [each.id for each in orders]
    disclosure = Disclosure(
        change,
        spaces.ledger.embedder,
        conversation,
        speaker=speaker,
        recipients=audience.recipients,
        replier=turn.options.replier or ASSISTANT,
        whispered=audience.to is not None,
        answering=answering,
    )
    return Entry(change, events, audience.to, disclosure)


def _message_behind(event: Event, change: Change) -> Event:
    """Tools' calls and results lead back to the message that they serve."""
    while (event.type == "tool" or event.reply) and event.follows:
        event = change.events[event.follows]
    return event


def _refuse_prompt_echo(space: Space, fields: Json) -> None:
    if space.settings.disclosure != "discreet":
        return
    for name in _PROMPT_ECHOING_FIELDS:
        if fields.get(name) is not None and fields[name] is not False:
            message = f"{name}: would return the prompt, which holds secrets in a discreet space."
            raise InvalidRequestError(message, param=name)
