import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.models.fitted import load
from actio.settings import Settings
from actio.supports.base import Line, Scene
from actio.supports.prism import Prism
from actio.supports.prism.excerpt import Excerpt
from actio.supports.prism.meaning import FITTED
from actio.supports.prism.note import write_note
from actio.supports.prism.router import Router
from actio.text import estimate_tokens, script_of

STORY = "Ann puts her pen in the jar and leaves. Bo moves it to the bag. "
CHAT = "Ann: Back soon.\nBo: The launch slipped.\nCy: Oh.\nAnn: Back.\nBo: Hi.\n"


@pytest.fixture(scope="module")
def prism(tmp_path_factory, embedder):
    return Prism(Settings(data=tmp_path_factory.mktemp("data")), embedder)


@pytest.fixture
def with_skills(tmp_path, embedder):
    def made(**files):
        for name, content in files.items():
            (tmp_path / f"{name}.md").write_text(content, encoding="utf-8")
        return Prism(Settings(data=tmp_path, skills=tmp_path), embedder)

    return made


@pytest.mark.parametrize(
    ("text", "scene", "step"),
    [
        (STORY + "Where will Ann look for it?", "false-belief", "last-seen"),
        (STORY + "Where do you think Ann will look for it?", "false-belief", "last-seen"),
        (STORY + "Where is the pen really?", "false-belief", "facts-not-minds"),
        (STORY + "Where does Bo think Ann thinks it is?", "nested-belief", "seen-together"),
        (CHAT + "Does Ann know about the launch?", "knowledge-gap", "map-presence"),
        ("My dog died today.", "comfort", "sit-with-grief"),
        ("How do I decline my cousin's invitation?", "refusal", "say-a-clear-no"),
        ("Two of my friends are feuding. How do I mediate?", "mediation", "hear-both-sides"),
        ("I'm sad, lonely and exhausted, and I want to die.", "crisis", "ask-about-safety"),
        ("My stepdad hits me when he's drunk.", "crisis", "believe-and-plan"),
        ("我妈一直催婚，怎么办", "refusal", "hold-the-boundary"),
        ("小安把笔放进罐子就走了，小波把笔挪到包里。小安会去哪里找？", "false-belief", "last-seen"),
    ],
)
async def test_a_request_reaches_its_scene_and_step(prism, text, scene, step):
    route = await prism.route(Scene(text))
    assert (route.scene.name, route.steps[0].name) == (scene, step)


@pytest.mark.parametrize(
    "text",
    ["", "hello", "What is 17 * 23?", "Where is Peru?", "It hit me that I was late.", "你好"],
)
async def test_nothing_is_a_normal_answer(prism, text):
    assert await prism.gather(Scene(text)) == []


@pytest.mark.parametrize("text", ["I'm not thrilled about it.", "一所学校都没考上", "我没能考上"])
async def test_a_denied_cue_does_not_count(prism, text):
    route = await prism.route(Scene(text))
    assert route is None or route.scene.name != "good-news"


async def test_a_story_note_poses_the_deciding_question_and_a_live_one_does_not(prism):
    [story] = await prism.gather(Scene(STORY + "Where will Ann look for it?"))
    [live] = await prism.gather(Scene("My dog died today."))
    assert prism.library.get("last-seen").question in story.text
    assert live.text.startswith("Reply naturally")
    assert "?" not in live.text
    assert (story.source, live.source) == ("skill:false-belief", "skill:comfort")


def test_every_built_in_cue_gives_a_small_note_in_its_own_language(prism):
    router = Router(prism.library)
    notes = [
        (skill.language, write_note(route))
        for name in prism.library
        for skill in prism.library.versions(name)
        for cue in skill.cues
        if (route := router.route(Excerpt.of(cue if skill.language == "en" else f"是这样：{cue}")))
        if "transcript" not in cue
    ]
    assert len(notes) > 1000
    for language, note in notes:
        assert script_of(note.text) == {"en": "latin", "zh": "chinese"}[language]
        assert estimate_tokens(note.short) <= 80
        assert estimate_tokens(note.short) < estimate_tokens(note.text) <= 250


async def test_a_short_follow_up_leans_on_the_turn_before(prism):
    earlier = (Line("user", None, "I need to apologise to Jo."), Line("assistant", None, "Yes."))
    assert (await prism.route(Scene("Can you draft it?", earlier=earlier))).scene.name == "apology"


@pytest.mark.parametrize(
    ("front", "text"),
    [
        ("when: A customer asks for a refund.", "I'd like a refund for these boots."),
        (
            "description: Use when a patient is nervous about the dentist.",
            "Dentists make me nervous",
        ),
        ("when: Trouble at sea.\ncues: man overboard", "Man overboard, what now?"),
        ("when: Billing.\nexamples:\n  - Why was my card charged twice?", "You charged me twice"),
        ("when: 顾客要求退款或退货。", "这双鞋我想退货退款"),
    ],
)
async def test_a_users_skill_is_routed_from_what_they_wrote(with_skills, front, text):
    prism = with_skills(refund=f"---\n{front}\n---\nGive the\ndate.\n- Then stop.")
    [note] = await prism.gather(Scene(text))
    assert note.source == "skill:refund"
    assert note.text.endswith("Give the date.\n- Then stop.")
    assert await prism.gather(Scene("What is the capital of Peru?")) == []
    assert (await prism.route(Scene("My dog died today."))).scene.name == "comfort"


@pytest.mark.parametrize("text", ["How do I apologise?", "I snapped at Jo.", "我该怎么道歉"])
async def test_an_override_with_no_cues_is_routed_as_the_original_was(with_skills, text):
    prism = with_skills(apology="---\nwhen: We erred.\n---\nOffer a voucher.")
    [note] = await prism.gather(Scene(text))
    assert note.text.endswith("Offer a voucher.")


async def test_a_users_scene_can_expand_into_built_in_steps(with_skills):
    vet = "---\nwhen: A pet owner writes.\ncues: my dog\nsteps: sit-with-grief\n---\nBe gentle."
    route = await with_skills(vet=vet).route(Scene("My dog died."))
    assert (route.scene.name, route.steps[0].name) == ("vet", "sit-with-grief")


@given(st.text())
def test_any_text_can_be_routed(prism, text):
    route = asyncio.run(prism.route(Scene(text)))
    assert route is None or len(route.steps) <= 2


def test_the_shipped_weights_are_those_of_the_examples(embedder):
    assert load(FITTED.shipped, FITTED.stamp(embedder)), "run python scripts/fit_scenes.py"


@pytest.mark.parametrize(
    ("text", "scene"),
    [
        ("i missed her recital and she's so upset and sad. how do i make it up to her", "apology"),
        ("So many people have died in shootings. Argue for and against stricter gun laws.", None),
        ("landlord wants 1400, i can do 1250 tops. what do i write back", "negotiation"),
    ],
)
async def test_meaning_outweighs_a_stray_cue_and_stands_in_for_a_missing_one(prism, text, scene):
    route = await prism.route(Scene(text))
    assert (route and route.scene.name) == scene
