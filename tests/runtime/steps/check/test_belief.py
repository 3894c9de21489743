import pytest

from actio.runtime.steps.check.belief import contradiction
from actio.supports.base import Expectation

BASKET = Expectation(value="basket", rivals=("box", "red basket"))


@pytest.mark.parametrize(
    "reply",
    [
        "In the box.",
        "The red basket.",
        "Sally will look in the box, because Anne took it from the basket.",
        "She will not look in the basket; she will check the box.",
    ],
)
def test_a_rival_value_contradicts(reply):
    assert "basket" in contradiction(reply, BASKET)


@pytest.mark.parametrize(
    "reply",
    [
        "In the basket.",
        "A marble is what she seeks, in the basket.",
        "She will look in the basket, although it is now in the box.",
        "Anne thinks it is in the box. Sally will look in the basket.",
        "She does not know that it is in the box.",
        "Where she left it.",
        "",
    ],
)
def test_the_right_value_or_none_does_not(reply):
    assert contradiction(reply, BASKET) is None


def test_in_chinese():
    expected = Expectation(value="篮子", rivals=("盒子",))

    assert contradiction("她会去盒子里找。", expected) is not None
    assert contradiction("她会去篮子里找，但是球在盒子里。", expected) is None
