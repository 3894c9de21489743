"""Taking words back. The text goes, with all that derives from it; the id stays."""

from collections.abc import Iterable

from actio.memory.change import Change
from actio.memory.declarations import Person
from actio.memory.event import Event
from actio.memory.roster import PRESENCE_AFTER
from actio.memory.space import Space
from actio.store import path


def erase_events(change: Change, keys: Iterable[str]) -> int:
    """Erase events and their dependents, and return how many had not been erased before."""
    count = 0
    pending = list(keys)
    while pending:
        event = change.events[key := pending.pop()]
        if _is_tombstone(event):
            continue
        count += not event.erased
        change.put(_tombstone(event, change))
        change.take_back(event)
        forget_derived(change, event)
        pending += change.space.dependents.get(key, ())
    return count


def to_erase(space: Space, person: str | None) -> list[str]:
    """The keys of a person's events or, with None, of all, in an order that is safe to cut short.

    Replies come before their sources, so that each takes little with it. Movements come last:
    they decide who may read the talk that is left. A person's stay, or a reply that they still
    receive would no longer be held to what they may read.
    """
    events = space.events
    keys = [key for key, event in events.items() if not _is_tombstone(event)]
    if person is not None:
        theirs = (key for key in keys if events[key].person == person)
        keys = [key for key in theirs if events[key].type not in PRESENCE_AFTER]
    keys.sort(key=lambda key: (events[key].type in PRESENCE_AFTER, -events[key].position))
    return keys


def erase_person(change: Change, person: str) -> int:
    """Erase a person's words and names. A guest stays one, or they would be told more."""
    directory = change.space.directory
    if person in directory.guests:
        change.put_record("person", person, record=Person(role="guest"))
    elif person in directory.declared:
        change.rows[path("person", person)] = b""
    return erase_events(change, to_erase(change.space, person))


def erase_space(change: Change) -> int:
    if change.space.exists:
        change.rows["erased"] = b"1"
    if change.space.importing:
        change.rows["importing"] = b""
    for person in change.space.directory.declared:
        change.rows[path("person", person)] = b""
    # With its members gone a conversation no longer knows who listens.
    for name, record in change.space.conversations.items():
        kind = None if record.kind == "group" else record.kind
        change.put_conversation(name, kind=kind, name=None, public=None, members_declared=False)
    return erase_events(change, to_erase(change.space, None))


def forget_derived(change: Change, event: Event) -> None:
    """Clear the vector and the model's reading of an event's old text."""
    if event.text:
        change.rows[f"vector/{event.position}"] = b""
        change.rows[f"reading/{event.position}"] = b""
        if event.position in change.space.links:
            change.rows[f"links/{event.position}"] = b""


def _is_tombstone(event: Event) -> bool:
    """A reply that an edit silenced is erased too, but still links its sources to later replies."""
    return event.erased and not event.sources


def _tombstone(event: Event, change: Change) -> Event:
    """Enough to recognise a retry or a resent history, and no more."""
    return Event(
        event.id,
        event.conversation,
        event.position,
        event.type,
        event.time,
        to=(),
        erased=True,
        follows=event.follows,
        fingerprints=tuple(map(change.space.seal.of, event.fingerprints)),
    )
