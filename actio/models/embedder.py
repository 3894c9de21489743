"""Sentence embeddings, computed off the event loop.

The default model is the quickest good one for English, and reads nothing else. Texts in other
languages go to a multilingual model, and a fixed linear map, the bridge, carries its vectors into
the English model's space. So a Chinese question finds an English sentence, and the reverse.
"""

import asyncio
import logging
import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from actio.errors import UnavailableError
from actio.models.batcher import Batcher
from actio.models.encoder import ENGLISH, MULTILINGUAL, fetch_encoder, load_encoder
from actio.models.language import latin_language
from actio.text import script_of

Vectors = NDArray[np.float32]

BRIDGE = Path(__file__).with_name("bridge.npy")

# More than a model reads, and little enough that tokenizing it costs nothing.
_CHARACTERS = 2000
_SORTED_AT_ONCE = 256

_log = logging.getLogger(__name__)


class Embedder:
    """Any model but the default is used alone, for every language."""

    def __init__(self, model: str) -> None:
        self.model = model
        self._only_english = False
        self._english = self._other = Batcher(_Encoder(model))
        if model == ENGLISH:
            # A thread of its own, so that English does not wait while this model loads.
            self._other = Batcher(_Encoder(MULTILINGUAL, BRIDGE))

    @cached_property
    def name(self) -> str:
        """Identifies the vector space. Vectors stored under another name must not be mixed in."""
        if self._other is self._english:
            return self.model
        return f"{self.model}+{MULTILINGUAL}@{zlib.crc32(BRIDGE.read_bytes()):08x}"

    def download(self) -> None:
        """Fetch every model that may be needed, with progress on stderr. It blocks."""
        fetch_encoder(self.model)
        if self._other is not self._english:
            fetch_encoder(MULTILINGUAL)

    async def start(self) -> None:
        """Load the models, downloading them if need be. Without this, each loads on first use."""
        language = asyncio.to_thread(latin_language, "ready")
        await asyncio.gather(self._english(["ready"]), self._start_other(), language)

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text. Raises `UnavailableError` if a model cannot be loaded."""
        if not texts:
            return (await self.embed([""]))[:0]
        starts = range(0, len(texts), _SORTED_AT_ONCE)
        return np.concatenate([await self._embed(texts[i : i + _SORTED_AT_ONCE]) for i in starts])

    def close(self) -> None:
        self._english.close()
        self._other.close()

    async def _start_other(self) -> None:
        try:
            await self._other(["ready"])
        except UnavailableError as error:
            if self._other is self._english:
                raise
            self._only_english = True
            _log.warning("Only English can be searched by meaning. %s", error.message)

    async def _embed(self, texts: Sequence[str]) -> Vectors:
        # A tokenizer refuses half a surrogate pair, and would fail the whole shared batch.
        clean = [text[:_CHARACTERS].encode(errors="replace").decode() for text in texts]
        shares: dict[Batcher[Vectors], list[str]] = {}
        for text in clean:
            shares.setdefault(self._batcher_for(text), []).append(text)
        results = await asyncio.gather(*(batcher(share) for batcher, share in shares.items()))
        vectors: dict[str, Vectors] = {}
        for share, result in zip(shares.values(), results, strict=True):
            vectors.update(zip(share, result, strict=True))
        return np.stack([vectors[text] for text in clean])

    def _batcher_for(self, text: str) -> Batcher[Vectors]:
        if self._other is self._english or script_of(text) != "latin":
            return self._other
        is_english = self._only_english or self._english.knows(text) or latin_language(text) == "en"
        return self._english if is_english else self._other


class _Encoder:
    def __init__(self, model: str, bridge: Path | None = None) -> None:
        self._name = model
        self._bridge = np.load(bridge).astype(np.float32) if bridge else None
        self._model: Any = None

    def __call__(self, texts: list[str]) -> list[Vectors]:
        if self._model is None:
            self._model = load_encoder(self._name, "SentenceTransformer")
        encoded = self._model.encode(texts, batch_size=len(texts), show_progress_bar=False)
        vectors = np.asarray(encoded, dtype=np.float32)
        if self._bridge is not None:
            vectors = np.einsum("nd,de->ne", vectors, self._bridge)
        return list(unit(vectors))


def unit(vectors: Vectors) -> Vectors:
    """Each row at length 1, or 0 if it was."""
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32, copy=False)
