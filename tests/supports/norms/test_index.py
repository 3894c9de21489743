import numpy as np

from actio.models.embedder import unit
from actio.supports.norms.index import Index


def filled(count, width=100):
    vectors = unit(np.random.default_rng(0).standard_normal((count, width), np.float32))
    index = Index(width)
    index.add([str(n) for n in range(count)], vectors)
    return index, vectors


def test_a_small_index_agrees_with_a_plain_scan():
    index, vectors = filled(500)
    cosines = vectors @ vectors[7]
    found = dict(index.nearest(vectors[7], 0.2))
    assert found.keys() == {str(n) for n in np.flatnonzero(cosines >= 0.2)}
    np.testing.assert_allclose(
        [*found.values()], sorted(cosines)[: -len(found) - 1 : -1], atol=1e-3
    )


def test_a_large_index_finds_a_near_vector():
    index, vectors = filled(20_000)
    for n in range(0, 20_000, 1000):
        assert index.nearest(unit(vectors[n] + vectors[n + 1] * 0.8), 0.3)[0][0] == str(n)


def test_ids_stay_right_through_removals():
    index, vectors = filled(3000)
    for start in range(0, 2900, 100):
        index.remove([str(n) for n in range(start, start + 100)] + ["unknown"])
        assert index.nearest(vectors[start], 0.9) == []
        assert index.nearest(vectors[2950], 0.9)[0][0] == "2950"
    index.add(["0"], vectors[:1])
    assert index.nearest(vectors[0], 0.9)[0][0] == "0"
