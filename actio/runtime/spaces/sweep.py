"""What a space's changes took back, as tests to put to its traces and feedback.

The lost words wait in the space's table, stored with the change that took them, until a sweep has
run to its end. So one that is cut short can be run again by any process.
"""

import uuid
from collections.abc import Iterable
from typing import NamedTuple, Self

import orjson

from actio.memory.change import Change
from actio.memory.editing import terms_cut
from actio.memory.event import Event
from actio.memory.settling import without_erased_words
from actio.memory.space import Space
from actio.pace import Pace
from actio.runtime.spaces.phrases import Phrase, may_hold, phrases_in, phrases_of
from actio.runtime.traces.shelf import Stored
from actio.runtime.traces.trace import Provenance, Trace
from actio.store import path


class _Loss(NamedTuple):
    texts: list[str]
    cut: list[str]
    """The terms that edits took out."""
    deletes: bool


def leave_for_sweep(change: Change) -> None:
    if not change.taken_back:
        return
    versions = [(event, change.events[event.key]) for event in change.taken_back]
    edits = (terms_cut(old.text, new.text) for old, new in versions if not new.erased)
    loss = _Loss(
        texts=[text for event in change.taken_back for text in _texts_of(event)],
        cut=[term for cut in edits for term in cut],
        deletes=any(is_deleted(new) for _, new in versions),
    )
    change.rows[path("lost", uuid.uuid4().hex)] = orjson.dumps([*loss])


def is_deleted(event: Event) -> bool:
    """A reply that goes for repeating what an edit took out keeps its sources."""
    return event.erased and not event.sources


class Sweep:
    def __init__(self, space: Space, person: str | None = None) -> None:
        self.space = space
        self.person = person
        """Whoever is being erased. All that names them goes, whatever its words."""
        self.position = space.position
        self.cut: set[str] = set()
        self.deletes = person is not None
        self._unswept = space.unswept
        self._phrases: set[Phrase] = set()
        self._lost = {key: stored for key, stored in space.lost.items() if stored}

    @classmethod
    async def of(cls, space: Space, person: str | None) -> Self:
        sweep = cls(space, person)
        await sweep._read_losses()
        # Words that another event still says were not erased.
        standing = (event.text for event in list(space.events.values()))
        sweep._phrases -= await phrases_in(standing, sweep._phrases)
        return sweep

    @property
    def since(self) -> int:
        """The position of the oldest event that it is after."""
        return self._unswept.position if self._unswept and self.person is None else 0

    def changed(self, held: Provenance) -> list[Event]:
        """Those of the events that have lost words since."""
        # Not `space.outdated`: a trace may hold another gateway's event that is unknown here.
        events = filter(None, map(self.space.events.get, held.events))
        return [event for event in events if event.changed_since(held.position)]

    async def is_in(self, texts: Iterable[str]) -> bool:
        return bool(await phrases_in(texts, self._phrases))

    async def catches(self, stored: Stored) -> bool:
        if self.person in stored.held.people or self.changed(stored.held):
            return True
        if not stored.body or not may_hold(stored.body.decode(), self._phrases):
            return False
        return await self.is_in(Trace.model_validate_json(stored.body).texts())

    async def finish(self) -> None:
        store = self.space.store
        emptied = dict.fromkeys(self._lost, b"")
        await self.space.transact(lambda: (emptied | without_erased_words(self.space), None))
        await store.drop(self.space.reading_cache)
        await store.scrub()
        await self.space.note_swept(self._unswept)

    async def _read_losses(self) -> None:
        pace = Pace()
        for stored in self._lost.values():
            loss = _Loss(*orjson.loads(stored))
            self.cut.update(loss.cut)
            self.deletes |= loss.deletes
            for text in loss.texts:
                self._phrases |= phrases_of(text)
                await pace()


def _texts_of(event: Event) -> list[str]:
    calls = event.reply.tool_calls if event.reply else ()
    arguments = (call.get("function", {}).get("arguments") for call in calls)
    return [text for text in (event.text, *arguments) if text and isinstance(text, str)]
