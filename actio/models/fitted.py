"""Weights fitted on examples that ship. The default embedder's ship too; another's are cached."""

import asyncio
import uuid
import zlib
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from actio.models.embedder import Embedder, Vectors
from actio.models.encoder import ENGLISH

Arrays = dict[str, Vectors]


@dataclass(frozen=True, slots=True)
class Fitted:
    shipped: Path
    examples: Sequence[Path]
    fit: Callable[[Embedder], Coroutine[None, None, Arrays]]

    async def load_or_fit(self, embedder: Embedder) -> Arrays:
        stamp = self.stamp(embedder)
        name = f"{self.shipped.stem}-{zlib.crc32(stamp.encode()):08x}.npz"
        for file in (self.shipped, cached := user_cache_path("actio") / name):
            if arrays := await asyncio.to_thread(load, file, stamp):
                return arrays
        arrays = await self.fit(embedder)
        with suppress(OSError):
            await asyncio.to_thread(_save, arrays, cached, stamp)
        return arrays

    def ship(self) -> None:
        default = Embedder(ENGLISH)
        _save(asyncio.run(self.fit(default)), self.shipped, self.stamp(default))

    def stamp(self, embedder: Embedder) -> str:
        text = "".join(file.read_text("utf-8") for file in self.examples)
        return f"{embedder.name} {zlib.crc32(text.encode())}"


def load(file: Path, stamp: str) -> Arrays | None:
    """None if there are none, or they are of other examples or another embedder."""
    if not file.exists():
        return None
    with np.load(file) as stored:
        if stored["stamp"] != stamp:
            return None
        return {name: stored[name].astype(np.float32) for name in stored if name != "stamp"}


def _save(arrays: Arrays, file: Path, stamp: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be loading it.
    draft = file.with_stem(uuid.uuid4().hex)
    halved = {name: array.astype("<f2") for name, array in arrays.items()}
    np.savez_compressed(draft, allow_pickle=False, stamp=stamp, **halved)
    draft.replace(file)
