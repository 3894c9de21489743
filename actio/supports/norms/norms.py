"""The norms support: a space's handbooks, general norms and the starter pack."""

import asyncio
import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from actio.errors import NotFoundError
from actio.models.embedder import Embedder
from actio.settings import Settings
from actio.store import Store, path
from actio.store.glance import Glance
from actio.supports import SupportName
from actio.supports.base import Note, Scene
from actio.supports.norms.norm import Handbook, Match, NewNorm, Norm
from actio.supports.norms.notes import (
    background_of,
    in_its_passage,
    language_of,
    note_for,
    queries_of,
)
from actio.supports.norms.reranker import Reranker
from actio.supports.norms.search import ABOUT_AS_GOOD, Search
from actio.supports.norms.shelf import Progress, Shelf
from actio.supports.norms.starter import Language, Starter, starter_norms
from actio.text import estimate_tokens

_HANDBOOKS_IN_MEMORY = 256
_STATED_WITHIN = 2000
_SCOPES = ("space", "general", "starter")
# A model picks the right one of a few rules better than the embedder does.
_RULES, _RULES_TOKENS = 6, 350
# Nobody asked for a starter norm, so a wrong one is worse than none.
_STARTERS, _STARTERS_WITHIN, _STARTER_NOTE_MARGIN = 2, 0.08, 0.17
# The characters of a query that fit in the embedder.
_QUERY_LENGTH = {"en": 900, "zh": 180}


class Added(NamedTuple):
    ids: list[str]
    """The id of each norm that was given, in order."""
    new: int
    removed: int


