import random

import pytest
from scipy import stats

from actio.cli.society_summary import show_society
from actio.errors import ConflictError, NotFoundError
from actio.lab.folder_lock import writing_to
from actio.lab.society import metrics
from actio.lab.society.network_view import MOST_AGENTS, NetworkView
from actio.lab.society.report import report_society
from actio.lab.society.round import Frame, Round, Words
from actio.lab.society.run import Run
from actio.lab.society.view import read_society, summarize_society
from tests.lab.society.agents import column, edges, fickle, opinions, table


def test_the_view_agrees_with_the_tables_and_has_intervals_across_runs(lab, upstream):
    upstream.default = fickle()
    out = lab.run(replicates=3)

    view = read_society(out)

    folders = (out, out / "replicates/2", out / "replicates/3")
    values = [column(folder, "same_camp")[2] for folder in folders]
    found = view.series["same_camp"][2]
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx((max(low, 0), high))
    frame = view.network.frames[2]
    assert frame.opinions == list(opinions(out, 2).values())
    assert [(str(a), str(b)) for a, b in frame.edges] == edges(out, 2)
    assert sum(map(sum, frame.mixing)) == 40
    assert all(m.text.startswith(f"Choose {m.opinion} ") for m in view.messages)
    assert (view.status, view.cost.calls) == ("finished", len(upstream.requests))


def test_a_run_that_has_saved_nothing_can_be_read(lab):
    lab.run(agents=2, rounds=0)
    (lab.out / "rounds/0000.jsonl").unlink()

    view = report_society(lab.out)

    assert (view.status, view.last_rounds, view.network) == ("stopped", [-1], None)
    with writing_to(lab.out):
        assert summarize_society(lab.out).status == "running"


def test_a_folder_with_no_run_is_named(tmp_path):
    with pytest.raises(NotFoundError, match="holds no run"):
        report_society(tmp_path)


def test_a_large_network_is_cut_down_but_counted_whole(tmp_path):
    dice, agents, run = random.Random(0), 10_000, Run(tmp_path)
    ties = [[0, *dice.sample(range(1, agents), 3)] for _ in range(agents)]
    frame = Frame(number=0, opinions=[dice.randint(-2, 2) for _ in ties], ties=ties)
    run.save(Round({}, frame, Words(reasons=[], messages=[])))

    view = NetworkView.of(run, list(map(str, range(agents))))

    [shown] = view.frames
    assert len(view.nodes) == MOST_AGENTS <= len(shown.edges)
    assert (sum(map(sum, shown.mixing)), sum(shown.in_degrees)) == (4 * agents, agents)
    assert len(view.model_dump_json()) < 50_000


def test_the_papers_curves_stay_with_the_run(lab, tables):
    lab.run(agents=2, rounds=35, self_regulation=True, paper=tables)
    lab.fork("ncb", at=34)
    lab.fork("nse", at=0, rounds=1)

    view = report_society(lab.out)

    assert view.paper["polarization"][40] == 1.292
    assert view.forks[0].paper_polarization[40] == 1.106
    assert (view.forks[1].paper_polarization, round(view.forks[1].paper_change, 1)) == ({}, -0.5)
    assert view.paper.keys() <= set(metrics.COLUMNS)
    assert table(lab.out / "interventions.csv")[0]["paper_percent"].startswith("-11.7")


def test_a_damaged_copy_of_the_papers_tables_is_named(lab):
    lab.run(agents=2, rounds=0)
    (lab.out / "paper.json").write_text('{"runs": [')

    with pytest.raises(ConflictError, match=r"paper\.json is damaged"):
        read_society(lab.out)


def test_a_fork_that_died_has_no_result_and_forks_are_compared_over_equal_rounds(
    lab, upstream, capsys
):
    upstream.default = fickle()
    lab.run(rounds=5)
    lab.fork("ri", at=0, rounds=2)
    long, died = lab.fork("nes", at=0), lab.fork("moi", at=0)
    for number in range(2, 6):
        (died / "rounds" / f"{number:04}.jsonl").unlink()

    view = read_society(lab.out)
    show_society(view, lab.out)

    moi, nes, _ = view.forks
    untouched, treated = column(lab.out, "polarization"), column(long, "polarization")
    assert (view.status, view.compared_rounds, moi.change, moi.reached) == ("stopped", 2, None, 1)
    assert nes.compared.value == pytest.approx(
        metrics.change_in_percent(untouched[1:3], treated[1:3])
    )
    assert nes.change.value == pytest.approx(metrics.change_in_percent(untouched[1:], treated[1:]))
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("moi-0 is unfinished: 1 of 5", " 1-2 ", "in 1-5"))


def test_the_interval_of_a_share_stays_between_none_and_all(lab, upstream):
    upstream.default = fickle()

    series = read_society(lab.run(replicates=2)).series

    shares = [estimate for name in metrics.SHARES.values() for estimate in series[name]]
    assert min(share.low for share in shares) == 0
    assert max(share.high for share in shares) <= 1
