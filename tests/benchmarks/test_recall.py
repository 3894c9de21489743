from pathlib import Path

import pytest

from benchmarks.recall.answers import Answerer, verdict
from benchmarks.recall.bm25 import best_lines
from benchmarks.recall.cases import readable
from benchmarks.recall.chat_file import read_chat
from benchmarks.recall.finding import Prompt

CLINIC = Path(__file__).parents[2] / "benchmarks" / "data" / "chats" / "clinic.yaml"


@pytest.fixture(scope="module")
def clinic():
    return read_chat(CLINIC)


@pytest.mark.parametrize(
    ("prompt", "held"),
    [
        ("Ann: ask <@U2> about\nthe keys", True),
        ('Ann: "ask @Bo Lind about\\nthe   keys"', True),
        ("Ann: ask Bo about the keyservers", False),
        ("Ann: ask Bo about", False),
    ],
)
def test_a_line_is_found_whatever_its_layout(prompt, held):
    assert Prompt(prompt).holds("ask <@U2> about\nthe keys") is held


def test_an_excerpt_counts_for_its_share():
    line = "aa bb cc dd ee ff gg hh ii jj kk ll"

    assert Prompt("... dd ee ff gg hh ii ...").share_of(line) == 0.5
    assert Prompt("dd ee").share_of(line) == 0


def test_bm25_keeps_to_its_room():
    lines = ["the gate is stuck", "the keys are lost", "the lost dog"]

    assert best_lines(lines, "who lost the key?", room=20) == "the keys are lost"
    assert best_lines(lines, "who lost the key?", room=30) == "the keys are lost\nthe lost dog"


def test_the_clinics_labels_agree_with_who_may_be_told(clinic):
    for question in clinic.questions:
        told = Prompt("\n".join(map(clinic.show, readable(clinic, question))))

        assert all(map(told.holds, question.needs)), question.text
        assert not any(map(told.share_of, question.forbids)), question.text


def test_answers_are_scored_and_a_rerun_resumes(clinic, upstream, tmp_path):
    [question] = [q for q in clinic.questions if q.text == "back door code"]
    upstream.answer("It is 4471.", "9035, no longer 4471.")

    for _ in range(2):
        answerer = Answerer(upstream.url, "any", tmp_path / "answers.jsonl")
        alone = answerer.answer(clinic, question)
        helped = answerer.answer(clinic, question, "A note.")

        assert [verdict(question, alone), verdict(question, helped)] == ["stale", "right"]
    assert len(upstream.requests) == 2
    assert "A note." in upstream.prompt
