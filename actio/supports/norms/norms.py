"""The norms support: a space's handbook, general norms and the starter pack, behind a threshold."""

import asyncio
import heapq
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from actio.errors import NotFoundError
from actio.models.embedder import Embedder
from actio.settings import Settings
from actio.store import Store, path
from actio.supports import SupportName
from actio.supports.base import Note, Scene
from actio.supports.norms.culture import culture_applies
from actio.supports.norms.norm import Match, NewNorm, Norm
from actio.supports.norms.notes import background_of, in_its_passage, note_for, query_of
from actio.supports.norms.reranker import Reranker
from actio.supports.norms.scoring import scored
from actio.supports.norms.shelf import BATCH, Shelf
from actio.supports.norms.starter import Language, Starter, starter_norms
from actio.text import script_of

_HANDBOOKS_IN_MEMORY = 256
_CANDIDATES = 32
_LEAST_COSINE = 0.1
_OVER_ERRANDS = 0.125
# An operator's own norms take the places first.
_STARTER_HANDICAP = 0.3
_STATED_WITHIN = 2000
_NOTES = 2
# A wrong note is worse than none, so a note must clear the threshold by this much.
_NOTE_MARGIN = {"space": 0.08, "general": 0.17, "starter": 0.17}
_SECOND_NOTE_WITHIN = 0.08
# The characters of a query that fit in the embedder.
_QUERY_LENGTH = {"en": 900, "zh": 180}


