"""The statistics, on planted data. benchmarks/synchrony_planted.py runs more trials."""

import json

import numpy as np
import pytest

from actio import ActioError, lab
from actio.lab.subspaces.analysis import Analysis
from actio.lab.subspaces.nulls import offsets_for, rolled
from benchmarks.synchrony_planted import dialogues, recordings


@pytest.fixture
def dice():
    return np.random.default_rng(0)


@pytest.mark.parametrize("rows", [128, 131])
def test_the_fft_gives_each_roll(dice, rows):
    x, y = dice.normal(size=(rows, 3)), dice.normal(size=(rows, 2))
    offsets = offsets_for(rows, 2000, dice)

    plain = [x.T @ np.roll(y, offset, 0) / (rows - 1) for offset in offsets]

    np.testing.assert_allclose(rolled(x, y, offsets), plain, atol=1e-6)
    assert sorted(offsets) == list(range(30, rows - 29))


def test_the_figures_are_those_of_a_plain_svd(dice):
    a, b = recordings(dice, shared=2, memory=0.5)
    b = b[:, :9] * 1000 + 5
    x, y = ((side - side.mean(0)) / side.std(0, ddof=1) for side in (a, b))
    left, covariances, right = np.linalg.svd(x.T @ y / 999)

    found = lab.subspace(a, b, draws=200)

    assert [rank.covariance for rank in found.spectrum] == pytest.approx(covariances)
    pairs = [np.corrcoef(x @ left[:, k], y @ right[k])[0, 1] for k in range(2)]
    assert found.correlations == pytest.approx(pairs)
    assert found.shared_variance.a == pytest.approx((x @ left[:, :2]).var(0, ddof=1).sum() / 12)
    assert found.unique_variance.b == pytest.approx((y @ right[2:].T).var(0, ddof=1).sum() / 9)
    assert found.spectrum[0].held_out_correlation == pytest.approx(pairs[0], abs=0.03)
    assert abs(found.spectrum[2].held_out_correlation) < 0.12
    assert found.folder is None


@pytest.mark.parametrize(
    ("shared", "rows", "columns"), [(1, 1000, 12), (5, 1000, 20), (3, 120, 300)]
)
def test_the_planted_dimensions_are_counted(dice, shared, rows, columns):
    a, b = recordings(dice, shared, memory=0.5, rows=rows, columns=columns)

    assert lab.subspace(a, b, draws=200).shared_dimensions == shared


def test_the_best_of_the_noise_is_not_counted_after_weak_dimensions(dice):
    results = [lab.subspace(*recordings(dice, 3, 0.2, memory=0), draws=100) for _ in range(20)]

    assert sum(found.shared_dimensions == 3 for found in results) >= 18
    assert sum(found.rankwise_dimensions > 3 for found in results) >= 5


@pytest.mark.parametrize("memory", [0.9, 1])
def test_unrelated_signals_seldom_share_anything(dice, memory):
    pairs = (recordings(dice, memory=memory, rows=600, columns=5) for _ in range(80))
    results = [lab.subspace(a, b, draws=100) for a, b in pairs]

    assert sum(found.shared_dimensions > 0 for found in results) <= 6
    assert memory < 1 or "drift" in results[0].remarks[0]


def test_a_recording_shares_all_with_itself(dice):
    a = dice.normal(size=(400, 3))

    found = lab.subspace(a, np.hstack([a, a]), draws=100)

    assert found.correlations == pytest.approx([1, 1, 1])
    assert found.unique_variance.a == pytest.approx(0)


def test_a_topic_is_not_shared_but_a_message_is(dice):
    def counted(shared):
        analysis = Analysis.of_dialogues(dialogues(dice, shared), "ab", (1, 2))
        return analysis.run(None, 100, 0).result.shared_dimensions

    assert sum(counted(0) > 0 for _ in range(20)) <= 2
    assert counted(3) == 3


@pytest.mark.parametrize(
    ("shapes", "options", "cause"),
    [
        ([(300, 4), (299, 4)], {}, "a has 300 rows and b has 299. They need the same number"),
        ([(50, 4), (50, 4)], {}, "have 50, and need at least 100"),
        ([(8, 300), (9, 300)], {}, "transpose"),
        ([(300, 4), (300, 4)], {"draws": 5}, "draws: must be at least 40"),
        ([(300, 4), (300, 4)], {"layer": 1}, "with a run"),
        ([(300, 4)], {}, "two recordings, or one run"),
    ],
)
def test_a_message_says_what_is_needed(dice, shapes, options, cause):
    with pytest.raises(ActioError, match=cause):
        lab.subspace(*(dice.normal(size=shape) for shape in shapes), **options)


def test_files_leave_a_run_in_the_data_folder(dice, tmp_path):
    a, b = recordings(dice, shared=2)
    np.save(tmp_path / "a.npy", a)
    np.savetxt(tmp_path / "b.csv", np.c_[np.arange(1000), b], delimiter=",")

    found = lab.subspace(tmp_path / "a.npy", tmp_path / "b.csv", draws=100, data=tmp_path)

    assert found.folder.parent == tmp_path / "lab"
    assert json.loads((found.folder / "subspace.json").read_text())["shared_dimensions"] == 2
    assert (found.folder / "subspace.png").read_bytes().startswith(b"\x89PNG")
    loadings = np.load(found.folder / "loadings.npz")
    assert loadings["b"].shape == (12, 2)
    assert loadings["b_columns"].tolist() == list(range(1, 13))
