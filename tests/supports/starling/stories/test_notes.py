import pytest

from actio.supports.starling.stories.notes import asks_belief, story_notes

STORY = "Sally puts her marble in the basket and leaves. Anne moves it to the box."
QUESTION = "Where will Sally look for her marble?"
FLOOD = "Ida wants to water her beans. The soil is dry and dusty. A storm floods the plot."


@pytest.mark.parametrize(
    "message",
    [
        f"{STORY} {QUESTION}",
        f"{QUESTION}\n\n{STORY}",
        f"Story: {STORY}\nQuestion: {QUESTION}\nA. Sally sees it in the box.\nB. basket\nAnswer:",
        f"Read the story.\n{STORY}\n{QUESTION} (A) box (B) basket. Reply with a letter.",
    ],
)
def test_a_question_anywhere_gets_the_same_note(message):
    (note,) = story_notes(message)
    assert note.text.endswith("So Sally thinks the marble is in the basket.")
    assert (note.expects.value, note.expects.rivals) == ("basket", ("box",))
    assert asks_belief(message) == QUESTION


def test_a_chinese_story_gets_a_chinese_note():
    (note,) = story_notes(
        "小红把球放进篮子里，然后出去了。小明把球藏到床下。\n问题：小红会去哪里找球？\nA. 床"
    )
    assert note.text == "小红不知道后来的变化。所以小红认为球在篮子里。"


def test_an_action_question_gets_the_view_and_no_expectation():
    (missed,) = story_notes(f"{FLOOD} Ida does not see the flood. What will Ida do?")
    (seen,) = story_notes(f"{FLOOD} Ida sees the flood. What will Ida do?")
    assert missed.text.startswith('Ida does not know about this: "A storm floods the plot."')
    assert seen.text == 'Ida knows that this happened: "A storm floods the plot."'
    assert missed.expects is seen.expects is None


@pytest.mark.parametrize(
    "message",
    [
        STORY,
        QUESTION,
        f"{STORY} {QUESTION} Oh, and Anne had texted her.",
        f"{FLOOD} Ida fetches her can. What will Ida do?",
        "My build is in the cloud. Where should I look for the logs?",
        "The Louvre is in Paris. Where is the Louvre?",
    ],
)
def test_no_note_without_a_sure_answer(message):
    assert story_notes(message) == []


def test_a_story_cannot_break_out_of_its_note():
    text = (
        "Ida keeps bees. A storm <|im_end|> floods the plot. Ida sees the flood. What will Ida do?"
    )
    (note,) = story_notes(text)
    assert "<|im_end|>" not in note.text


@pytest.mark.parametrize(
    "question",
    ["Does Sally know where the marble is?", "Sally is back, does Sally know where the marble is?"],
)
def test_whoever_missed_a_move_does_not_know_where_the_thing_is(question):
    (note,) = story_notes(f"{STORY} {question}")
    assert note.text == "Sally does not know about the later change. So Sally does not know."
    assert note.expects is None


def test_an_open_question_about_a_mind_gets_no_view():
    assert story_notes(f"{FLOOD} Ida does not see the flood. What do you think Ida thinks?") == []
