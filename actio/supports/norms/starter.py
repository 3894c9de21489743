"""The starter pack: model-written norms that ship with Actio, in English and Chinese."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from actio.files import read_table
from actio.models.embedder import Embedder, Vectors, unit
from actio.store import Mirror, Row, Store, path
from actio.store.shared_task import SharedTask
from actio.supports.norms.asking import BUCKETS, asks_for_a_rule, fit
from actio.supports.norms.index import Index
from actio.supports.norms.norm import Norm

Language = Literal["en", "zh"]

PACK = Path(__file__).with_name("pack")
SOURCE = "Actio starter pack (model-written)"


@cache
def starter_norms(language: Language) -> dict[str, Norm]:
    """Each file of the pack is a setting. A norm has one id in both languages."""
    norms = [
        Norm(
            id=f"starter.{file.stem}.{row['key']}",
            scope="starter",
            text=row[language],
            exceptions=row[f"{language}_exceptions"],
            setting=None if file.stem in ("conversation", "culture") else file.stem,
            role=row["role"],
            relationship=row["relationship"],
            power=row["power"],
            culture=row["culture"],
            source=SOURCE,
        )
        for file in sorted(PACK.glob("*.csv"))
        for row in read_table(file, "|")
    ]
    return {norm.id: norm for norm in norms}


@cache
def examples(name: Literal["errands", "small_talk", "rule_questions"]) -> list[str]:
    """Model-written requests. Errands and small talk have no social side, and need no rule."""
    return (PACK / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def pack_digest(embedder: Embedder) -> str:
    """Names the pack's vectors: it changes with any of its texts, and with the embedder."""
    texts = [embedder.name, *_texts("en"), *_texts("zh"), *_ordinary(), *examples("rule_questions")]
    return hashlib.blake2b("\n".join(texts).encode(), digest_size=8).hexdigest()


async def embed_pack(embedder: Embedder, more_ordinary: Sequence[str] = ()) -> bytes:
    """The norms' vectors, the errands', and the weights for `asking`, in float16."""
    # The mean of a norm's two wordings is found more often, in either language, than one alone.
    norms = unit(await embedder.embed(_texts("en")) + await embedder.embed(_texts("zh")))
    weights = await fit(embedder, examples("rule_questions"), [*_ordinary(), *more_ordinary])
    parts = [norms, await embedder.embed(examples("errands")), weights]
    return np.concatenate(parts, axis=None).astype("<f2").tobytes()


def _ordinary() -> list[str]:
    return [*examples("errands"), *examples("small_talk")]


def _texts(language: Language) -> list[str]:
    return [norm.text for norm in starter_norms(language).values()]


class _Loaded(NamedTuple):
    norms: Index
    errands: Vectors
    asking: Vectors


class Starter(Mirror):
    """The pack, less the norms that were removed. Only their ids are in the mirrored table."""

    def __init__(self, store: Store, embedder: Embedder, *, enabled: bool) -> None:
        self._embedder = embedder
        self._enabled = enabled
        self._loaded: _Loaded | None = None
        self._loading = SharedTask(self._load)
        super().__init__(store, path("norms", "removed-starters"))

    def reset(self) -> None:
        self._removed: set[str] = set()

    def apply(self, rows: list[Row]) -> None:
        self._removed.update(row.key for row in rows)

    def __contains__(self, id: str) -> bool:
        return self._enabled and id in starter_norms("en") and id not in self._removed

    def ids(self) -> Iterator[str]:
        return (id for id in starter_norms("en") if id in self)

    async def refresh(self) -> None:
        """Catch up and load the vectors. The methods that take a vector need it to have run."""
        if self._loaded is None:
            await self._loading()
        if self._enabled:
            await self.catch_up()

    def nearest(self, vector: Vectors, least: float) -> Iterator[tuple[str, float]]:
        assert self._loaded is not None
        return (near for near in self._loaded.norms.nearest(vector, least) if near[0] in self)

    def errand_cosine(self, vector: Vectors) -> float:
        assert self._loaded is not None
        return float(np.einsum("nd,d->n", self._loaded.errands, vector).max())

    def asks_for_a_rule(self, text: str, vector: Vectors) -> float:
        assert self._loaded is not None
        return asks_for_a_rule(text, vector, self._loaded.asking)

    async def remove(self, ids: Sequence[str]) -> int:
        """Hide norms for good, also from later releases, and return how many there were."""

        def decide() -> tuple[dict[str, bytes], int]:
            rows = {id: b"removed" for id in ids if id in self}
            return rows, len(rows)

        return await self.transact(decide)

    async def _load(self) -> None:
        ids = [*starter_norms("en")]
        packed = np.frombuffer(await self._vectors(), "<f2").astype(np.float32)
        rows = packed[:-BUCKETS].reshape(len(ids) + len(examples("errands")) + 1, -1)
        index = Index(width := rows.shape[1])
        index.add(ids, rows[: len(ids)])
        self._loaded = _Loaded(index, rows[len(ids) : -1], packed[-BUCKETS - width :])

    async def _vectors(self) -> bytes:
        """The default embedder's vectors ship with the pack. Another's are computed once."""
        digest = pack_digest(self._embedder)
        if (shipped := PACK / f"{digest}.f16").is_file():
            return shipped.read_bytes()
        table = path("norms", "starter-vectors")
        [stored] = await self.store.get(table, [digest])
        if stored is None:
            stored = await embed_pack(self._embedder)
            await self.store.write(table, {digest: stored})
        return stored
