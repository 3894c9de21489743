"""The ledger: every space of one store, and the one way to change them."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar
from urllib.parse import unquote

from actio.memory.change import Change
from actio.memory.search import Search
from actio.memory.space import Space
from actio.models.embedder import Embedder
from actio.settings import Kind
from actio.store import Store

T = TypeVar("T")

_SPACES_IN_MEMORY = 256
_EMBEDDING_BATCH = 256


class Ledger:
    def __init__(self, store: Store, embedder: Embedder, default_kind: Kind | None = None) -> None:
        self.search = Search(embedder)
        self._store = store
        self._embedder = embedder
        self._default_kind = default_kind
        self._spaces: OrderedDict[str, Space] = OrderedDict()

    async def space(self, name: str) -> Space:
        """A space, current with all that any process has written to it."""
        space = self._mirror(name)
        await space.catch_up()
        return space

    async def names(self) -> list[str]:
        return [unquote(t.removeprefix("space/")) for t in await self._store.tables("space/")]

    async def change(self, name: str, make: Callable[[Change], T]) -> tuple[Change, T]:
        """Store, durably and all at once, what `make` writes. It may be run more than once."""
        space = self._mirror(name)

        def decide() -> tuple[dict[str, bytes], tuple[Change, T]]:
            change = Change(space, self._default_kind)
            result = make(change)
            return change.rows, (change, result)

        change, result = await space.transact(decide)
        change.stored = True
        return change, result

    async def rehearse(self, name: str, make: Callable[[Change], T]) -> tuple[Change, T]:
        """As `change`, but nothing is stored."""
        change = Change(await self.space(name), self._default_kind)
        return change, make(change)

    async def embed_new(self, name: str) -> None:
        """Store a vector for every event of a space that lacks one."""
        space = await self.space(name)
        while positions := list(islice(reversed(space.index.unstored), _EMBEDDING_BATCH)):
            texts = [space.at[position].text for position in positions]
            vectors = map(space.index.pack, await self._embedder.embed(texts))
            await self.attach(name, "vector", zip(positions, texts, vectors, strict=True))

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
            self._spaces[name] = Space(self._store, name, self._embedder.name)
            if len(self._spaces) > _SPACES_IN_MEMORY:
                self._spaces.popitem(last=False)
        self._spaces.move_to_end(name)
        return self._spaces[name]
