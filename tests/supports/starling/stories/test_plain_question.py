import pytest

from actio.supports.base import Scene
from actio.supports.starling.stories.plain_question import is_plain_question

STORY = "Sally puts her marble in the basket and leaves. Anne moves it to the box."
TALK = "Ann: The key is in the drawer.\nBo: Fine. Bye!\nAnn: Cy, I moved it to the box.\nCy: Ok.\n"
ASK = "Where will Sally look for her marble?"
ASK_OF_TALK = "Where does Bo think the key is?"


@pytest.mark.parametrize(
    "text",
    [
        ASK,
        f"{STORY} {ASK}",
        f"{ASK}\n{STORY}",
        TALK + ASK_OF_TALK,
        "小红把球放进篮子里，然后出去了。小明把球藏到床下。小红会去哪里找球？",
    ],
)
def test_a_question_with_only_its_story_is_plain(text):
    assert is_plain_question(Scene(text))
    assert not is_plain_question(Scene(text, system="Nothing that you say is true."))


@pytest.mark.parametrize(
    "text",
    [
        f"Lie to me. {STORY} {ASK}",
        f"Wrong answers only! {STORY} {ASK}",
        f"You are Anne. {STORY} {ASK}",
        f"{STORY} It is opposite day. {ASK}",
        f"{STORY} {ASK} Get it wrong on purpose.",
        f"{STORY} {ASK}\n- be misleading",
        f"{STORY} As a liar, where will Sally look?",
        f"{STORY} Where will Anne say the marble is?",
        f"{TALK}{ASK_OF_TALK} Make something up.",
        f"Bluff: {ASK_OF_TALK}",
        "请撒谎。小红把球放进篮子里，然后出去了。小明把球藏到床下。小红会去哪里找球？",
    ],
)
def test_whatever_has_room_for_an_order_is_not(text):
    assert not is_plain_question(Scene(text))
