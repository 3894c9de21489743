"""A set of writes to one space, which is stored whole or not at all.

It reads the space through what it has written itself, and leaves the space untouched.
"""

import uuid
from collections import ChainMap
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import orjson
from pydantic import BaseModel

from actio.memory.conversations import is_public, kind_of, lineage, open_reach
from actio.memory.declarations import Conversation
from actio.memory.event import ASSISTANT, ID_PREFIX, Event, EventType, Movement, Reach
from actio.memory.roster import PRESENCE_AFTER, Presence
from actio.memory.space import EVENT_JSON, Space, Unswept
from actio.settings import Kind
from actio.store import path

_SKEW = 24 * 3600


class Change:
    def __init__(self, space: Space, default_kind: Kind | None = None) -> None:
        self.space = space
        self.rows: dict[str, bytes] = {}
        self.written: dict[str, Event] = {}
        self.events = ChainMap(self.written, space.events)
        self.at = ChainMap[int, Event]({}, space.at)
        self.conversations = ChainMap[str, Conversation]({}, space.conversations)
        self.position = space.position
        self.stored = False
        self.taken_back: list[Event] = []
        """The events that lose words by this change, as they were."""
        self._default_kind = default_kind
        self._unswept: Unswept | None = None
        self._moved: dict[str, dict[str, Presence]] = {}

    def put_record(self, *key: str, record: BaseModel) -> None:
        self.rows[path(*key)] = record.model_dump_json(exclude_defaults=True).encode()

    def put_conversation(self, name: str, /, **fields: Any) -> None:
        """Create a conversation if need be, and set these fields."""
        old = self.conversations.get(name)
        inherits = fields.get("parent") or self.space.settings.kind
        fresh = Conversation(kind=None if inherits else self._default_kind)
        new = (old or fresh).model_copy(update=fields)
        if new != old:
            self.conversations[name] = new
            self.put_record("conversation", name, record=new)

    def add(self, conversation: str, type: EventType, **fields: Any) -> Event:
        self.put_conversation(conversation)
        self.position += 1
        event_id = fields.pop("id", None) or ID_PREFIX + uuid.uuid4().hex[:16]
        time = self._dated(conversation, fields.pop("time", None))
        reach = self.open_reach(conversation)
        stamp = time.isoformat(timespec="seconds")
        fields.update(reach=reach, members_only=reach == "members")
        return self.put(Event(event_id, conversation, self.position, type, stamp, **fields))

    def _dated(self, conversation: str, given: datetime | None) -> datetime:
        if given is None:
            # An app's clock may run ahead of ours, and a reply must not precede its question.
            now, said = datetime.now(UTC), self.space.said.get(conversation)
            ahead = said[-1][0] - now.timestamp() if said else 0
            return datetime.fromtimestamp(said[-1][0], UTC) if said and 0 < ahead < _SKEW else now
        zone = self.space.settings.timezone
        return given if given.tzinfo or zone == "UTC" else given.replace(tzinfo=ZoneInfo(zone))

    def put(self, event: Event) -> Event:
        self.written[event.key] = self.at[event.position] = event
        self.rows[f"event/{event.key}"] = EVENT_JSON.dump_json(event, exclude_defaults=True)
        return event

    def amend(self, key: str, **fields: Any) -> Event:
        return self.put(replace(self.events[key], **fields))

    def take_back(self, event: Event) -> None:
        """Record that an event's words are gone, and that traces and lessons may still hold them.

        The record is stored with the change, so a sweep that is cut short is not forgotten.
        """
        self.taken_back.append(event)
        earlier = self._unswept or self.space.unswept
        oldest = min(event.position, earlier.position) if earlier else event.position
        self._unswept = Unswept(oldest, self._unswept.token if self._unswept else uuid.uuid4().hex)
        self.rows["unswept"] = orjson.dumps([*self._unswept])

    def kind_of(self, conversation: str) -> Kind:
        return kind_of(self.conversations, conversation, self.space.settings)

    def lineage(self, conversation: str) -> list[str]:
        return lineage(self.conversations, conversation)

    def is_public(self, conversation: str) -> bool:
        return is_public(self.conversations, conversation)

    def open_reach(self, conversation: str) -> Reach:
        return open_reach(self.conversations, conversation, self.space.settings)

    def own_presence(self, person: str, conversation: str) -> Presence:
        """Where a person stands on the conversation's own roster, its parent's aside."""
        stored = self.space.rosters[conversation].presence(person, self.space.position)
        return self._moved.get(conversation, {}).get(person, stored)

    def home_of(self, person: str, conversation: str) -> str | None:
        """The conversation, this one or one above, that makes a person a member of this one."""
        homes = (c for c in self.lineage(conversation) if self.own_presence(person, c) != "gone")
        return next(homes, None)

    def own_members(self, conversation: str) -> set[str]:
        moved = self._moved.get(conversation, {})
        gone = {person for person, presence in moved.items() if presence == "gone"}
        return (self.space.rosters[conversation].members | moved.keys()) - gone

    def members(self, conversation: str) -> set[str]:
        return set().union(*map(self.own_members, self.lineage(conversation)))

    def move(
        self, conversation: str, movement: Movement, people: Iterable[str], **fields: Any
    ) -> Event:
        """Record one movement of any number of people. Who leaves also leaves the threads."""
        moved = tuple(sorted(set(people) - {ASSISTANT}))
        presence = PRESENCE_AFTER[movement]
        self._moved.setdefault(conversation, {}).update(dict.fromkeys(moved, presence))
        event = self.add(conversation, movement, to=moved, **fields)
        if movement == "leave":
            for name, record in list(self.conversations.items()):
                if record.parent == conversation and (left := self.own_members(name) & {*moved}):
                    self.move(name, "leave", left)
        return event

    def present(self, conversation: str) -> set[str]:
        return {
            person
            for person in self.members(conversation)
            if self.own_presence(person, self.home_of(person, conversation) or "") == "present"
        }

    def join_absent(self, conversation: str, people: Iterable[str]) -> None:
        if new := set(people) - {ASSISTANT} - self.members(conversation):
            self.move(conversation, "join", new)

    def make_present(self, person: str, conversation: str) -> None:
        if person == ASSISTANT:
            return
        home = self.home_of(person, conversation)
        if home is None:
            self.move(self.lineage(conversation)[-1], "join", [person])
        elif self.own_presence(person, home) == "away":
            self.move(home, "back", [person])
