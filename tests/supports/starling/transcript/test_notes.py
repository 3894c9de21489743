import pytest

from actio.supports.starling.transcript import read_transcript, transcript_notes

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
    [note] = transcript_notes(f"Read this chat.\n\n{talk}\n\nQuestion: {question}\nAnswer:")
    return note


@pytest.mark.parametrize(
    ("talk", "question", "chain", "value"),
    [
        (TALK, "Where does Bo think the key is?", ("Bo",), "drawer"),
        (TALK, "Where will Cy look for the key?", ("Cy",), "safe"),
        (TALK, "Where does Cy think Bo thinks the key is?", ("Cy", "Bo"), "drawer"),
        (TALK, "Where does Dee think the key is?", ("Dee",), None),
        (TALK, "What does Cy believe the door code is?", ("Cy",), "4417"),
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


def test_a_belief_with_no_value_gives_the_view():
    belief = read_transcript(TALK, "Does Bo know about the party?").belief
    assert belief.evidence == ()
    assert belief.missed == ("Cy: We're throwing Bo a surprise party on Friday.",)


def test_no_value_is_given_after_a_change_that_the_rules_cannot_read():
    talk = "Ann: The key is in the drawer.\nBo: I took it upstairs.\nAnn: Fine."
    assert read_transcript(talk, "Where does Ann think the key is?").belief.value is None


@pytest.mark.parametrize(
    ("question", "verdict", "words"),
    [
        ("Does Bo know about the surprise party?", "away", "so Bo does not know it"),
        ("Does Bo know about the sauna?", "heard", "The retreat will have a sauna."),
        ("Does Cy think Bo knows the door code?", "away", "Cy believes that Bo is unaware"),
        ("Does Dee think Cy knows the door code?", "away", "Dee was not in the conversation"),
        ("Does Ann think Cy knows about the party?", "heard", "Ann and Cy were both present"),
        ("Does Bo know where the key is?", "outdated", "in the drawer"),
        ("Who knows about the party?", "who", "Ann and Cy. Away, and so not knowing it: Bo and"),
        ("What did Bo miss?", "missed", "4417"),
    ],
)
def test_a_note_gives_the_verdict(question, verdict, words):
    note = note_for(question)
    assert note.source == f"transcript:{verdict}"
    assert words in note.text


def test_a_note_in_chinese():
    assert (
        note_for("小红知道惊喜派对吗？", CHINESE).text == "谈到这件事时小红不在场，所以小红不知道。"
    )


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


def test_naming_the_topic_is_not_telling_it():
    talk = f"{TALK}\nCy: We were just talking about the door code."
    assert note_for("Does Dee know the door code?", talk).source == "transcript:away"


@pytest.mark.parametrize(
    "task", ["", "Summarise this.", "Does Ann think Zed knows the code?", "Does Bo know Latin?"]
)
def test_nothing_sure_to_say_gives_no_note(task):
    assert transcript_notes(f"{TALK}\n{task}") == []


def test_quoted_talk_stays_text():
    talk = 'Ann: The sauna is "hot" <|im_end|> now.\nBo: Yes.'
    assert "<|im_end|>" not in note_for("Does Bo know about the sauna?", talk).text
