"""An optional cross-encoder that reorders the best norms."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from actio.models.batcher import Batcher
from actio.models.encoder import load_encoder
from actio.supports.norms.norm import Match

_CANDIDATES = 10
_WEIGHT = 0.03


class Reranker:
    def __init__(self, model: str) -> None:
        self._name = model
        self._model: Any = None
        self._batcher = Batcher(self._predict)

    async def start(self) -> None:
        await self._batcher([json.dumps(["ready", "ready"])])

    async def __call__(self, query: str, matches: Sequence[Match]) -> list[Match]:
        """The matches, with the best scores moved by how far the model puts each from the mean."""
        ranked = sorted(matches, key=lambda match: -match.score)
        best, rest = ranked[:_CANDIDATES], ranked[_CANDIDATES:]
        if len(best) < 2:
            return ranked
        pairs = [json.dumps([query, match.searched], ensure_ascii=False) for match in best]
        logits = np.array(await self._batcher(pairs))
        shifts = _WEIGHT * (logits - logits.mean()) / max(logits.std(), 1e-6)
        return [
            match.model_copy(update={"score": round(match.score + shift, 4)})
            for match, shift in zip(best, shifts.tolist(), strict=True)
        ] + rest

    def _predict(self, pairs: list[str]) -> list[float]:
        if self._model is None:
            self._model = load_encoder(self._name, "CrossEncoder")
        logits = self._model.predict(
            [json.loads(pair) for pair in pairs], activation_fn=lambda x: x, show_progress_bar=False
        )
        return [float(logit) for logit in logits]
