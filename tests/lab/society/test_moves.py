"""Moves measured on agents whose rule is known, and the stand-in that acts by them."""

import pytest

from actio.errors import ConflictError, InvalidRequestError
from actio.lab.society.intervention import Rules
from actio.lab.society.issue import LEVELS, Issue
from actio.lab.society.manifest import Odds
from actio.lab.society.stand_in import StandIn
from tests.cli.running import actio
from tests.lab.society.agents import LABELS, Agents, column, moving_to, opinions, results


def stubborn_unless_told(call):
    if "Someone wrote" in call.prompt:
        return {"opinion": LABELS[int(call.prompt.partition("Choose ")[2].split()[0])]}
    return moving_to(call.heard[0] if "open-minded" in call.prompt else call.own, call)


def clannish():
    return Agents(
        update=stubborn_unless_told,
        tie=lambda call: {"keep": call.own <= call.other or "wide range" in call.prompt},
    )


def test_each_kind_of_message_is_measured_under_each_prompt(lab, upstream):
    upstream.default = clannish()
    found = lab.moves()
    plain, open_minded = found.effects

    assert len(upstream.requests) == lab.expected_calls
    assert (plain.changed.value, plain.toward.value) == (0, 0)
    assert (open_minded.changed.value, open_minded.toward.value) == (0.8, 2)
    assert (open_minded.outward.value, open_minded.backfire.value) == (0, -3)
    assert plain.changed.high == 0
    assert found.understood.value == 1
    assert found.odds.keeps[""] == [[float(own <= other) for other in LEVELS] for own in LEVELS]
    assert found.odds.ends[""][0][4] == [0, 0, 0, 0, 1]
    # Four draws were seen. The fifth is like any meeting's, and 4 of the 25 moved to this end.
    assert found.odds.ends[open_minded.addition][0][4][0] == pytest.approx((4 + 4 / 25) / 5)


def test_an_opinion_that_nobody_was_seen_to_leave_is_no_trap(lab, upstream):
    def only_neutrals_move(call):
        return moving_to(0 if "Someone wrote" in call.prompt else call.own or 1, call)

    upstream.default = Agents(update=only_neutrals_move)
    odds = lab.moves().odds.ends[""]

    assert odds[0][4] == pytest.approx([0, 0, 0, 0.04, 0.96])


def test_a_stand_in_agrees_in_the_end_if_the_real_agents_would(lab, upstream):
    upstream.default = Agents(update=lambda call: moving_to(0, call))

    stood_in = lab.run(agents=100, rounds=6, stand_in=lab.moves().folder)

    assert column(stood_in, "polarization")[-1] == 0


def test_more_pairs_ask_only_about_the_new_ones_and_other_settings_are_refused(lab, upstream):
    upstream.default = clannish()
    lab.moves()
    upstream.requests.clear()
    lab.moves(pairs=2)

    assert len(upstream.requests) == lab.expected_calls == 630
    with pytest.raises(ConflictError, match="has 2 already"):
        lab.moves()
    with pytest.raises(ConflictError, match=r"^words:"):
        lab.moves(pairs=2, words=20)


def test_a_stand_in_plays_as_the_agents_that_were_measured(lab, upstream, tmp_path):
    upstream.default = clannish()
    measured = lab.moves().folder
    real = lab.run(agents=30, out=tmp_path / "real")
    upstream.reset()
    stood_in = lab.run(agents=30, stand_in=measured)

    assert (stood_in / "edges.csv").read_text() == (real / "edges.csv").read_text()
    assert opinions(stood_in, 2) == opinions(real, 2) == opinions(real, 0)
    assert column(lab.fork("nse", at=0), "rewired")[1:] == [0, 0]
    assert column(lab.fork("ncb", at=0), "changed")[1] > 0.5
    assert results(lab.run(agents=30, stand_in=measured, out=tmp_path / "again")).items() <= (
        results(stood_in).items()
    )
    assert upstream.requests == []


async def test_a_stand_in_that_hears_both_camps_heeds_either():
    persuaded = [[[float(end == sender) for end in LEVELS]] * 5 for sender in LEVELS]
    odds = Odds(sends=[[1] * 5] * 5, keeps={"": [[1] * 5] * 5}, ends={"": persuaded})
    stand_in = StandIn(odds, Issue.load("parties"), 0)
    right, left = [await stand_in.express(0, level) for level in (-2, 2)]
    heard = [right.reasons, left.reasons]

    assert {(await stand_in.update(n, left, heard, Rules())).opinion for n in range(20)} == {-2, 2}


def test_a_stand_in_refuses_what_it_cannot_act_out(lab, upstream, tmp_path):
    upstream.default = clannish()
    measured, calm = lab.moves().folder, tmp_path / "calm.yaml"
    for option in ({"self_regulation": True}, {"words": 50}, {"issue": "abortion"}):
        with pytest.raises(InvalidRequestError, match=f"^{min(option).replace('_', '-')}:"):
            lab.run(stand_in=measured, **option)
    with pytest.raises(InvalidRequestError, match=r"nowhere"):
        lab.run(stand_in=tmp_path / "nowhere")

    lab.run(stand_in=measured)
    for stage, cause in (("message", "writes none"), ("update", "not measured")):
        calm.write_text(f"prompts: {{{stage}: Stay calm.}}")
        with pytest.raises(InvalidRequestError, match=cause):
            lab.fork(calm)
    lab.moves(intervention=[calm])
    assert "Stay calm." in lab.moves().odds.ends
    calm.write_text("prompts: {message: Stay calm.}")
    with pytest.raises(InvalidRequestError, match="writes none"):
        lab.moves(intervention=[calm])


def test_the_commands_say_that_it_is_a_stand_in_and_load_no_model(upstream, tmp_path):
    upstream.default = clannish()
    moves, out = tmp_path / "moves", tmp_path / "out"
    commands = (
        ("moves", "--pairs", 1, "--upstream", upstream.url, "--out", moves),
        ("run", "--stand-in", moves, "--agents", 10, "--rounds", 1, "--out", out),
    )
    measured, run = (actio("society", *command, data=tmp_path) for command in commands)

    assert "sender's camp: 1.00" in measured.stdout, measured.stderr
    assert "These figures are from a stand-in for scripted" in run.stdout, run.stderr
    assert "Loading" not in run.stderr
