import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.evaluation.answer import picked
from actio.evaluation.item import Question
from actio.evaluation.prompt import openings

OPTIONS = ("box", "red_box", "A drawer in the hall by the door", "Ann's bag")
SINGLE = Question("Where?", "single", OPTIONS)
MULTIPLE = Question("Where?", "multiple", OPTIONS)


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("B", "B"),
        ("b", "B"),
        ("(b)", "B"),
        ("**D**", "D"),
        ("A.", "A"),
        ("A. box", "A"),
        ("D) Ann's bag, since she left it there", "D"),
        ("[[C]]", "C"),
        ("At first [[A]].\nNo: [[D]]", "D"),
        (r"So \boxed{B}", "B"),
        ("Option A is best.", "A"),
        ("The answer is A because it is nearest.", "A"),
        ("A. box is unlikely.\nB. red_box is too.\n\n**Answer:** D", "D"),
        ("The answer is A. Wait, she left.\n\nFinal answer:\nthe red box", "B"),
        ("I would go with (B).", "B"),
        ("She will look in the red box.", "B"),
        ("A red box.", "B"),
        ("I think the box.", "A"),
        ("A drawer in the hall by the door", "C"),
        ("It is in the red box now. But she will try Ann's bag.", "D"),
        ("<think>Answer: A</think>B", "B"),
        ("[THINK]Answer: A[/THINK]B", "B"),
        ('{"answer": "A drawer in the"}', "C"),
        ('```json\n{"answer": "D"}\n```', "D"),
        ("答案是B。", "B"),
    ],
)
def test_a_choice_is_found_however_it_is_put(reply, letter):
    assert picked(reply, SINGLE) == {"ABCD".index(letter)}


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "E",
        "A or B",
        "A good question!",
        "I cannot say.",
        "<think>Perhaps the answer is A",
        "Either the red box or Ann's bag",
        "A. box\nB. red_box\nC. A drawer in the hall by the door\nD. Ann's bag",
        '{"answer": ["A", "B"]}',
    ],
)
def test_no_choice_is_guessed(reply):
    assert picked(reply, SINGLE) is None


@pytest.mark.parametrize(
    "reply",
    [
        "A, D",
        "A and D",
        "AD",
        "[[A]] [[D]]",
        "Answer: (A), (D)",
        "A. box\nD. Ann's bag",
        "The box and Ann's bag.",
        '{"answer": ["box", "Ann\'s bag"]}',
        "答案：A和D",
    ],
)
def test_several_choices(reply):
    assert picked(reply, MULTIPLE) == {0, 3}


def test_a_verdict_is_read_from_the_first_word():
    question = Question("Does she?", "judgement", ("Yes", "No", "Cannot tell"))
    assert picked("Yes, she has no doubt.", question) == {0}
    assert picked("We cannot tell.", question) == {2}


@given(st.lists(st.text("ab A.", min_size=1).map(str.strip).filter(bool), min_size=2, unique=True))
def test_a_constrained_reply_names_its_own_option(options):
    question = Question("?", "single", tuple(options))
    for index, opening in enumerate(openings(options)):
        assert picked(json.dumps({"answer": opening}), question) == {index}


@pytest.mark.parametrize("piece", ["A, ", "[[", "answer: ", " ", "(", "A和", "["])
def test_a_reply_that_repeats_itself_is_read_as_a_short_one_is(piece):
    assert picked(piece * 100_000 + "x", MULTIPLE) == picked(piece * 3 + "x", MULTIPLE)
