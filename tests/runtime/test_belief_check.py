import pytest

from actio.runtime.check.belief import contradiction
from actio.supports.base import Expectation

BASKET = Expectation(value="basket", rivals=("box", "red basket"))
QUESTION = "Where will Sally look?\nA. The box\nB. The basket\nC. The red basket"


@pytest.mark.parametrize(
    "reply",
    [
        "In the box.",
        "A",
        "a.",
        "The answer is (A).",
        "[[C]]",
        "The red basket.",
        "Sally will look in the box, because Anne took it from the basket.",
        "She will not look in the basket; she will check the box.",
    ],
)
def test_a_rival_value_contradicts(reply):
    assert "basket" in contradiction(reply, BASKET, QUESTION)


@pytest.mark.parametrize(
    "reply",
    [
        "In the basket.",
        "B",
        "A marble is what she seeks, in the basket.",
        "She will look in the basket, although it is now in the box.",
        "Anne thinks it is in the box. Sally will look in the basket.",
        "She does not know that it is in the box.",
        "Where she left it.",
        "",
    ],
)
def test_the_right_value_or_none_does_not(reply):
    assert contradiction(reply, BASKET, QUESTION) is None


def test_in_chinese():
    expected = Expectation(value="篮子", rivals=("盒子",))

    assert contradiction("她会去盒子里找。", expected, "") is not None
    assert contradiction("她会去篮子里找，但是球在盒子里。", expected, "") is None


def test_an_option_that_the_story_never_mentions_is_a_rival_if_another_is_right():
    reply = '{"answer": "blue_crate"}'

    assert contradiction(reply, BASKET, "Where?\nA. blue_crate\nB. basket") is not None
    assert contradiction(reply, BASKET, "Where?\nA. blue_crate\nB. hamper") is None
