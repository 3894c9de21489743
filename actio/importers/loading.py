"""Stores a history in a space, which may hold some of it already, or later talk."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial
from hashlib import sha256
from heapq import merge
from typing import Any, Literal
from zoneinfo import ZoneInfo

import orjson

from actio.importers.history import ALL_MARKED, Chat, History, Line, Movement
from actio.memory.change import Change
from actio.memory.declarations import MAX_TEXT, Person
from actio.memory.event import ASSISTANT, Event
from actio.memory.fingerprint import Seal
from actio.memory.ledger import Ledger
from actio.memory.posting import say, update_person
from actio.memory.space import Space
from actio.models.embedder import Embedder
from actio.runtime.jobs.queues import EMBED, READ
from actio.settings import Settings
from actio.store import Jobs, Store, path
from actio.text import abridge

_AT_ONCE = 2000
_OWN = "import:"
# From a reply's being stored to its being posted.
_POSTING_SECONDS = 60
_SKEW_SECONDS = 10


async def load(
    history: History,
    store: Store,
    settings: Settings,
    name: str,
    zone: str | None,
    advance: Callable[[int], None],
) -> int:
    """How many messages were new. If it is stopped, a repeat carries on."""
    await store.check_format()
    ledger = Ledger(store, Embedder(settings.embedder), settings.kind, Seal.for_settings(settings))
    queues = [EMBED] if settings.model_reader is False else [EMBED, READ]

    def jobs(change: Change) -> Jobs:
        job = orjson.dumps({"space": name, "time": 0})
        has_talk = any(event.is_talk for event in change.written.values())
        return [(queue, job) for queue in queues] if has_talk else []

    if zone:
        await ledger.change(name, partial(_set_zone, zone))
    new, done, total = 0, 0, sum(len(_lines(chat)) for chat in history.chats)
    for messages, write in _writes(history, await ledger.space(name)):
        done += messages
        new += (await ledger.change(name, partial(_with_progress, write, done, total), jobs))[1]
        advance(messages)
    return new


def _with_progress(write: Callable[[Change], int], done: int, total: int, change: Change) -> int:
    """A repeat that stores nothing writes nothing, unless it ends an import that was stopped."""
    new, last = write(change), change.space.importing
    if change.rows or (last and last.done < last.total):
        change.rows["importing"] = orjson.dumps([done, total, datetime.now(UTC).timestamp()])
    return new


def _set_zone(zone: str, change: Change) -> None:
    change.put_record(
        "settings", record=change.space.settings.model_copy(update={"timezone": zone})
    )


def _writes(history: History, space: Space) -> Iterator[tuple[int, Callable[[Change], int]]]:
    """Each change in turn, with how many messages it covers. A change counts those that are new."""
    zone = ZoneInfo(space.settings.timezone)
    for chat in history.chats:
        chat.log[:] = (entry._replace(time=_aware(entry.time, zone)) for entry in chat.log)
        if chat.is_named_by_its_owner and _is_another(chat, space):
            chat.id += " " + sha256(repr(_lines(chat)[0][:3]).encode()).hexdigest()[:6]
    lines = (line for chat in history.chats for line in _lines(chat))
    last_active = {line.person: line.time for line in sorted(lines, key=lambda line: line.time)}
    erased = {
        line.person
        for chat in history.chats
        for line in _lines(chat)
        if (stored := _stored(line, chat, space)) and stored.erased
    }
    people = [(p, Person(role=r.role) if p in erased else r) for p, r in history.people.items()]
    for start in range(0, len(people), _AT_ONCE):
        yield 0, partial(_declare, people[start : start + _AT_ONCE])
    for chat in history.chats:
        yield from _Replay(chat, space, last_active).writes()


class _Replay:
    """The members are those of the time only inside a change, so no reader finds them so."""

    def __init__(self, chat: Chat, space: Space, last_active: dict[str, datetime]) -> None:
        self._chat = chat
        self._last_active = last_active
        self._replies = _replies_in(chat, space)
        stored = map(space.at.__getitem__, space.logs.get(chat.id, ()))
        moves = [e for e in stored if e.type in ("join", "leave") and e.to]
        # What the space has learnt since the export outranks it, and its own leaves stand.
        end = max((entry.time.timestamp() for entry in chat.log), default=0)
        self._is_stale = any(event.seconds > end for event in moves)
        told = (e for e in moves if e.seconds <= end and not e.id.startswith(_OWN))
        chat.log[:] = merge(chat.log, sorted(_movements(told)), key=lambda entry: entry.time)
        known = space.members(chat.id)
        moved = {entry.person for entry in chat.log}
        last = _after(chat.founders, chat.log) | (known - moved)
        self._members = known if self._is_stale else last if chat.members is None else chat.members

    def writes(self) -> Iterator[tuple[int, Callable[[Change], int]]]:
        log, present = self._chat.log, self._chat.founders
        for start in range(0, len(log) or 1, _AT_ONCE):
            part = log[start : start + _AT_ONCE]
            yield sum(isinstance(e, Line) for e in part), partial(self._store, part, present)
            present = _after(present, part)
        yield 0, self._mark_read

    def _store(self, part: list[Line | Movement], before: set[str], change: Change) -> int:
        chat, present, count = self._chat, {*before}, 0
        settings = chat.settings.model_dump(exclude_none=True)
        if (old := change.conversations.get(chat.id)) and old.kind:
            settings = (
                {"public": False} if chat.settings.public is False and not self._is_stale else {}
            )
        change.put_conversation(chat.id, members_declared=True, **settings)
        is_seated = False
        for entry in part:
            size = len(present)
            _move(present, entry)
            is_seated &= size == len(present)
            if isinstance(entry, Line) and self._is_new(entry, change):
                if not is_seated:
                    self._seat(change, present, entry.time)
                    is_seated = True
                self._say(change, entry)
                count += 1
        self._seat(change, self._members, part[-1].time if part else None)
        return count

    def _is_new(self, line: Line, change: Change) -> bool:
        """Actio's own replies are in the space under other ids."""
        if path(line.thread or self._chat.id, line.id) in change.events or line.person == ASSISTANT:
            return False
        if not line.by_a_bot:
            return True
        seconds, replies = line.time.timestamp(), self._replies
        near = (bisect_left(replies, (seconds + by,)) for by in (-_POSTING_SECONDS, _SKEW_SECONDS))
        return not any(line.text in text or not text for _, text in replies[slice(*near)])

    def _say(self, change: Change, line: Line) -> None:
        if line.thread and line.thread not in change.conversations:
            name = self._chat.threads.get(line.thread)
            change.put_conversation(line.thread, parent=self._chat.id, name=name)
        place, text = line.thread or self._chat.id, abridge(line.text, MAX_TEXT)
        stamp: dict[str, Any] = {"id": line.id, "time": line.time, "reply_to": line.reply_to}
        say(change, place, line.person, text, to=None, arrives=False, **stamp)

    def _seat(self, change: Change, people: set[str], time: datetime | None) -> None:
        now = change.own_members(self._chat.id)
        if gone := now - people:
            change.move(self._chat.id, "leave", gone, time=time, id=f"{_OWN}{change.position}")
        if come := people - now - {ASSISTANT}:
            change.move(self._chat.id, "join", come, time=time, id=f"{_OWN}{change.position}")

    def _mark_read(self, change: Change) -> int:
        """No export has read markers. One is taken to have read up to when they last wrote."""
        chat, active = self._chat, self._last_active
        members = self._members if len(self._members) <= ALL_MARKED else self._members & {*active}
        for person in sorted(members) if chat.log else ():
            time = active.get(person, chat.log[0].time - timedelta(seconds=1))
            if path(chat.id, name := f"seen:{person}:{time.timestamp():.0f}") not in change.events:
                marker = change.add(chat.id, "seen", id=name, person=person, to=(), time=time)
                change.amend(marker.key, seen_up_to=marker.order)
        return 0


