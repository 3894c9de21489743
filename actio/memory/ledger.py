"""The ledger: every space of one store, and the one way to change them."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, chain, islice
from typing import TypeVar
from urllib.parse import unquote

import numpy as np

from actio.memory.change import Change
from actio.memory.erasure import erase_events, erase_space, to_erase
from actio.memory.event import Event
from actio.memory.fingerprint import Seal
from actio.memory.passages import to_embed
from actio.memory.space import Space
from actio.models.embedder import Embedder, Vectors
from actio.settings import Kind
from actio.store import Jobs, Store

T = TypeVar("T")
Heed = Callable[[Space, Sequence[Event]], Awaitable[None]]

_ERASED_SPACES = "erased-spaces"
_SPACES_IN_MEMORY = 256
_EVENTS_IN_MEMORY = 300_000
_EMBEDDING_BATCH = 256
_ERASURE_BATCH = 250
_BULKY_CHARACTERS = 10_000


class Ledger:
    def __init__(
        self,
        store: Store,
        embedder: Embedder,
        default_kind: Kind | None = None,
        seal: Seal | None = None,
    ) -> None:
        self._seal = seal or Seal()
        self._store = store
        self.embedder = embedder
        self._default_kind = default_kind
        self._spaces: OrderedDict[str, Space] = OrderedDict()

    async def space(self, name: str) -> Space:
        """A space, current with all that any process has written to it."""
        space = self._mirror(name)
        await space.catch_up()
        return space

    async def names(self) -> list[str]:
        """The spaces in use. An erased one keeps its table of ids, and is left out."""
        tables = await self._store.tables("space/")
        once_erased = await self._store.get(_ERASED_SPACES, tables)
        return [
            unquote(table.removeprefix("space/"))
            for table, doubtful in zip(tables, once_erased, strict=True)
            if not (doubtful and any(await self._store.get(table, ["erased"])))
        ]

    async def erase(self, name: str) -> tuple[Change, int]:
        """Erase a whole space, and count its events."""
        if (space := await self.space(name)).exists:
            # The empty row marks this as an erasure's write, which even a full store takes.
            await self._store.write(_ERASED_SPACES, {space.table: b"1", "-": b""})
        count = await erase_in_batches(to_erase(space, None), partial(self.change, name))
        change, rest = await self.change(name, erase_space)
        return change, count + rest

    async def change(
        self,
        name: str,
        make: Callable[[Change], T],
        jobs_for: Callable[[Change], Jobs] = lambda _: (),
        *,
        bulky: bool = False,
    ) -> tuple[Change, T]:
        """Store what `make` writes, with its jobs, all at once. Both may be run more than once."""
        space = self._mirror(name)

        def decide() -> tuple[dict[str, bytes], tuple[Change, T]]:
            change = Change(space, self._default_kind)
            result = make(change)
            if space.erased and change.rows:
                change.rows.setdefault("erased", b"")
            _seal_some(change)
            return change.rows, (change, result)

        change, result = await space.transact(decide, lambda made: jobs_for(made[0]), bulky=bulky)
        change.stored = True
        return change, result

    async def rehearse(self, name: str, make: Callable[[Change], T]) -> tuple[Change, T]:
        """As `change`, but nothing is stored."""
        change = Change(await self.space(name), self._default_kind)
        return change, make(change)

    async def vectors_for(self, texts: Iterable[str]) -> dict[str, Vectors]:
        """For each text, those of its passages."""
        if not (distinct := [*dict.fromkeys(texts)]):
            return {}
        is_bulky = sum(map(len, distinct)) > _BULKY_CHARACTERS
        passages = await asyncio.to_thread(_passages, distinct) if is_bulky else _passages(distinct)
        vectors = await self.embedder.embed([*chain.from_iterable(passages)])
        ends = accumulate(map(len, passages[:-1]))
        return dict(zip(distinct, np.split(vectors, [*ends]), strict=True))

    async def embed_new(self, name: str, heed: Heed | None = None) -> None:
        """Store a vector for every event of a space that lacks one, once `heed` has seen it."""
        space = await self.space(name)
        while positions := list(islice(reversed(space.index.unstored), _EMBEDDING_BATCH)):
            events = [space.at[position] for position in positions]
            waiting = [event for event in events if event.position in space.index.unembedded]
            made = await self.vectors_for([event.text for event in waiting])
            for event in waiting:
                if space.at.get(event.position) is event:
                    space.index.hold_vectors(event.position, made[event.text])
            held = (e for e in events if space.at.get(e.position) is e)
            rows = [(e.position, e.text, space.index.pack_held(e.position)) for e in held]
            if heed:
                await heed(space, events)
            await self.attach(name, "vector", rows)
            # The one in hand may have been let go meanwhile, and would never see these vectors.
            space = await self.space(name)

    async def attach(self, name: str, kind: str, made: Iterable[tuple[int, str, bytes]]) -> None:
        """Store what was made from each position's text, unless it was edited or erased since."""
        results = list(made)

        def write(change: Change) -> None:
            for position, text, value in results:
                if position in change.at and change.at[position].text == text:
                    change.rows[f"{kind}/{position}"] = value

        await self.change(name, write)

    def _mirror(self, name: str) -> Space:
        if name not in self._spaces:
            self._make_room()
            self._spaces[name] = Space(self._store, name, self.embedder.name, self._seal)
        self._spaces.move_to_end(name)
        return self._spaces[name]

    def _make_room(self) -> None:
        """Let go of the least recently used. Two stay however large, or they would take turns."""
        events = sum(space.position for space in self._spaces.values())
        while len(self._spaces) >= _SPACES_IN_MEMORY or (
            events > _EVENTS_IN_MEMORY and len(self._spaces) > 2
        ):
            events -= self._spaces.popitem(last=False)[1].position


def _passages(texts: Iterable[str]) -> list[list[str]]:
    return [*map(to_embed, texts)]


async def erase_in_batches(
    keys: Sequence[str], store: Callable[[Callable[[Change], int]], Awaitable[tuple[Change, int]]]
) -> int:
    """Erase all but the last batch, in writes small enough to hold up nobody else."""
    count = 0
    for end in range(_ERASURE_BATCH, len(keys), _ERASURE_BATCH):
        count += (await store(partial(erase_events, keys=keys[end - _ERASURE_BATCH : end])))[1]
    return count


def _seal_some(change: Change) -> None:
    """Bring format 1's plain fingerprints of lost texts under the key, a few with each write."""
    for key in islice(change.space.unsealed, _ERASURE_BATCH if change.rows else 0):
        event = change.events[key]
        former = tuple(map(change.space.seal.of, event.former_fingerprints))
        change.amend(key, fingerprints=former + event.fingerprints[len(former) :])
