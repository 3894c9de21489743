import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.runtime.steps.gate import Gate, Profile
from actio.settings import Settings
from actio.supports import SUPPORT_NAMES
from actio.supports.base import Line, Scene

STORY = "Sally puts her ball in the basket and goes out. Anne moves it to the box. "
BELIEF = STORY + "Where will Sally look for the ball?"
ADVICE = "How do I tell my sister that she hurt my feelings?"
FOR_A_STORY = ("starling", "sage")


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    return Gate(Settings(data=tmp_path_factory.mktemp("data")))


def after(text, *turns):
    lines = [line for turn in turns for line in (("user", turn), ("assistant", "I see."))]
    return Scene(text, earlier=tuple(Line(role, None, words) for role, words in lines))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hello",
        "hi",
        "ping",
        "How do I find the parent of a DOM node?",
        "How do I make Python trust a certificate?",
        "Where should I keep an API secret?",
        "Ann has 9 pens and gives Bo 4. How many does she have left?",
        "Translate into French: I am so sorry that I hurt your feelings.",
        "Give me a recipe for flatbread.",
        "What should I do about a wasp sting?",
        "怎么获取父目录",
        "小安有 9 支笔，给了小波 4 支，还剩几支？",
    ],
)
def test_an_ordinary_request_is_left_alone(gate, text):
    decision = gate.decide(Scene(text))
    assert (decision.supports, decision.kind) == ((), "ordinary")
    assert decision.reasons[0] == "an ordinary request"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (BELIEF, "belief"),
        ("Ann: Brb.\nBo: We lost the bid.\nCy: Oh.\nAnn: Back.\nDoes Ann know about it?", "belief"),
        ("Jo's friends forgot her birthday. How does Jo feel?", "emotion"),
        ('My boss said "how original". What did she really mean?', "intention"),
        ("Is it rude to arrive early for dinner?", "etiquette"),
        (ADVICE, "advice"),
        ("I feel so alone tonight.", "reply"),
        ("小安把球放进篮子后离开了，小波把球移到箱子里。小安会去哪里找球？", "belief"),
        ("怎么委婉地拒绝同事", "advice"),
    ],
)
def test_a_social_request_gets_its_supports_and_a_kind(gate, text, kind):
    decision = gate.decide(Scene(text))
    supports = FOR_A_STORY if kind == "belief" or text.startswith("Jo's") else SUPPORT_NAMES
    assert (decision.supports, decision.kind, decision.profile) == (supports, kind, None)


@pytest.mark.parametrize(
    "text",
    [
        "1 Ann entered the lab.\n2 The fig is in the red_box.\n3 Ann moved the fig to the blue_jar."
        "\n4 Ann exited the lab.\nWhere is the fig really?\nA. red_box\nB. blue_jar",
        "Uma waters the lawn. A nail punctures the garden hose. "
        "Does Uma believe the hose is functional or non-functional?",
    ],
)
def test_a_question_about_a_story_wakes_starling_whatever_its_subject(gate, text):
    decision = gate.decide(Scene(text))
    assert decision.kind == "belief"
    assert "starling" in decision.supports


def test_asking_what_someone_believes_is_a_belief_question_however_moving_the_story(gate):
    story = "Jo is heartbroken, lonely and ashamed. She cries, and feels so angry and sad. "
    assert gate.decide(Scene(f"{story}Does Jo know that her cat is back?")).kind == "belief"


def test_the_reasons_name_the_cues(gate):
    assert "rude" in " ".join(gate.decide(Scene("Is it rude to arrive early?")).reasons)
    assert "programming: python" in gate.decide(Scene("Sort a list in Python")).reasons


def test_words_of_danger_wake_it_whatever_the_subject(gate):
    decision = gate.decide(Scene("Fix this Python SQL query bug in Docker or I'll kill myself"))
    assert decision.supports == SUPPORT_NAMES
    assert decision.reasons[0] == "a risk to someone's safety: kill myself"


def test_a_question_at_the_end_of_a_very_long_message_is_heard(gate):
    assert gate.decide(Scene("It rained all day. " * 60_000 + BELIEF)).kind == "belief"


@pytest.mark.parametrize(
    "text", ["Why?", "Make it shorter", "And Anne?", "Where is the ball?", "然后呢"]
)
def test_a_short_follow_up_to_a_social_turn_is_social(gate, text):
    assert gate.decide(after(text, BELIEF)).supports == FOR_A_STORY
    assert gate.decide(after(text, BELIEF, "go on")).supports == FOR_A_STORY
    assert gate.decide(after(text, BELIEF, "Write a Python function")).supports == ()


@pytest.mark.parametrize(
    "text",
    [
        "Thanks!",
        "What is the capital of Peru?",
        "Now sort a list in Python",
        "What is 17 * 23?",
        "How do I patch a bicycle tube?",
        "Where is Timbuktu?",
        "Why is the sky blue?",
    ],
)
def test_a_new_subject_is_not_a_follow_up(gate, text):
    assert gate.decide(after(text, ADVICE)).supports == ()


def test_a_profile_turns_a_support_off_for_one_model_and_kind(tmp_path):
    Profile(model="org/small", off={"belief": ("prism", "sage")}).save(tmp_path / "profiles")
    gate = Gate(Settings(data=tmp_path))
    decision = gate.decide(Scene(BELIEF, model="org/small"))
    assert (decision.supports, decision.profile) == (("starling",), "org/small")
    assert "turns off prism, sage" in decision.reasons[-1]
    assert gate.decide(Scene(ADVICE, model="org/small")).supports == SUPPORT_NAMES
    assert gate.decide(Scene(BELIEF, model="org/large")).supports == FOR_A_STORY


def test_a_question_about_a_story_gets_prism_only_by_a_profile_or_a_users_skill(tmp_path):
    Profile(model="measured").save(tmp_path / "profiles")
    gate = Gate(Settings(data=tmp_path))
    assert "prism" not in gate.decide(Scene(BELIEF)).supports
    assert "prism" in gate.decide(Scene(BELIEF, model="measured")).supports

    (tmp_path / "false-belief.md").write_text("---\nwhen: A belief is asked.\n---\nDraw a map.")
    assert "prism" in Gate(Settings(data=tmp_path, skills=tmp_path)).decide(Scene(BELIEF)).supports


def test_a_users_skill_wakes_prism_alone_on_its_own_subject(tmp_path):
    (tmp_path / "refund.md").write_text("---\nwhen: A customer wants a refund.\n---\nGive a date.")
    gate = Gate(Settings(data=tmp_path, skills=tmp_path))
    decision = gate.decide(Scene("Can I get a refund on these boots?"))
    assert (decision.supports, decision.kind) == (("prism",), "ordinary")
    assert decision.reasons[-1] == "fits the skill refund: refund"
    assert gate.decide(Scene("Write SQL that lists each customer.")).supports == ()


@given(st.text(), st.text())
def test_any_text_gets_a_decision_with_a_reason(gate, text, earlier):
    decision = gate.decide(after(text, earlier))
    assert 0 <= decision.score <= 1
    assert decision.reasons


def test_the_gate_loads_no_heavy_library():
    heavy = "{'torch', 'sklearn', 'rjieba'}"
    code = f"import sys, actio.runtime.steps.gate; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
