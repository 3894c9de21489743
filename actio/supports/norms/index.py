"""The nearest of many vectors."""

import numpy as np

from actio.models.embedder import Vectors

_SHORTLIST = 1024


class Index:
    """Scores a few vectors in full. Of many, FAISS first picks a shortlist by their signs.

    It needs no training and no graph, so it takes additions one at a time and rebuilds as fast as
    the store can be read. Only the event loop's thread calls it: no write can overlap a search.
    """

    def __init__(self, width: int) -> None:
        self._vectors = np.zeros((0, width), np.float32)
        self._signs = np.packbits(self._vectors > 0, axis=1)
        self._ids: list[str] = []
        self._held: set[str] = set()

    def __contains__(self, id: str) -> bool:
        return id in self._held

    def add(self, ids: list[str], vectors: Vectors) -> None:
        """Add ids that the index does not hold. One may come with several vectors."""
        start, end = len(self._ids), len(self._ids) + len(ids)
        if end > len(self._vectors):
            # Halves take less room, and whole floats are quicker to scan.
            kind = np.float16 if end > _SHORTLIST else np.float32
            room = ((0, end + end // 4 - start), (0, 0))
            self._vectors = np.pad(self._vectors[:start].astype(kind, copy=False), room)
            self._signs = np.pad(self._signs[:start], room)
        self._vectors[start:end], self._signs[start:end] = vectors, np.packbits(vectors > 0, axis=1)
        self._held.update(ids)
        self._ids += ids

    def remove(self, ids: list[str]) -> None:
        if gone := self._held.intersection(ids):
            kept = [place for place, id in enumerate(self._ids) if id not in gone]
            self._vectors, self._signs = self._vectors[kept], self._signs[kept]
            self._ids = [self._ids[place] for place in kept]
            self._held -= gone

    def nearest(self, vector: Vectors, least: float) -> list[tuple[str, float]]:
        """Ids whose cosine with a vector is at least `least`, with that cosine, best first."""
        places = np.arange(len(self._ids))
        if len(places) > _SHORTLIST:
            import faiss

            # Beside torch, a second OpenMP pool crashes on macOS.
            faiss.omp_set_num_threads(1)
            signs = np.packbits(vector > 0)[None]
            _, [places] = faiss.knn_hamming(signs, self._signs[: len(places)], _SHORTLIST)
        # Not `@`: BLAS would wake its threads for this.
        cosines = np.einsum("nd,d->n", self._vectors[places].astype("f", copy=False), vector)
        order = np.argsort(-cosines)[: np.count_nonzero(cosines >= least)]
        best: dict[str, float] = {}
        for place, cosine in zip(places[order].tolist(), cosines[order].tolist(), strict=True):
            best.setdefault(self._ids[place], cosine)
        return [*best.items()]
