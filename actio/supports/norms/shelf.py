"""The norms of one table in the store, and the index over them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, dropwhile, islice

import numpy as np
import orjson

from actio.errors import ConflictError
from actio.models.embedder import Embedder, Vectors
from actio.store import Mirror, Row, Store
from actio.store.shared_task import SharedTask
from actio.supports.norms.index import Index
from actio.supports.norms.norm import Norm

BATCH = 1000

Progress = Callable[[int], None]
"""It is told how many more norms are stored."""


class Shelf(Mirror):
    """A row is three lines: the norm as JSON, the embedder's name, and its vectors in float16."""

    def __init__(self, store: Store, table: str, embedder: Embedder) -> None:
        self._embedder = embedder
        self._name = orjson.dumps(embedder.name)
        self._rebuilding = SharedTask(self._rebuild)
        super().__init__(store, table)

    def reset(self) -> None:
        # JSON, not objects: the garbage collector would otherwise walk every norm.
        self._norms: dict[str, bytes] = {}
        self._index: Index | None = None
        # In the table's order, which embedding them again must keep.
        self._foreign: dict[str, None] = {}

    def apply(self, rows: list[Row]) -> None:
        self._forget([row.key for row in rows if not row.value])
        fresh: dict[str, bytes] = {}
        for _, id, value in rows:
            if not value:
                continue
            self._norms[id], name, vector = value.split(b"\n", 2)
            # A vector in hand stays, or two processes with two embedders would undo each other.
            if self._index is not None and id in self._index:
                continue
            if name == self._name:
                fresh[id] = vector
                self._foreign.pop(id, None)
            else:
                self._foreign[id] = None
        if fresh:
            ids = [
                id for id in fresh for _ in range(orjson.loads(self._norms[id]).get("facets", 1))
            ]
            vectors = np.frombuffer(b"".join(fresh.values()), "<f2").reshape(len(ids), -1)
            self._index = self._index or Index(vectors.shape[1])
            self._index.add(ids, vectors.astype(np.float32))

    def __len__(self) -> int:
        return len(self._norms)

    def __contains__(self, id: str) -> bool:
        return id in self._norms

    def ids(self) -> Iterator[str]:
        return iter(self._norms)

    def norm(self, id: str) -> Norm:
        return Norm.model_validate_json(self._norms[id])

    def before(self, id: str) -> Iterator[Norm]:
        """The norms that were added before one, nearest first."""
        return map(self.norm, islice(dropwhile(id.__ne__, reversed(self._norms)), 1, None))

    def ids_from(self, source: str) -> list[str]:
        # A quote inside a JSON string is escaped, so only the field itself can match.
        field = b'"source":' + orjson.dumps(source)
        return [id for id, norm in self._norms.items() if field in norm]

    def handbooks(self) -> dict[str, list[str]]:
        """The ids of each handbook's norms."""
        found: dict[str, list[str]] = {}
        for id, fields in zip(self._norms, map(orjson.loads, self._norms.values()), strict=True):
            if name := fields.get("handbook") or fields.get("source"):
                found.setdefault(name, []).append(id)
        return found

    def nearest(self, vector: Vectors, least: float) -> list[tuple[str, float]]:
        return self._index.nearest(vector, least) if self._index else []

    async def refresh(self) -> None:
        """Catch up, and embed again whatever another embedder stored."""
        await self.catch_up()
        if self._foreign:
            await self._rebuilding()

    async def add(
        self, norms: Sequence[Norm], handbook: str | None, tell: Progress
    ) -> Counter[str]:
        """Store norms, a batch at a time, and count those that are `new` and `removed`.

        A handbook's other norms go in the write that brings the last batch: a failure loses none.
        """
        counts, kept = Counter[str](), {norm.id for norm in norms}

        def decide(rows: dict[str, bytes], replaces: bool) -> tuple[dict[str, bytes], Counter[str]]:
            if replaces and not all(id in rows or id in self for id in kept):
                raise ConflictError(f"{handbook} was changed meanwhile. Send it again.")
            held = self.handbooks().get(handbook or "", []) if replaces else []
            gone = {id: b"" for id in held if id not in kept}
            return gone | rows, Counter(new=sum(id not in self for id in rows), removed=len(gone))

        for start in range(0, len(norms), BATCH):
            await self.catch_up()
            batch, is_last = norms[start : start + BATCH], start + BATCH >= len(norms)
            rows = await self._rows([n for n in batch if self._norms.get(n.id) != _json(n)])
            counts += await self.transact(partial(decide, rows, is_last and bool(handbook)))
            tell(len(batch))
        return counts

    async def remove(self, ids: Sequence[str]) -> int:
        """Delete norms, a batch at a time, and return how many there were."""

        def decide(start: int) -> tuple[dict[str, bytes], int]:
            rows = {id: b"" for id in ids[start : start + BATCH] if id in self}
            return rows, len(rows)

        return sum([await self.transact(partial(decide, i)) for i in range(0, len(ids), BATCH)])

    async def _rows(self, norms: Sequence[Norm]) -> dict[str, bytes]:
        if not norms:
            return {}
        facets = [norm.facets for norm in norms]
        vectors = await self._embedder.embed([*chain.from_iterable(facets)])
        shares = np.split(vectors.astype("<f2"), [*accumulate(map(len, facets[:-1]))])
        return {
            norm.id: b"\n".join([_json(norm), self._name, share.tobytes()])
            for norm, share in zip(norms, shares, strict=True)
        }

    async def _rebuild(self) -> None:
        def unchanged(
            read: dict[str, bytes], rows: dict[str, bytes]
        ) -> tuple[dict[str, bytes], None]:
            held = (id for id in rows if id in self._foreign)
            return {id: rows[id] for id in held if read[id] == self._norms[id]}, None

        while self._foreign:
            read = {id: self._norms[id] for id in islice(self._foreign, BATCH)}
            rows = await self._rows([*map(self.norm, read)])
            await self.transact(partial(unchanged, read, rows))

    def _forget(self, ids: list[str]) -> None:
        for id in ids:
            self._norms.pop(id, None)
            self._foreign.pop(id, None)
        if self._index is not None:
            self._index.remove(ids)


def _json(norm: Norm) -> bytes:
    gist = {} if norm.gist is None else {"gist": norm.gist}
    return orjson.dumps(norm.model_dump(exclude_none=True) | gist | {"facets": len(norm.facets)})
