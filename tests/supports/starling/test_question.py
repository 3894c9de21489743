import pytest

from actio.supports.starling.question import parse_question

PEOPLE = ("Ann", "Ann Lee", "Will", "teacher", "小红", "小明")


@pytest.mark.parametrize(
    ("text", "chain", "asks"),
    [
        ("Where will Ann Lee look for the key?", ("Ann Lee",), "location"),
        ("Where does the teacher think Will will look?", ("teacher", "Will"), "location"),
        ("When Ann comes back, where will she look?", ("Ann",), "location"),
        ("After Ann returns, where does Will think the key is?", ("Will",), "location"),
        ("Where do you think Ann's key is?", (), "location"),
        ("According to Ann, what is in the tin?", ("Ann",), "contents"),
        ("What will Ann do next?", ("Ann",), "action"),
        ("小红回来后，小明认为小红会去哪里找球？", ("小明", "小红"), "location"),
        ("小红回来后，会去哪里找球？", ("小红",), "location"),
    ],
)
def test_chain_and_kind(text, chain, asks):
    question = parse_question(text, PEOPLE)
    assert (question.chain, question.asks, question.stranger) == (chain, asks, False)


def test_an_unknown_mind_is_not_mistaken_for_reality():
    assert parse_question("Where will Zed look for the key?", PEOPLE).stranger
    assert parse_question("Where does Ann think Zed thinks the key is?", PEOPLE).stranger
