"""Vectors in 8 bits, against exact ones."""

import numpy as np
import pytest

from actio.memory.passage_vectors import PassageVectors
from actio.models.embedder import unit


@pytest.mark.parametrize("share_wanted", [0.05, 1])
def test_each_line_scores_as_its_best_passage(share_wanted):
    chance, held = np.random.default_rng(0), PassageVectors()
    lines = {at: unit(chance.normal(size=(at % 3 + 1, 384))) for at in range(1, 200)}
    for at, vectors in lines.items():
        held.put(at, unit(chance.normal(size=(2, 384))))
        held.put(at, vectors)
    directions = np.vstack([lines[5][2], lines[9][0]]).astype(np.float32)
    wanted = [5, 9, *(at for at in lines if chance.random() < share_wanted)]

    scores = held.along(directions, 200, np.isin(np.arange(200), wanted))

    exact = np.array([(directions @ lines[at].T).max(axis=1) for at in wanted]).T
    assert scores[:, wanted] == pytest.approx(exact, abs=0.003)


def test_a_cleared_line_leaves_no_vector():
    held = PassageVectors()
    held.put(1, vectors := np.eye(2, 8, dtype=np.float32))
    held.clear(1)
    assert not held.along(vectors, 2, np.ones(2, bool)).any()
