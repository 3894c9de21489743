"""The nearest of many vectors, through FAISS."""

import numpy as np

from actio.models.embedder import Vectors

_SHORTLIST = 1024


class Index:
    """Scans one sign bit a dimension for a shortlist, then scores the shortlist in full.

    It needs no training and no graph, so it takes additions one at a time and rebuilds as fast as
    the store can be read. Only the event loop's thread calls it: no write can overlap a search.
    """

    def __init__(self, width: int) -> None:
        import faiss

        # Beside torch, a second OpenMP pool crashes on macOS.
        faiss.omp_set_num_threads(1)
        self._signs = faiss.IndexBinaryFlat(-(-width // 8) * 8)
        self._vectors = faiss.IndexScalarQuantizer(width, faiss.ScalarQuantizer.QT_fp16)
        self._ids: list[str | None] = []
        self._places: dict[str, int] = {}

    def __contains__(self, id: str) -> bool:
        return id in self._places

    def add(self, ids: list[str], vectors: Vectors) -> None:
        """Add ids that the index does not hold."""
        self._signs.add(np.packbits(vectors > 0, axis=1))
        self._vectors.add(vectors)
        self._places.update((id, place) for place, id in enumerate(ids, len(self._ids)))
        self._ids += ids

    def remove(self, ids: list[str]) -> None:
        for id in ids:
            if id in self._places:
                self._ids[self._places.pop(id)] = None
        # Removed vectors take places on the shortlist, so they may not pile up.
        if len(self._ids) - len(self._places) > _SHORTLIST // 4:
            import faiss

            gone = faiss.IDSelectorBatch(np.flatnonzero([id is None for id in self._ids]))
            self._signs.remove_ids(gone)
            self._vectors.remove_ids(gone)
            kept = [id for id in self._ids if id is not None]
            self._ids = [*kept]
            self._places = {id: place for place, id in enumerate(kept)}

    def nearest(self, vector: Vectors, least: float) -> list[tuple[str, float]]:
        """Ids whose cosine with a vector is at least `least`, with that cosine, best first."""
        if not self._places:
            return []
        size = min(_SHORTLIST, len(self._ids))
        _, [places] = self._signs.search(np.packbits(vector > 0)[None], size)
        # Not `@`: BLAS would wake its threads for this.
        cosines = np.einsum("nd,d->n", self._vectors.reconstruct_batch(places), vector)
        order = np.argsort(-cosines)[: np.count_nonzero(cosines >= least)]
        found = zip(places[order].tolist(), cosines[order].tolist(), strict=True)
        return [(id, cosine) for place, cosine in found if (id := self._ids[place]) is not None]