class Norms:
    """Every process that shares the store sees a change once the call that made it returns."""

    name: SupportName = "norms"

    def __init__(self, store: Store, embedder: Embedder, settings: Settings) -> None:
        self._store = store
        self._embedder = embedder
        self._threshold = settings.norm_threshold
        self._reranker = Reranker(settings.reranker) if settings.reranker else None
        self._starter = Starter(store, embedder, enabled=settings.starter_norms)
        self._general = Shelf(store, path("norms", "general"), embedder)
        self._shelves: dict[str, Shelf] = {}
        self._glance = Glance(self._general)

    async def start(self) -> None:
        await self._embedder.start()
        if self._reranker:
            await self._reranker.start()
        # A search loads the indexes, and the dictionary that splits Chinese into words.
        await self.search("ready 你好 to go")

    async def has_general(self) -> bool:
        """Whether any uploaded rule holds everywhere. Plain requests ask."""
        await self._glance()
        return bool(self._general)

    async def gather(self, scene: Scene) -> list[Note]:
        if self.name in scene.unchosen and not await self._has_uploads(scene.space):
            return []
        shelves = await self._current_shelves(scene.space)
        queries, background = queries_of(scene), background_of(scene)
        chosen: list[Match] = []
        for query in queries if shelves else ():
            search = await self._search(query, scene.context, background)
            if chosen := _rules_to_show(await self._ranked(search.query, search.uploaded(shelves))):
                break
        # A starter norm could contradict a handbook, so the two never stand side by side.
        if not chosen and self.name not in scene.unchosen:
            search = await self._search(queries[-1], scene.context, background)
            found = await self._ranked(search.query, search.starters())
            sure = [m for m in found if m.score >= self._threshold + _STARTER_NOTE_MARGIN]
            chosen = [m for m in sure[:_STARTERS] if m.score >= sure[0].score - _STARTERS_WITHIN]
        whole = (in_its_passage(m, self._shelf(m.space).before(m.id)) for m in chosen)
        return [note_for(match, language_of(queries[-1])) for match in whole]

    async def search(
        self,
        query: str,
        k: int = 3,
        *,
        space: str | None = None,
        context: Mapping[str, str] | None = None,
    ) -> list[Match]:
        """Up to `k` norms that pass the threshold: the space's own, general ones, then starters."""
        shelves = await self._current_shelves(space)
        search = await self._search(query, context or {}, query[:_STATED_WITHIN], k)
        matches = await self._ranked(search.query, [*search.uploaded(shelves), *search.starters()])
        return sorted(matches, key=lambda match: _SCOPES.index(match.scope))[:k]

    async def add(
        self,
        norms: Sequence[NewNorm],
        on_progress: Progress = lambda _: None,
        *,
        handbook: str | None = None,
    ) -> Added:
        """Store norms. Adding them again finishes an interrupted import.

        As a `handbook`, they replace the one of that name in each space that they are for.
        """
        given = await asyncio.to_thread(lambda: [norm.identified(handbook) for norm in norms])
        by_space: dict[str | None, dict[str, Norm]] = {}
        for norm in given:
            by_space.setdefault(norm.space, {}).setdefault(norm.id, norm)
        counts = Counter[str]()
        for space, own in by_space.items():
            counts += await self._shelf(space).add([*own.values()], handbook, on_progress)
        return Added([norm.id for norm in given], counts["new"], counts["removed"])

    async def page(
        self,
        limit: int,
        after: str = "",
        *,
        space: str | None = None,
        language: Language = "en",
        handbook: str | None = None,
    ) -> tuple[list[Norm], int]:
        """A space's norms, or else the general and starter ones, by id; and how many there are."""
        shelf = self._shelf(space)
        await asyncio.gather(shelf.catch_up(), self._starter.catch_up())
        starters = [*self._starter.ids()] if space is None and handbook is None else []
        own = [*shelf.ids()] if handbook is None else shelf.handbooks().get(handbook, [])
        ids = heapq.nsmallest(limit, (id for id in chain(own, starters) if id > after))
        norms = [shelf.norm(id) if id in shelf else starter_norms(language)[id] for id in ids]
        return norms, len(own) + len(starters)

    async def remove(self, ids: Sequence[str], *, space: str | None = None) -> int:
        """Remove norms from a space, or else from wherever they are. An unknown id removes none."""
        holders: list[Shelf | Starter] = [self._shelf(space)]
        if space is None:
            holders.append(self._starter)
            for table in await self._store.tables(_space_table("")):
                if any(await self._store.get(table, ids)):
                    holders.append(Shelf(self._store, table, self._embedder))
        await asyncio.gather(*(holder.catch_up() for holder in holders))
        for id in ids:
            if not any(id in holder for holder in holders):
                where = "" if space is None else f" in the space {space!r}"
                raise NotFoundError(f"No norm has the id {id!r}{where}.", param="id")
        return sum([await holder.remove(ids) for holder in holders])

    async def remove_source(self, source: str, *, space: str | None = None) -> int:
        """Remove a space's norms, or else the general ones, that cite a source."""
        shelf = self._shelf(space)
        await shelf.catch_up()
        if not (ids := shelf.ids_from(source)):
            raise NotFoundError(f"No norm {_in(space)} has the source {source!r}.", param="source")
        return await shelf.remove(ids)

    async def handbooks(self, space: str | None = None) -> list[Handbook]:
        """A space's handbooks, or else those that hold everywhere, by name."""
        shelf = self._shelf(space)
        await shelf.catch_up()
        found = sorted(shelf.handbooks().items())
        return [Handbook(name=name, space=space, norms=len(ids)) for name, ids in found]

    async def remove_handbook(self, name: str, *, space: str | None = None) -> int:
        """Returns how many norms it held. Another handbook's copy of one stays."""
        shelf = self._shelf(space)
        await shelf.catch_up()
        if not (ids := shelf.handbooks().get(name)):
            raise NotFoundError(f"No handbook {_in(space)} is named {name!r}.", param="name")
        return await shelf.remove(ids)

    async def erase_space(self, space: str) -> None:
        """Remove all of a space's norms."""
        await self._store.drop(_space_table(space))
        self._shelves.pop(space, None)

    async def _has_uploads(self, space: str | None) -> bool:
        if await self.has_general():
            return True
        return space is not None and bool(await self._store.latest(_space_table(space), None, 1))

    async def _current_shelves(self, space: str | None) -> list[Shelf]:
        """Those that hold any norm."""
        shelves = [self._general] if space is None else [self._shelf(space), self._general]
        await asyncio.gather(self._starter.refresh(), *(shelf.refresh() for shelf in shelves))
        if space is not None and not shelves[0]:
            self._shelves.pop(space, None)
        return [shelf for shelf in shelves if shelf]

    async def _search(
        self, query: str, context: Mapping[str, str], background: str, k: int = 0
    ) -> Search:
        [vector] = await self._embedder.embed([query := _abridged(query)])
        # No words are near nothing.
        vector = vector * bool(query.strip())
        return Search(query, vector, context, background, self._threshold, self._starter, k)

    async def _ranked(self, query: str, matches: list[Match]) -> list[Match]:
        if self._reranker:
            matches = await self._reranker(query, matches)
        return sorted(matches, key=lambda match: -match.score)

    def _shelf(self, space: str | None) -> Shelf:
        if space is None:
            return self._general
        shelf = self._shelves.pop(space, None)
        if shelf is None:
            shelf = Shelf(self._store, _space_table(space), self._embedder)
        self._shelves[space] = shelf
        if len(self._shelves) > _HANDBOOKS_IN_MEMORY:
            del self._shelves[next(iter(self._shelves))]
        return shelf


def _rules_to_show(ranked: Sequence[Match]) -> list[Match]:
    """Those about as good as the best. A space's own then keep general ones out."""
    close = [match for match in ranked if match.score >= ranked[0].score - ABOUT_AS_GOOD]
    best = ([match for match in close if match.scope == "space"] or close)[:_RULES]
    sizes = accumulate(estimate_tokens(f"{match.passage} {match.exceptions}") for match in best)
    return best[: max(2, sum(size <= _RULES_TOKENS for size in sizes))]


def _abridged(query: str) -> str:
    """A long message sets the scene at its start and asks at its end, which must not be cut off."""
    half = _QUERY_LENGTH[language_of(query)] // 2
    if len(query) > 2 * half:
        query = f"{query[-half:]} {query[:half]}"
    return query.encode(errors="replace").decode()


def _in(space: str | None) -> str:
    return "with no space" if space is None else f"in the space {space!r}"


def _space_table(space: str) -> str:
    return path("norms", "space", space)
