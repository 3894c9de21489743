import pytest

from actio.errors import InvalidRequestError
from actio.lab.training.options import Options
from actio.settings import from_flags


def options(**flags):
    return from_flags(Options, {"model": "m", **flags})


def test_steps_are_for_every_stage_or_for_each():
    assert [options(steps="7").steps_of(s) for s in ("sft", "distill", "rl")] == [7, 7, 7]
    each = options(stages="SFT, rl", steps="7,3")
    assert [each.steps_of(stage) for stage in each.stages] == [7, 3]


@pytest.mark.parametrize(
    ("flags", "items"),
    [({"steps": "2"}, 24), ({"steps": "30"}, 90), ({}, 300), ({"limit": 0}, 0)],
)
def test_a_longer_run_is_scored_on_more(flags, items):
    assert options(**flags).scored_items == items


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"stages": "sft,dpo"}, "stages: 'dpo' is not one of sft, distill, rl"),
        ({"stages": "rl,sft"}, "stages: name each at most once, in the order sft,distill,rl"),
        ({"stages": "sft,sft"}, "stages: name each at most once"),
        ({"stages": ""}, "stages: name each at most once"),
        ({"steps": "0"}, r"steps\[0\]: .* greater than 0"),
        ({"steps": "many"}, r"steps\[0\]: must be a whole number"),
        ({"steps": "1,2"}, "steps: give one number, or one for each of sft, distill, rl"),
        ({"steps": ""}, "steps: give one number"),
        ({"batch_size": 6}, "batch_size: .* multiple of 4"),
        ({"learning_rate": float("nan")}, "learning_rate"),
        ({"stages": "sft", "teacher": "t"}, "teacher: only the distill stage"),
        ({"stages": "sft", "judge_model": "j"}, "judge: only the rl stage"),
    ],
)
def test_a_bad_flag_is_named(flags, message):
    with pytest.raises(InvalidRequestError, match=message):
        options(**flags)
