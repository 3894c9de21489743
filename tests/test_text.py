import pytest

from actio.text import abridge, without_thoughts


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("<think>\nShe may be fired.\n</think>\n\nOn Monday.", "On Monday."),
        ("She may be fired.\n</think>\nOn Monday.", "On Monday."),
        ("<think>She may be fi", ""),
        ("On <Thinking>hm</Thinking>Monday.<think>or", "On Monday."),
        ("[THINK]hm[/THINK]On Monday.", "On Monday."),
        ("<think>no `</think>` yet</think>Yes.", "Yes."),
        (" Put it between `<think>` and `</think>`.", " Put it between `<think>` and `</think>`."),
        ("[thought] I think <b>so</b>.", "[thought] I think <b>so</b>."),
    ],
)
def test_thoughts_are_not_speech(written, said):
    assert without_thoughts(written) == said


def test_an_abridged_text_keeps_both_ends():
    short = abridge("Sum up: " + "x" * 1000 + " In French?", 40)

    assert (len(short) <= 40, short[:7], short[-10:]) == (True, "Sum up:", "In French?")
