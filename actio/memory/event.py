"""One entry of a space's ledger, as it is stored."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from actio.store import path

ASSISTANT = "assistant"
ID_PREFIX = "ev_"

Movement = Literal["join", "leave", "away", "back"]
EventType = Literal[Movement, "say", "narrate", "edit", "delete", "release", "seen", "tool"]
Reach = Literal["witnesses", "addressees", "members", "space"]
"""Narrowest first: those who heard it, the members then, later members too, the whole space."""
Order = tuple[float, int]
"""When an event happened, in seconds, and its position, which settles a tie."""

_NOT_STORED = Field(exclude=True)


@dataclass(frozen=True, slots=True)
class Reply:
    """What a repeated request is answered with."""

    trace_id: str
    asked_by: str | None = None
    finish_reason: str | None = None
    tool_calls: tuple[dict[str, Any], ...] = ()
    model: str | None = None
    thoughts: dict[str, str] | None = None
    """What led to its tool calls. Some upstreams want that back with the results."""


@dataclass(frozen=True, slots=True)
class Event:
    """Witnesses are not stored: they follow from `to`, or from the roster at `heard_at`."""

    id: str
    conversation: str
    position: int
    """Its place in the space's log, from 1. It never changes."""
    type: EventType
    time: str
    person: str | None = None
    text: str = ""
    to: tuple[str, ...] | None = None
    """Who alone was addressed. For a movement, who moved."""
    confidential: bool = False
    reach: Reach = "witnesses"
    """How far its conversation let open talk go when it was said."""
    members_only: bool = False
    """Said in a private channel, so whoever leaves loses it."""
    released_to: tuple[str, ...] = ()
    released_to_all: bool = False
    target: str | None = None
    """The key of the event that an edit, a deletion or a release names."""
    edited_at: int | None = None
    cut_at: int | None = None
    """The last edit that took words out, or 0. Format 1 has none: there, every edit counts."""
    erased: bool = False
    abandoned: bool = False
    """On a branch that its conversation has left. It comes back if the conversation does."""
    sources: tuple[str, ...] = ()
    """The keys of the events that it derives from, less those that they derive from."""
    composed_at: int | None = None
    reply: Reply | None = None
    follows: str | None = None
    """The key of the message before it in a resent history, or of the one that it answers."""
    fingerprints: tuple[str, ...] = ()
    """One for each text that a message has had, sealed once it is gone. A reply has none."""
    reply_to: str | None = None
    """The id of the event that it answers, here or above. That may never have been posted."""
    seen_up_to: Order | None = None
    metadata: dict[str, Any] | None = None
    key: Annotated[str, _NOT_STORED] = field(default="", init=False)
    """Unique in the space. An id is unique only in its conversation, as in most chat apps."""
    order: Annotated[Order, _NOT_STORED] = field(default=(0, 0), init=False)

    def __post_init__(self) -> None:
        time = datetime.fromisoformat(self.time)
        seconds = (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
        object.__setattr__(self, "key", path(self.conversation, self.id))
        object.__setattr__(self, "order", (seconds, self.position))

    @property
    def seconds(self) -> float:
        return self.order[0]

    @property
    def heard_at(self) -> int:
        return self.composed_at or self.position

    @property
    def former_fingerprints(self) -> tuple[str, ...]:
        return self.fingerprints if self.erased else self.fingerprints[:-1]

    @property
    def last_cut(self) -> int:
        return (self.edited_at or 0) if self.cut_at is None else self.cut_at

    def changed_since(self, position: int) -> bool:
        """Whether it was erased, or lost words to an edit after a position."""
        return self.erased or self.last_cut > position

    @property
    def is_talk(self) -> bool:
        """Whether it has words that people can hear and Actio can recall."""
        return self.type in ("say", "narrate") and bool(self.text) and not self.abandoned

    @property
    def is_speech(self) -> bool:
        """Whether it is talk that a person said, and not narration or a reply."""
        return self.type == "say" and self.is_talk and self.reply is None
