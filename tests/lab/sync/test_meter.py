"""The controls, on planted dialogues."""

import numpy as np
import pytest

from actio.errors import InvalidRequestError
from actio.lab.estimate import Estimate
from actio.lab.sync.meter import Meter
from actio.lab.sync.pairing import CONTROLS
from actio.lab.sync.result import Measurement
from actio.lab.sync.study import correlation
from benchmarks.synchrony_planted import dialogues


@pytest.fixture
def dice():
    return np.random.default_rng(0)


def meter(planted, protocol="validated", rows=6500):
    return Meter("The run", planted, protocol, 0, rows)


def test_a_planted_message_beats_every_control_and_shows_in_the_map(dice):
    found = meter(dialogues(dice, shared=3)).measure("ab", CONTROLS)

    assert [(c.name, c.rows) for c in found.controls] == [
        ("bystander", 440),
        ("lag_3", 360),
        ("lag_5", 280),
        ("swapped", 440),
    ]
    assert all(control.advantage.low > 0 for control in found.controls)
    assert found.score.low < found.score.value < found.score.high
    assert found.controls[0].matched == found.score != found.controls[1].matched
    for way in found.directions:
        assert np.unravel_index(np.argmax(way.layer_map), (3, 3)) == (1, 2)


def test_a_topic_alone_scores_high_but_does_not_beat_a_swapped_partner(dice):
    results = [meter(dialogues(dice)).measure("ab", ["swapped"]) for _ in range(10)]

    assert min(found.score.low for found in results) > 0.2
    assert sum(found.controls[0].advantage.low > 0 for found in results) <= 1
    assert max(abs(found.controls[0].advantage.value) for found in results) < 0.02


def test_first_turns_that_are_easy_to_predict_do_not_beat_a_lag(dice):
    planted = dialogues(dice)
    for dialogue in planted:
        for moment in dialogue.moments[:3]:
            moment.prompts["speaker"].states += 10

    found = meter(planted).measure("ab", ["lag_3", "lag_5"])

    assert all(control.advantage.value < 0.03 for control in found.controls)


def test_the_papers_protocol_has_no_interval(dice):
    found = meter(dialogues(dice, shared=3), "paper").measure("ab", ["swapped"])

    assert found.score.low is None
    assert found.score.value > found.controls[0].score.value + 0.1


def test_rows_can_be_capped(dice):
    found = meter(dialogues(dice), rows=50).measure("ab", [])

    assert [way.rows for way in found.directions] == [50, 50]


def test_a_control_without_rows_says_what_it_needs(dice):
    once = meter(dialogues(dice, turns=5)[::2])

    assert [control.name for control in once.measure("ab", CONTROLS).controls][-1] == "lag_3"
    assert "lag_5 control needs more or longer dialogues" in once.remarks[0]
    assert "--repeats 2" in once.remarks[1]


@pytest.mark.parametrize("scenarios", [0, 4])
def test_too_few_scenarios_are_refused(dice, scenarios):
    with pytest.raises(
        InvalidRequestError, match=f"from {scenarios} scenarios.* at least 20 from 5"
    ):
        meter(dialogues(dice, scenarios=scenarios))


def test_the_correlation_is_pearsons():
    def pairs(scores, verdicts):
        return [
            Measurement.model_construct(score=Estimate(value=s), judge_score=Estimate(value=v))
            for s, v in zip(scores, verdicts, strict=True)
        ]

    found = correlation(pairs([1, 2, 3, 4, 5], [2, 1, 4, 3, 5]), "judge_score")

    assert (found.r.value, found.p) == pytest.approx((0.8, 0.1041), abs=1e-4)
    assert (found.r.low, found.r.high) == pytest.approx((-0.2797, 0.9862), abs=1e-3)
    assert correlation(pairs([1, 2, 3], [2, 2, 2]), "judge_score") is None
    assert correlation(pairs([1, 2], [1, 2]), "judge_score") is None
