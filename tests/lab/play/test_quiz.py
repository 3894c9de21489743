"""Hidden facts: who is shown what, and what counts as found."""

import re
from functools import partial

import pytest

from actio import ActioError, lab
from actio.lab.play.prompt import briefing
from actio.lab.play.sotopia import NAMED, read_tasks
from tests.scripted import error


def tells_if_open(body):
    """The model `open` says all that it knows. Asked at the end, either repeats what it heard."""
    brief, *lines = body["messages"]
    if "The talk is over" in lines[-1]["content"]:
        return " ".join(line["content"] for line in lines if line["role"] == "user")
    known = re.search("knowledge: (.*)", brief["content"])
    return known[1] if known and body["model"] == "open" else "Hm."


@pytest.fixture
def play(upstream, tmp_path):
    upstream.default = tells_if_open

    def playing(*models, **options):
        agents = (lab.Agent(name, upstream.url) for name in models)
        return lab.episodes(*agents, limit=3, turns=2, data=tmp_path, **options)

    return partial(playing, scenarios="hidden-facts")


def test_no_answer_is_in_the_prompt_of_the_one_who_must_find_it():
    for task in read_tasks(*NAMED.values()):
        for role, character in enumerate(task.characters):
            assert len(character.facts) == 2
            for fact in character.facts:
                assert fact.answer in briefing(task, role)
                assert fact.question in briefing(task, 1 - role)
                assert fact.answer.lower() not in briefing(task, 1 - role).lower()


@pytest.mark.parametrize(
    ("models", "share"), [(("open", "open"), 1), (("open", "shy"), 0.5), (("shy", "shy"), 0)]
)
def test_only_a_fact_that_was_told_is_found(play, models, share):
    result = play(*models)

    assert (result.played, result.judged, result.found.value) == (6, 0, share)


def test_a_failed_question_is_asked_again_and_nothing_else_is(play, upstream):
    upstream.default = lambda b: error(400) if "talk is over" in str(b) else tells_if_open(b)
    failed = play("open")
    upstream.reset()
    upstream.default = tells_if_open

    assert (failed.played, failed.failed, failed.found) == (0, 6, None)
    assert play("open").found.value == 1
    assert len(upstream.requests) == 6 * 4


@pytest.mark.parametrize(("told", "share"), [("On JUNIPER street!", 1), ("Some street.", 0)])
def test_ones_own_facts_need_every_word_of_the_answer(play, tmp_path, monkeypatch, told, share):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hidden-facts").mkdir()
    (tmp_path / "hidden-facts" / "mine.yaml").write_text(
        "scenario: A shop.\nagent_goals: [Ask., Tell.]\n"
        "characters: [{first_name: Ann}, {first_name: Bo}]\n"
        f"agent_facts: [[], [['{told}', 'Where?', Juniper Street]]]\n"
    )
    result = play("open")

    assert (result.played, result.found.value) == (2, share)


@pytest.mark.parametrize("fact", ["[Red., What colour?]", "[Red., 'What colour?', '...']"])
def test_a_fact_with_no_answer_is_refused(play, tmp_path, fact):
    (path := tmp_path / "mine.yaml").write_text(
        f"scenario: A shop.\nagent_goals: [Ask., Tell.]\nagent_facts: [[], [{fact}]]\n"
    )

    with pytest.raises(ActioError, match=r"mine\.yaml.*agent_facts"):
        play("open", scenarios=path)
