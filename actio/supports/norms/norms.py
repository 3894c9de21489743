"""The norms support: retrieval behind a threshold."""

from collections.abc import Sequence

from actio.models.embedder import Embedder
from actio.settings import Settings
from actio.store import Store, path
from actio.supports.base import Note, Scene, SupportName
from actio.supports.norms.norm import Match, NewNorm
from actio.supports.norms.shelf import Shelf
from actio.text import quote


class Norms:
    name: SupportName = "norms"

    def __init__(self, store: Store, embedder: Embedder, settings: Settings) -> None:
        self._store = store
        self._embedder = embedder
        self._shelves: dict[str | None, Shelf] = {}

    async def start(self) -> None:
        await self._embedder.start()
        await self._shelf(None).refresh()

    async def gather(self, scene: Scene) -> list[Note]:
        return [
            Note(
                support="norms", text=f"Norm: {quote(m.text)}", source=f"norm:{m.id}", score=m.score
            )
            for m in await self.search(scene.text, 2, space=scene.space)
        ]

    async def search(self, query: str, k: int = 3, *, space: str | None = None) -> list[Match]:
        [vector] = await self._embedder.embed([query])
        found = []
        for scope in dict.fromkeys([space, None]):
            shelf = self._shelf(scope)
            await shelf.refresh()
            for id, cosine in shelf.nearest(vector, 0.4)[:k]:
                found.append(Match(score=cosine, **dict(shelf.norm(id))))
        return found[:k]

    async def add(self, norms: Sequence[NewNorm]) -> None:
        for space in {norm.space for norm in norms}:
            await self._shelf(space).add([n.identified() for n in norms if n.space == space])

    async def erase_space(self, space: str) -> None:
        await self._store.drop(self._shelf(space).table)
        del self._shelves[space]

    def _shelf(self, space: str | None) -> Shelf:
        if space not in self._shelves:
            table = path("norms", "space", space) if space else path("norms", "general")
            self._shelves[space] = Shelf(self._store, table, self._embedder)
        return self._shelves[space]
