import pytest

from actio.evaluation.marking import Reference, Values


@pytest.mark.parametrize(
    ("reference", "reply", "is_right"),
    [
        ("by rowing", "She relaxes by rowing on the lake.", True),
        ("a red kayak and paddles", "Kayak, paddle", True),
        ("a red kayak and paddles", "A red car", False),
        ("9 March, 2021", "On Tue 2021-03-09.", True),
        ("9 March, 2021", "Mar 9th, 2021", True),
        ("9 March, 2021", "10 March 2021", False),
        ("9 March, 2021", "9 April 2021", False),
        ("9March, 2021", "9 March 2021", True),
        ("two", "She has 2.", True),
        ("No", "I do not know.", False),
    ],
)
def test_a_reference_is_met_by_its_words(reference, reply, is_right):
    assert Reference(reference).accepts(reply) is is_right


def test_every_needed_value_counts_and_any_forbidden_one():
    assert Values(needed=("room 4", "9(:00)? AM")).accepts("**Room**\n4, at 9 am")
    assert not Values(needed=("room 4", "9 AM")).accepts("Room 4")
    assert not Values(forbidden=("room 4", "9 AM")).accepts("Room 4")
