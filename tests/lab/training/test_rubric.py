import json
from contextlib import closing

import pytest

from actio.errors import UpstreamError
from actio.lab.training.rubric import Rubric
from actio.models.upstream import Upstream
from tests.scripted import MODEL, error

CRITERIA = ("conclusion", "minds", "evidence", "reasoning", "faithfulness")


def reward(rubric, reply, kind="single", right=(1,), in_json=True, tokens=8):
    truth = {"story": "Ann left.", "question": "Who?", "format": kind, "in_json": in_json}
    truth |= {"options": [] if kind == "open" else ["Ann", "Bo", "Cy"], "right": right}
    completion = [{"role": "assistant", "content": reply}]
    with closing(rubric):
        [given] = rubric(
            completions=[completion],
            completion_ids=[[0] * tokens],
            answer=["Bo stayed."],
            truth=[truth],
            prompts=[],
        )
    return given


@pytest.mark.parametrize(
    ("reply", "asked", "expected"),
    [
        ('{"answer": "Bo"}', {}, 1),
        ("I think it is Bo.", {}, 0.9),
        ('{"answer": ["Bo"]}', {}, 0.9),
        ('{"answer": "Ann"}', {}, 0.1),
        ('{"answer": {"a": 1}}', {}, 0),
        ("Ann, Bo or Cy", {}, 0),
        ("", {}, 0),
        ("B. Bo\n\nAnd as for the weather,", {"tokens": 48}, 0),
        ("B", {"in_json": False}, 1),
        ("<think>A?</think>B.", {"in_json": False}, 1),
        ('{"answer": ["Cy", "Bo"]}', {"kind": "multiple", "right": (1, 2)}, 1),
        ('{"answer": ["Bo"]}', {"kind": "multiple", "right": (1, 2)}, 0.2),
        ("A, B, C", {"kind": "multiple", "in_json": False}, 0.1),
    ],
)
def test_code_marks_a_choice(reply, asked, expected):
    assert reward(Rubric(), reply, **asked) == pytest.approx(expected)


@pytest.fixture
def judged(upstream):
    return lambda reply: reward(Rubric((Upstream(upstream.url), MODEL)), reply, "open", ())


def test_a_judge_marks_an_open_answer(judged, upstream):
    upstream.answer(json.dumps(dict(zip(CRITERIA, (2, 2, 1, 1, 0), strict=True))))

    assert judged("Bo, who never left.") == 0.6
    assert '"Bo stayed."' in upstream.prompt


def test_silence_needs_no_judge(judged, upstream):
    assert (judged(" "), upstream.requests) == (0, [])


def test_a_judges_slip_is_no_mark(judged, upstream):
    upstream.answer("Quite good!")

    assert judged("Bo.") is None


def test_a_judge_that_refuses_the_key_ends_the_stage(judged, upstream):
    upstream.answer(error(401, "No such key"))

    with pytest.raises(UpstreamError, match="No such key"):
        judged("Bo.")
