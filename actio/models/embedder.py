"""Sentence embeddings, computed off the event loop."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, model: str) -> None:
        self.model = model
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="embedder")
        self._encoder: Any = None

    @property
    def name(self) -> str:
        """Identifies the vector space. Vectors stored under another name must not be mixed in."""
        return self.model

    async def start(self) -> None:
        """Load the model, downloading it if need be."""
        await self.embed(["ready"])

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text."""
        return await asyncio.wrap_future(self._thread.submit(self._encode, list(texts)))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _encode(self, texts: list[str]) -> Vectors:
        if self._encoder is None:
            from sentence_transformers import SentenceTransformer

            self._encoder = SentenceTransformer(self.model, device="cpu")
        vectors = self._encoder.encode(texts, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)
