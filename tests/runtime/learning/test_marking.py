import pytest

from actio.runtime.learning.marking import is_right, short_answer

CHOICE = "How does she feel?\nA. Happy\nB. Let down\nC. Angry"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("No, it's the basket, not the box.", "the basket"),
        ("The correct answer is B", "B"),
        ("A", "A"),
        ("No.", "No"),
        ("no", "no"),
        ("不对，应该是篮子。", "篮子"),
        ("You should have asked how she felt before listing five ways to fix it.", None),
        ("Wrong!", None),
        ("", None),
    ],
)
def test_short_answers(text, answer):
    assert short_answer(text) == answer


@pytest.mark.parametrize(
    ("reply", "expected", "question", "right"),
    [
        ("Basket.", "the basket", "", True),
        ("She will look in the basket, not the box.", "basket", "", True),
        ("The box. It was in the basket before.", "basket", "", False),
        ("Not in the basket.", "basket", "", False),
        ("The box or the basket.", "basket", "", False),
        ("<think>The box?</think>The basket", "basket", "", True),
        ("No, she did not see it.", "no", "", True),
        ("Yes", "No", "", False),
        ("Nobody knows", "No", "", False),
        ("她会去篮子里找。", "篮子", "", True),
        ("B", "Let down", CHOICE, True),
        ("She feels let down.", "B", CHOICE, True),
        ("The answer is A", "B", CHOICE, False),
        ("", "B", CHOICE, False),
    ],
)
def test_marks(reply, expected, question, right):
    assert is_right(reply, expected, question) is right
