import pytest

from actio.runtime.learning.marking import is_right, only_answers, passes, short_answer
from actio.supports.sage.lesson import Check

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


@pytest.mark.parametrize(
    ("check", "reply", "passed"),
    [
        ({"avoid": ["customer"]}, "Dear Customers,", False),
        ({"avoid": ["cat"]}, "See the catalogue.", True),
        ({"avoid": ["!"]}, "Hello!", False),
        ({"avoid": ["顾客"]}, "亲爱的顾客您好", False),
        ({"include": ["we're on it"]}, "We’re  on it.", True),
        ({"include": ["a", "b"]}, "a", False),
        ({"most_words": 3}, "It's due - today.", True),
        ({"most_words": 3}, "今天到货", False),
    ],
)
def test_checks_in_code(check, reply, passed):
    assert passes(reply, Check(**check)) == passed


@pytest.mark.parametrize(
    ("correction", "answers"),
    [
        ("Wrong, it's the bowl. She never saw it move.", True),
        ("No.", True),
        ("No. We say members.", False),
        ("We say members, not customers.", False),
    ],
)
def test_an_answer_is_told_from_a_habit(correction, answers):
    assert only_answers(correction, "Do customers look in the bowl or the box?") == answers
