"""What an export proves, in the terms of a space."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from actio.memory.declarations import ConversationSettings, Person

ALL_MARKED = 500
"""The most members that a chat may have for each of them to get a read marker."""


class Line(NamedTuple):
    time: datetime
    """With no zone, it is in the space's."""
    person: str
    id: str
    text: str
    reply_to: str | None = None
    thread: str | None = None
    """The conversation, under its chat, that it was said in."""
    by_a_bot: bool = False


class Movement(NamedTuple):
    time: datetime
    person: str
    type: Literal["join", "leave"]


@dataclass(slots=True)
class Chat:
    """Its speakers are members from their first line. Others need a movement, or `founders`."""

    id: str
    settings: ConversationSettings
    log: list[Line | Movement] = field(default_factory=list)
    founders: set[str] = field(default_factory=set)
    members: set[str] | None = None
    """Those at the end, if the export lists them."""
    is_named_by_its_owner: bool = False
    """Its id may be another chat's too, in someone else's export."""
    threads: dict[str, str] = field(default_factory=dict)
    """The names of those that have one."""


@dataclass(slots=True)
class History:
    people: dict[str, Person] = field(default_factory=dict)
    chats: list[Chat] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many of each thing were left out."""


def with_files(text: str, names: list[str]) -> str:
    """Only an attachment's name is kept."""
    return " ".join(filter(None, [text.strip(), *(f"[file: {name}]" for name in names)]))


def named(name: str | None, *others: str | None) -> Person:
    """People choose their names, so one may be too long or hold a control character."""
    fitted = (
        " ".join("".join(c if c >= " " else " " for c in n or "").split()) for n in (name, *others)
    )
    first, *rest = [*dict.fromkeys(each[:100] for each in fitted if each)] or [""]
    return Person(name=first, aliases=rest) if first else Person()
