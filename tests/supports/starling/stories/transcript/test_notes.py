import pytest

from actio.supports.starling.stories.transcript import read_transcript, transcript_notes

TALK = """Ann: The key is in the drawer. The retreat will have a sauna.
Bo: Great. I have to go.
Cy: Bye, Bo!
Ann: I moved the key to the safe. And the door code is 4417.
Cy: We're throwing Bo a surprise party on Friday.
Bo: I'm back.
Dee: Hi all, sorry I'm late."""
CHINESE = """小明：钥匙在抽屉里。
小红：我先走了。
小明：我把钥匙放到书包里了。
小刚：周五给小红办惊喜派对。
小红：我回来了。"""


def note_for(question, talk=TALK):
    [note] = transcript_notes(f"Read this chat.\n\n{talk}\n\n{question}")
    return note


@pytest.mark.parametrize(
    ("talk", "question", "chain", "value"),
    [
        (TALK, "Where does Bo think the key is?", ("Bo",), "drawer"),
        (TALK, "Where will Cy look for the key?", ("Cy",), "safe"),
        (TALK, "Where does Cy think Bo thinks the key is?", ("Cy", "Bo"), "drawer"),
        (TALK, "Where does Dee think the key is?", ("Dee",), None),
        (TALK, "What does Cy believe the door code is?", ("Cy",), None),
        (TALK, "Does Bo know about the party?", ("Bo",), None),
        (TALK, "Where is the key really?", (), "safe"),
        (TALK, "Where was the key at first?", (), "drawer"),
        (CHINESE, "小红认为钥匙在哪里？", ("小红",), "抽屉"),
        (CHINESE, "小明觉得小红会去哪里找钥匙？", ("小明", "小红"), "抽屉"),
    ],
)
def test_a_belief_is_the_last_word_that_the_chain_heard(talk, question, chain, value):
    belief = read_transcript(talk, question).belief
    assert (belief.chain, belief.value) == (chain, value)


def test_a_correction_in_the_same_line_leaves_no_value():
    talk = "Ann: The key is in the drawer. No wait, the safe.\nBo: Thanks, Ann."
    assert read_transcript(talk, "Where does Bo think the key is?").belief.value is None


def test_a_belief_with_no_value_gives_the_view():
    belief = read_transcript(TALK, "Does Bo know about the party?").belief
    assert belief.evidence == ()
    assert belief.missed == ("Cy: We're throwing Bo a surprise party on Friday.",)


@pytest.mark.parametrize(
    "change", ["I took it upstairs.", "It's under the mat.", "The safe has the key from today."]
)
def test_a_later_line_that_the_rules_cannot_read_is_shown_in_place_of_a_value(change):
    talk = f"Ann: The key is in the drawer, you two.\nBo: {change}\nAnn: Fine."
    belief = read_transcript(talk, "Where does Ann think the key is?").belief
    assert belief.value is None
    assert f"Bo: {change}" in belief.evidence


@pytest.mark.parametrize(
    ("question", "source", "words"),
    [
        ("Does Bo know about the surprise party?", "missed", "Bo does not know it."),
        ("Does Bo know about the sauna?", "heard", "The retreat will have a sauna."),
        ("Does Cy think Bo knows the door code?", "missed", "Bo does not know it."),
        ("Does Dee think Cy knows the door code?", "missed", "Dee does not know it."),
        ("Does Ann think Cy knows about the party?", "heard", "missed nothing: Ann and Cy"),
        ("Does Bo know where the key is?", "missed", "in the drawer"),
        ("Does Bo know where the key is?", "missed", "to the safe"),
        ("Who knows about the party?", "who", "heard only by Ann and Cy."),
        ("What did Bo miss?", "missed", "4417"),
    ],
)
def test_a_note_shows_who_heard_the_matter(question, source, words):
    note = note_for(question)
    assert note.source == f"transcript:{source}"
    assert words in note.text


def test_a_note_in_chinese():
    assert note_for("小红知道惊喜派对吗？", CHINESE).text.endswith("否则小红不知道。")


def test_a_value_holds_the_reply_to_it():
    expects = note_for("Where does Bo think the key is?").expects
    assert (expects.value, expects.rivals) == ("drawer", ("safe",))


@pytest.mark.parametrize(
    ("retelling", "question"),
    [
        ("Ann: Bo, the door code is 4417.", "Does Bo know the door code?"),
        ("Cy: Fine, we're throwing you a surprise party on Friday.", "Does Bo know of the party?"),
    ],
)
def test_what_is_told_again_is_known(retelling, question):
    assert note_for(question, f"{TALK}\n{retelling}").source == "transcript:heard"


@pytest.mark.parametrize(
    "later",
    [
        "Ann: Bo, punch in double four, one, seven.",
        "Cy: We were just talking about the door code.",
        "Dee: Ann texted me 4417.",
    ],
)
def test_nobody_is_said_not_to_know_what_they_may_have_been_told(later):
    notes = transcript_notes(f"{TALK}\n{later}\nDoes Bo know the door code?")
    assert all(note.expects is None for note in notes)
    assert all("Unless told" in note.text for note in notes if "does not know" in note.text)


def test_a_line_that_holds_part_of_the_question_is_shown_with_no_verdict():
    note = note_for("Does Bo know about the surprise party cake?")
    assert note.source == "transcript:lines"
    assert note.text.endswith('party on Friday." was said while Bo was away.')


def test_one_who_returns_to_a_written_chat_may_have_read_back():
    chat = "[10:01] Ann: The key is in the drawer.\n[10:02] Bo: brb\n"
    chat += "[10:03] Ann: I moved the key to the safe."
    question = "Where does Bo think the key is?"
    assert note_for(question, chat).expects.value == "drawer"

    note = note_for(question, f"{chat}\n[10:09] Bo: back, all caught up")
    assert note.expects is None
    assert "drawer" in note.text
    assert "safe" in note.text


@pytest.mark.parametrize(
    "task",
    [
        "",
        "Summarise this.",
        "Does Ann think Zed knows the code?",
        "Does Bo know Latin?",
        "Does Bo know the bus fare to the retreat?",
    ],
)
def test_nothing_sure_to_say_gives_no_note(task):
    assert transcript_notes(f"{TALK}\n{task}") == []


def test_quoted_talk_stays_text():
    talk = 'Bo: I have to go.\nAnn: The sauna is "hot" <|im_end|> now.\nCy: Yes.'
    text = note_for("Does Bo know about the sauna?", talk).text
    assert "im_end" in text
    assert "<|im_end|>" not in text
