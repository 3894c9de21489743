import re

import pytest
from typer.testing import CliRunner

from actio.cli.society import app
from actio.errors import ConflictError
from tests.lab.society.agents import Agents, calls, moving_to, table


def test_agents_who_drift_left_score_their_drift_until_they_check_it(lab, upstream, tmp_path):
    upstream.default = Agents(
        update=lambda call: moving_to(min(call.own + 2, 2), call),
        check=lambda call: {"answer": "credible" not in call.prompt},
    )

    result = lab.inconsistency()

    plain, regulated = result.conditions
    assert plain.inconsistency.value == pytest.approx((2 + 2 + 2 + 1 + 0) / 5)
    assert plain.moves[0] == [0, 0, 2, 0, 0]
    assert regulated.inconsistency.value == 0
    assert all(call.heard == [call.own] for call in calls(upstream, "update"))
    assert len(table(lab.out / "pairs.csv")) == 20

    flags = ["--upstream", upstream.url, "--pairs", "2", "--out", str(lab.out)]
    again = CliRunner().invoke(app, ["inconsistency", *flags], env={"ACTIO_DATA": str(tmp_path)})

    assert re.search(r"Plain +1\.400", again.stdout), again.output
    assert (lab.out / "figures/inconsistency.png").read_bytes().startswith(b"\x89PNG")


def test_a_failed_pair_is_left_out_and_each_level_still_counts_the_same(lab, upstream):
    failures = iter(["No."] * 4)

    def update(call):
        return next(failures, moving_to(0, call)) if call.own == 2 else moving_to(call.own, call)

    upstream.default = Agents(update=update)

    plain, _ = lab.inconsistency(concurrency=1).conditions

    assert (plain.failed, plain.moves[4]) == (1, [0, 0, 1, 0, 0])
    assert plain.inconsistency.value == pytest.approx(2 / 5)


def test_more_pairs_cost_only_the_new_calls(lab, upstream):
    lab.inconsistency(pairs=1)
    lab.inconsistency(pairs=2)

    assert (len(upstream.requests), lab.expected_calls) == (120, 60)
    with pytest.raises(ConflictError, match="seed: "):
        lab.inconsistency(seed=1)
    with pytest.raises(ConflictError, match="another kind of run"):
        lab.run()


def test_results_are_not_written_over_even_with_the_journal_gone(lab):
    lab.inconsistency(pairs=2)
    (lab.out / ".journal").unlink()

    with pytest.raises(ConflictError, match="seed: "):
        lab.inconsistency(seed=1)
    with pytest.raises(ConflictError, match=r"pairs: .* has 2 already"):
        lab.inconsistency(pairs=1)


def test_a_users_own_table_is_never_overwritten(lab):
    lab.out.mkdir()
    (lab.out / "pairs.csv").write_text("mine")

    with pytest.raises(ConflictError, match=r"has its own pairs\.csv"):
        lab.inconsistency()


def test_pairs_that_never_move_give_no_interval(lab):
    plain, _ = lab.inconsistency().conditions

    assert plain.inconsistency.model_dump() == {"value": 0, "low": None, "high": None}
