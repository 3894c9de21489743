from collections import Counter
from dataclasses import replace
from itertools import groupby

import pytest

from actio.errors import InvalidRequestError
from actio.evaluation.item import Item, Question
from actio.evaluation.options import Options
from actio.evaluation.sample import Sample

ITEMS = [
    Item("set", f"{story}.{n}", f"Story {story}.", (Question(f"{n}?", "single", ("x", "y"), {0}),))
    for n in range(2)
    for story in range(200)
]


def test_no_story_is_in_both_splits():
    tuning = {item.story for item in Sample("tune", seed=1).draw(ITEMS)}
    reporting = {item.story for item in Sample("report", seed=2).draw(ITEMS)}
    assert not tuning & reporting
    assert len(tuning | reporting) == 200
    assert 60 < len(tuning) < 100


def test_a_larger_limit_keeps_the_smaller_sample_and_stories_stay_together():
    small, large = Sample(limit=10).draw(ITEMS), Sample(limit=40).draw(ITEMS)
    assert large[:10] == small != Sample(limit=10, seed=1).draw(ITEMS)
    assert [len(list(run)) for _, run in groupby(large, lambda item: item.story)] == [2] * 20


def test_shuffling_moves_the_right_option_with_its_text():
    questions = [item.questions[0] for item in Sample().draw(ITEMS)]
    assert {question.answer for question in questions} == {"x"}
    assert 160 < Counter(question.options[0] for question in questions)["x"] < 240


def test_values_can_be_left_out_but_not_misspelt():
    items = [replace(ITEMS[n], tags={"task": task}) for n, task in enumerate(["A b", "c", "d"])]
    sample = Options.parse(only=["task!=a B", "task != c", "language=en"]).sample
    assert {item.id for item in sample.draw([*items, ITEMS[3]])} == {"2.0", "3.0"}
    with pytest.raises(InvalidRequestError, match=r"no item has task=e\. They have A b, c, d"):
        Options.parse(only=["task!=e"]).sample.draw(items)


@pytest.mark.parametrize(
    ("only", "message"),
    [({"colour": "red"}, "no item has 'colour'"), ({"language": "zh"}, "and language=zh")],
)
def test_a_filter_that_fits_nothing_is_an_error(only, message):
    with pytest.raises(InvalidRequestError, match=message):
        Sample(only=only).draw(ITEMS)
