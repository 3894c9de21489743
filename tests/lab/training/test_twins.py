from itertools import islice
from pathlib import Path

import pytest
import yaml

from actio.evaluation.probes import ABILITIES
from actio.lab.training import twins
from actio.lab.training.twins import dealt_twins, held_out_twins

FILES = sorted(Path(twins.__file__).parent.glob("*.yaml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_story_has_two_versions_and_a_question_that_tells_them_apart(path):
    assert path.stem.partition("-")[0] in ABILITIES
    for written in yaml.safe_load(path.read_bytes()):
        assert written["story"].count("{turn}") == 1, written
        assert len(set(written["turns"])) == 2, written
        assert written["asks"][0][1] != written["asks"][0][2], written
        assert all(len(set(answers)) > 1 for _, *answers in written["asks"]), written


@pytest.mark.parametrize("ability", ABILITIES)
def test_twins_share_their_options_and_none_is_held_out(ability):
    dealt = [(a.item, b.item) for a, b in islice(dealt_twins(ability, "test"), 600)]

    assert all(one.questions[0].options == other.questions[0].options for one, other in dealt)
    assert len({one.id for one, _ in dealt[:80]}) == 80
    assert not {one.family for one, _ in dealt} & {item.family for item in held_out_twins()}
    assert 0.3 < sum(one.questions[0].right == {0} for one, _ in dealt) / len(dealt) < 0.6


def test_the_working_gives_both_states_and_then_the_passage_that_decides():
    knows, missed = next(
        twin
        for twin in dealt_twins("mentalizing", "test")
        if twin[0].item.questions[0].text == "What state does Ngozi think the sheets are in?"
    )

    assert missed.working.splitlines() == [
        "How it seemed: the sheets are bone dry.",
        "How it is: a shower has soaked the sheets through.",
        "What decides it: She napped through the whole thing.",
        "So Ngozi does not know, and goes by how it seemed: the sheets are bone dry.",
    ]
    assert knows.working.endswith("how it is: a shower has soaked the sheets through.")
    assert [item.questions[0].answer for item, _ in (knows, missed)] == ["Wet", "Dry"]