def _lines(chat: Chat) -> list[Line]:
    return [entry for entry in chat.log if isinstance(entry, Line)]


def _stored(line: Line, chat: Chat, space: Space) -> Event | None:
    return space.events.get(path(line.thread or chat.id, line.id))


def _is_another(chat: Chat, space: Space) -> bool:
    """Whether its id is taken by a chat with none of its lines, and with other people."""
    lines, known = _lines(chat), space.rosters[chat.id].ever
    stored = ((line, _stored(line, chat, space)) for line in lines)
    is_shared = any(event and (event.erased or event.text == line.text) for line, event in stored)
    return (
        bool(space.said.get(chat.id)) and not is_shared and not {e.person for e in lines} <= known
    )


def _replies_in(chat: Chat, space: Space) -> list[tuple[float, str]]:
    """When Actio replied there, and what. An erased reply has only its id left."""
    places = {chat.id, *(line.thread for line in _lines(chat) if line.thread)}
    events = (space.at[at] for place in places for at in space.logs.get(place, ()))
    return sorted((e.seconds, e.text) for e in events if e.reply or e.id.endswith(":reply"))


def _movements(events: Iterable[Event]) -> Iterator[Movement]:
    for event in events:
        time = datetime.fromtimestamp(event.seconds, UTC)
        way: Literal["join", "leave"] = "join" if event.type == "join" else "leave"
        yield from (Movement(time, person, way) for person in event.to or ())


def _declare(people: list[tuple[str, Person]], change: Change) -> int:
    """An export may be old, so it never makes a guest a member, or renames anyone."""
    directory = change.space.directory
    for person, record in people:
        if person not in directory.declared:
            update_person(change, person, record)
        elif record.role == "guest" and person not in directory.guests:
            update_person(change, person, Person(role="guest"))
    return 0


def _move(present: set[str], entry: Line | Movement) -> None:
    leaves = isinstance(entry, Movement) and entry.type == "leave"
    (present.discard if leaves else present.add)(entry.person)


def _after(before: set[str], log: list[Line | Movement]) -> set[str]:
    present = {*before}
    for entry in log:
        _move(present, entry)
    return present


def _aware(time: datetime, zone: tzinfo) -> datetime:
    return time if time.tzinfo else time.replace(tzinfo=zone)
