"""Which scene a request reads like, whatever its words."""

import asyncio
from pathlib import Path
from typing import Self

import numpy as np

from actio.models.classifier import Classifier
from actio.models.embedder import Embedder
from actio.models.fitted import Arrays, Fitted
from actio.text import abridge

NO_SCENE = "none"
Odds = dict[str, float]
"""The log of each built-in scene's chance, and of `NO_SCENE`'s."""

_LONGEST = 900
_EXAMPLES = Path(__file__).with_name("examples.tsv")


class Meaning:
    def __init__(self, embedder: Embedder, arrays: Arrays) -> None:
        self._embedder = embedder
        self._classifier = Classifier.named("scenes", arrays)
        self._scenes = sorted({scene for scene, _ in _examples()})

    @classmethod
    async def load(cls, embedder: Embedder) -> Self:
        return cls(embedder, await FITTED.load_or_fit(embedder))

    async def odds(self, request: str) -> Odds:
        texts = [abridge(request, _LONGEST)]
        [chances] = self._classifier(texts, await self._embedder.embed(texts))
        return dict(zip(self._scenes, np.log(chances).tolist(), strict=True))


def _examples() -> list[list[str]]:
    lines = _EXAMPLES.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


async def _fit(embedder: Embedder) -> Arrays:
    scenes, texts = zip(*_examples(), strict=True)
    labels = np.unique(scenes, return_inverse=True)[1].tolist()
    vectors = await embedder.embed(texts)
    fitted = await asyncio.to_thread(Classifier.fit, texts, vectors, labels, gently=True)
    return fitted.arrays("scenes")


FITTED = Fitted(Path(__file__).with_name("scenes.npz"), [_EXAMPLES], _fit)