class Added(NamedTuple):
    ids: list[str]
    """The id of each norm that was given, in order."""
    new: int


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
        self._handbooks: dict[str, Shelf] = {}

    async def start(self) -> None:
        await self._embedder.start()
        if self._reranker:
            await self._reranker.start()
        # A search loads the indexes, and the dictionary that splits Chinese into words.
        await self.search("ready 你好 to go")

    async def gather(self, scene: Scene) -> list[Note]:
        if scene.handbook_only and not await self._has_handbook(scene.space or ""):
            return []
        query = query_of(scene)
        matches = await self._matches(query, scene.space, scene.context, background_of(scene))
        sure = [m for m in matches if m.score >= self._threshold + _NOTE_MARGIN[m.scope]]
        handbook = [match for match in sure if match.scope == "space"]
        # A general norm could contradict the handbook, so the two never stand side by side.
        best = _best(handbook if handbook or scene.handbook_only else sure, _NOTES)
        close = [match for match in best if match.score >= best[0].score - _SECOND_NOTE_WITHIN]
        whole = (in_its_passage(m, self._shelf(m.space).before(m.id)) for m in close)
        return [note_for(match, _language_of(query)) for match in whole]

    async def search(
        self,
        query: str,
        k: int = 3,
        *,
        space: str | None = None,
        context: Mapping[str, str] | None = None,
    ) -> list[Match]:
        """Up to `k` norms that pass the threshold: the space's own first, then by score."""
        return _best(await self._matches(query, space, context or {}, query[:_STATED_WITHIN], k), k)

    async def add(
        self, norms: Sequence[NewNorm], on_progress: Callable[[int], None] | None = None
    ) -> Added:
        """Store norms, a thousand at a time. Adding them again finishes an interrupted import."""
        ids: list[str] = []
        seen: set[str] = set()
        new = 0
        for start in range(0, len(norms), BATCH):
            by_space: dict[str | None, list[Norm]] = {}
            for norm in map(NewNorm.identified, norms[start : start + BATCH]):
                ids.append(norm.id)
                if norm.id not in seen:
                    seen.add(norm.id)
                    by_space.setdefault(norm.space, []).append(norm)
            for space, batch in by_space.items():
                new += await self._shelf(space).add(batch)
            if on_progress:
                on_progress(len(ids))
        return Added(ids, new)

    async def page(
        self, limit: int, after: str = "", *, space: str | None = None, language: Language = "en"
    ) -> tuple[list[Norm], int]:
        """A space's norms, or else the general and starter ones, by id; and how many there are."""
        shelf = self._shelf(space)
        await asyncio.gather(shelf.catch_up(), self._starter.catch_up())
        starters = [*self._starter.ids()] if space is None else []
        ids = heapq.nsmallest(limit, (id for id in chain(shelf.ids(), starters) if id > after))
        norms = [shelf.norm(id) if id in shelf else starter_norms(language)[id] for id in ids]
        return norms, len(shelf) + len(starters)

    async def remove(self, ids: Sequence[str], *, space: str | None = None) -> int:
        """Remove norms from a space, or else from wherever they are. An unknown id removes none."""
        holders: list[Shelf | Starter] = [self._shelf(space)]
        if space is None:
            holders.append(self._starter)
            for table in await self._store.tables(_handbook_table("")):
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
        ids = shelf.ids_from(source)
        if not ids:
            where = "general norm" if space is None else f"norm in the space {space!r}"
            raise NotFoundError(f"No {where} has the source {source!r}.", param="source")
        return sum([await shelf.remove(ids[i : i + BATCH]) for i in range(0, len(ids), BATCH)])

    async def erase_space(self, space: str) -> None:
        """Remove all of a space's norms."""
        await self._store.drop(_handbook_table(space))
        self._handbooks.pop(space, None)

    async def _has_handbook(self, space: str) -> bool:
        return bool(await self._store.latest(_handbook_table(space), None, 1))

    async def _matches(
        self, query: str, space: str | None, context: Mapping[str, str], background: str, k: int = 0
    ) -> list[Match]:
        query = _abridged(query)
        if not query.strip():
            return []
        shelves = [self._general] if space is None else [self._shelf(space), self._general]
        refreshed = asyncio.gather(self._starter.refresh(), *(s.refresh() for s in shelves))
        [vector], _ = await asyncio.gather(self._embedder.embed([query]), refreshed)
        if space is not None and not shelves[0]:
            self._handbooks.pop(space, None)

        @cache
        def applies(culture: str | None) -> bool:
            declared = context.get("culture", "")
            return not culture or culture_applies(culture, declared, f"{query}\n{background}")

        def admitted(near: Iterable[tuple[Norm, float]]) -> list[tuple[Norm, float]]:
            return [*islice((n for n in near if applies(n[0].culture)), max(k, _CANDIDATES))]

        pack = starter_norms(_language_of(query))
        near = admitted((pack[id], c) for id, c in self._starter.nearest(vector, _LEAST_COSINE))
        for shelf in shelves:
            near += admitted((shelf.norm(id), c) for id, c in shelf.nearest(vector, _LEAST_COSINE))
        matches = [m for m in scored(query, context, near) if m.score >= self._threshold]
        on_topic = self._starter.errand_cosine(vector) + _OVER_ERRANDS
        if not any(match.score >= on_topic for match in matches):
            return []
        return await self._reranker(query, matches) if self._reranker else matches

    def _shelf(self, space: str | None) -> Shelf:
        if space is None:
            return self._general
        shelf = self._handbooks.pop(space, None)
        if shelf is None:
            shelf = Shelf(self._store, _handbook_table(space), self._embedder)
        self._handbooks[space] = shelf
        if len(self._handbooks) > _HANDBOOKS_IN_MEMORY:
            del self._handbooks[next(iter(self._handbooks))]
        return shelf


def _best(matches: Iterable[Match], k: int) -> list[Match]:
    def claim(match: Match) -> tuple[bool, float]:
        return match.scope == "space", match.score - _STARTER_HANDICAP * (match.scope == "starter")

    chosen = heapq.nlargest(k, matches, key=claim)
    return sorted(chosen, key=lambda match: (match.scope != "space", -match.score))


def _abridged(query: str) -> str:
    """A long message sets the scene at its start and asks at its end, which must not be cut off."""
    half = _QUERY_LENGTH[_language_of(query)] // 2
    if len(query) > 2 * half:
        query = f"{query[-half:]} {query[:half]}"
    return query.encode(errors="replace").decode()


def _language_of(query: str) -> Language:
    return "zh" if script_of(query) == "chinese" else "en"


def _handbook_table(space: str) -> str:
    return path("norms", "space", space)
