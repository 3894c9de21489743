"""A fork starts from a saved round, and differs from the untouched run by its rules alone."""

import json
from collections import Counter

import pytest

from actio.errors import ActioError
from actio.lab.society.intervention import Intervention
from actio.lab.society.view import read_society
from tests.lab.society.agents import (
    Agents,
    calls,
    column,
    edges,
    fickle,
    moving_to,
    opinions,
    results,
    table,
)


@pytest.fixture
def fork(lab, upstream):
    lab.run()
    upstream.requests.clear()
    return lambda intervention: lab.fork(intervention, at=1)


@pytest.fixture
def own(tmp_path):
    def write(text):
        (tmp_path / "Own rule.yaml").write_text(text)
        return tmp_path / "Own rule.yaml"

    return write


def test_a_fork_whose_rule_never_bites_repeats_the_untouched_run(lab, upstream, own):
    upstream.default = fickle()
    before = results(lab.run(rounds=3))

    forked = lab.fork(own("deliver: {opinions: [2, 1, 0, -1, -2]}"), at=1)

    assert forked == lab.out / "forks" / "own-rule-1"
    for name in ("opinions.csv", "edges.csv", "metrics.csv"):
        assert (forked / name).read_bytes() == (lab.out / name).read_bytes()
    assert {row["round"] for row in table(forked / "messages.csv")} == {"2", "3"}
    assert before.items() <= results(lab.out).items()


def test_random_interaction_draws_as_many_partners_afresh(fork, lab, upstream):
    out = fork("RI")

    assert set(Counter(source for source, _ in set(edges(out, 2))).values()) == {4}
    assert edges(out, 2) != edges(out, 1) == edges(lab.out, 1)
    assert calls(upstream, "tie") == []
    assert lab.expected_calls == 50


def test_moderate_opposition_delivers_only_from_moderates_of_the_other_camp(fork):
    out = fork("moi")

    held = opinions(out, 1)
    allowed = [(a, b) for a, b in edges(out, 2) if abs(held[a]) == 1 and held[a] * held[b] < 0]
    assert [(row["source"], row["target"]) for row in table(out / "messages.csv")] == allowed != []


@pytest.mark.parametrize(("name", "stage"), [("nse", "tie"), ("ncb", "update")])
def test_a_trait_enters_the_prompts_of_its_stage_alone(fork, upstream, name, stage):
    fork(name)

    sentence = getattr(Intervention.load(name).prompts, stage)
    for each in ("tie", "message", "update"):
        assert {sentence in call.prompt for call in calls(upstream, each)} == {each == stage}


def test_the_neutral_voice_writes_twice_to_each_agent_and_is_no_agent(fork, lab, upstream):
    out = fork("nes")

    sent = [row for row in table(out / "messages.csv") if row["source"] == "(outside)"]
    assert Counter(row["target"] for row in sent) == dict.fromkeys(opinions(out, 2), 2)
    assert all(row["text"].startswith("Choose 0") for row in sent)
    assert {len(call.inbox) for call in calls(upstream, "update")} == {6}
    assert edges(out, 2) == edges(lab.out, 2)
    assert lab.expected_calls == len(upstream.requests)


def test_an_own_intervention_reaches_its_share_of_agents(fork, own, upstream):
    fork(own("reach: 0.3\nties: fixed\nprompts: {message: Be kind.}\nvoice: {opinion: -2}"))

    assert len(calls(upstream, "tie")) == 7 * 4
    assert sum("Be kind." in call.prompt for call in calls(upstream, "message")) == 3 * 4
    assert len(calls(upstream, "message")) == 40 + 3


def test_the_effect_is_measured_against_the_untouched_run_in_each_replicate(lab, upstream):
    def update(call):
        halved = "open-minded" in call.prompt and abs(call.own) == 2
        return moving_to(call.own // 2 if halved else call.own, call)

    upstream.default = Agents(update=update)
    lab.run(rounds=1, replicates=2)

    forked = lab.fork("ncb", at=1, rounds=2)

    assert column(lab.out / "replicates/2", "polarization") == [0.8, 0.8, 0.8]
    assert column(forked / "replicates/2", "polarization") == [0.8, 0.8, 0.6]
    [found] = read_society(lab.out).forks
    assert (found.change.value, found.change.low) == pytest.approx((-25, -25))
    assert found.cost.calls == 180


def test_a_fork_may_end_before_the_run_does(lab):
    lab.run(agents=2, rounds=3)

    forked = lab.fork("ncb", at=0, rounds=1)

    assert (column(forked, "round"), column(lab.out, "round")) == ([0, 1], [0, 1, 2, 3])
    assert read_society(lab.out).forks[0].change.value == 0


def test_a_fork_that_cannot_be_made_is_refused(fork, lab, own):
    fork(own("ties: fixed"))

    with pytest.raises(ActioError, match="under other rules"):
        fork(own("ties: random"))
    with pytest.raises(ActioError, match="at: the run ends at round 2"):
        lab.fork("ri", at=2)
    lab.settings = lab.settings.model_copy(update={"upstream": None})
    with pytest.raises(ActioError, match="upstream: give it again"):
        fork("ri")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: Nothing", "it changes nothing"),
        ("prompt: {update: Hello}", "prompt: is not a known field"),
        ("ties: fixed\nprompts: {tie: Hello}", "never asked"),
        ("voice: {opinion: 3}", "voice.opinion: "),
        ("ties: fixed\nvoice: [", r"yaml:2: not YAML"),
        ("", "expected lines"),
    ],
)
def test_a_bad_file_is_explained(own, text, message):
    with pytest.raises(ActioError, match=message):
        Intervention.load(own(text))


def test_a_name_cannot_leave_the_folder(own):
    assert Intervention.load(own("name: ../../x\nties: fixed")).name == "x"


def test_a_copy_from_a_manifest_means_the_same(tmp_path):
    original = Intervention(name="kind", prompts={"message": "Smile 🙂", "update": "null"})
    (path := tmp_path / "copy.json").write_text(json.dumps(original.model_dump()))

    assert Intervention.load(path) == original
