import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.supports.starling.stories.transcript import read_transcript, transcript_notes


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("\ufeffClaire: Hi.\r\n\r\nHost: Hello.\r\n", ["Claire", "Host"]),
        ("1. Dr. Lee: Hi.\n2. Speaker 2: Hello.", ["Dr. Lee", "Speaker 2"]),
        ("Ann [10:02]: Hi.\nBo (10:03 AM): It is at 3:30.", ["Ann", "Bo"]),
        ("Ann：Hi.\nÉmile : Hello.", ["Ann", "Émile"]),
        ("Ann: Hi. Bo: Hello! Ann: How are you?", ["Ann", "Bo", "Ann"]),
        ("Context: Ann: Hi.\nBo: Hello.", ["Ann", "Bo"]),
        ("Ann: Hi.\nAnn and Bo: Cheers!\nEveryone: (laughs)\nBo: Ha.", ["Ann", "Ann", None, "Bo"]),
        ("Ann: Hi there.\nBo: Hello.\nA: yes\nB: no", ["Ann", "Bo", None, None]),
    ],
)
def test_speakers_are_found_in_common_layouts(text, speakers):
    moments = read_transcript(text).moments
    assert [moment.actor for moment in moments] == speakers
    assert all(moment.text in text for moment in moments)


PIECES = ["Ann: ", "Bo: ", "小红：", "\n", "(", ")", "Bo leaves", "bye", "I'm back", "?", " ", ":"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_any_text_is_read_or_declined_and_speakers_hear_themselves(noise):
    text = f"Ann: Hi.\n{noise}"
    transcript_notes(f"{text}\nDoes Bo know where the key is?")
    reading = read_transcript(text, noise)
    for moment in reading.moments if reading else ():
        assert moment.text in text
        assert moment.actor is None or moment.actor in moment.witnesses
