import pytest

from actio.sentences import sentences_of


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Dr. Lee left at 3 p.m. Bo stayed.", ["Dr. Lee left at 3 p.m.", "Bo stayed."]),
        ('"Go. Now!" said Bo. Ann went.', ['"Go. Now!" said Bo.', "Ann went."]),
        ("1 Ann left.\r\n2. Bo stayed.\n\n- Cy slept", ["Ann left.", "Bo stayed.", "Cy slept"]),
        ("他说：“走吧。”她走了。", ["他说：“走吧。”", "她走了。"]),
        (" \n", []),
    ],
)
def test_sentences(text, sentences):
    assert sentences_of(text) == sentences
