"""`actio society`, as a user runs it."""

import subprocess

from tests import scripted, services
from tests.cli.running import ACTIO, actio
from tests.lab.society.agents import fickle, results


def test_a_run_is_killed_resumed_and_forked(lab, upstream, tmp_path):
    agents = upstream.default = fickle()
    unbroken = lab.run(out=tmp_path / "unbroken", rounds=3)
    total, out = len(upstream.requests), tmp_path / "killed"
    flags = ("--upstream", upstream.url, "--concurrency", 4)
    run = ("society", "run", "--agents", 10, "--rounds", 3, "--out", out, *flags)
    upstream.reset()
    upstream.answer(*[agents] * 150)
    upstream.default = scripted.STALL

    options = {"env": services.environment(data=tmp_path), "stdout": subprocess.PIPE, "text": True}
    with services.process(*ACTIO, *run, **options) as first, first.stdout:
        assert first.stdout.readline().startswith("Expecting about 280 calls to scripted")
        services.wait_for(lambda: len(upstream.requests) == 154, 120)
        first.kill()
    upstream.default = agents
    second = actio(*run, "--data", tmp_path / "served", data=tmp_path)

    assert second.returncode == 0, second.stderr
    assert [link.resolve() for link in (tmp_path / "served" / "lab").iterdir()] == [out.resolve()]
    assert results(out) == results(unbroken)
    assert len(upstream.requests) == total + 4
    assert "round 3: polarization" in second.stderr
    heads = [(out / f"{name}.csv").read_text() for name in ("opinions", "edges", "metrics")]
    assert heads[0].startswith("round,agent,opinion\n0,0,")
    assert heads[1].startswith("round,source,target\n0,0,")
    assert heads[2].startswith("round,polarization,same_camp,")

    forked = actio("society", "fork", out, "--at", 2, *flags, data=tmp_path)

    assert forked.returncode == 0, forked.stderr
    names = {path.name for path in (out / "forks").iterdir()}
    assert names == {"ri-2", "moi-2", "nse-2", "ncb-2", "nes-2"}
    assert "No confirmation bias" in forked.stdout
    figures = {path.stem for path in (out / "figures").glob("*.png")}
    assert figures == {"opinions", "network", "same_camp", "degrees", "interventions"}


def test_a_dry_run_costs_the_papers_study_and_loads_no_model(tmp_path):
    result = actio("society", "run", "--dry-run", data=tmp_path)

    assert result.stdout.startswith("Expecting about 361,000 calls")
    assert list(tmp_path.iterdir()) == []
