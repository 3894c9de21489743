"""Seeds, replicates, resuming, and a folder that holds one design."""

import json

import pytest

from actio.errors import ActioError, ConflictError
from actio.lab.folder_lock import writing_to
from actio.lab.runs import runs_folder
from tests.lab.society.agents import fickle, results


def test_the_seed_decides_the_result_whatever_the_concurrency(lab, upstream, tmp_path):
    upstream.default = fickle()

    one, many, other = (
        results(lab.run(out=tmp_path / name, agents=6, self_regulation=True, **options))
        for name, options in {"a": {"concurrency": 1}, "b": {}, "c": {"seed": 1}}.items()
    )

    assert one == many
    assert all(one[name] != other[name] for name in one)


def test_a_finished_run_can_be_extended_as_if_it_had_never_stopped(lab, upstream, tmp_path):
    upstream.default = fickle()
    whole = lab.run(out=tmp_path / "whole", agents=6, rounds=3, replicates=2)
    total = len(upstream.requests)

    lab.run(agents=6, rounds=2)
    (lab.out / "edges.csv").write_text("round,sou")
    (lab.out / ".journal").write_text('\n["key", {"answ')
    lab.run(agents=6, rounds=3, replicates=2)

    assert results(lab.out) == results(whole)
    assert len(upstream.requests) == 2 * total
    assert lab.expected_calls == 54 + 6 + 3 * 54
    assert (whole / "opinions.csv").read_text() != (whole / "replicates/2/opinions.csv").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"agents": 4}, "agents: the run in .* has 3, not 4"),
        ({"seed": 1}, "seed: .* has 0, not 1"),
        ({"self_regulation": True}, "self-regulation: .* has False, not True"),
        ({"issue": "abortion"}, "issue: .* has another"),
        ({"actio": True}, "actio: "),
        ({"temperature": 0}, "temperature: "),
        ({"rounds": 0}, "rounds: .* has 1 already"),
    ],
)
def test_a_changed_setting_is_refused_and_nothing_is_lost(lab, change, message):
    before = results(lab.run(agents=3, rounds=1))

    with pytest.raises(ConflictError, match=message):
        lab.run(**{"agents": 3, "rounds": 1, **change})
    assert results(lab.out) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"agents": 1}, "agents: .*2"),
        ({"rounds": -1}, "rounds: "),
        ({"degree": 3}, "degree: .*multiple of 2"),
        ({"temperature": float("nan")}, "temperature: "),
        ({"actio": True, "supports": "starling,memory"}, "supports: unknown support 'memory'"),
        ({"directed": True}, "directed: "),
        ({"extra_body": "{"}, "extra_body: Invalid JSON"),
        ({"extra_body": '{"stream": true}'}, "extra_body: stream is set by the run"),
        ({"issue": "guns"}, "issue: 'guns' is not a file or one of abortion, flat-earth"),
        ({"paper": "nowhere"}, "paper: nowhere has none of the paper's tables"),
    ],
)
def test_a_bad_option_is_named_before_anything_is_written(lab, options, message):
    with pytest.raises(ActioError, match=message):
        lab.run(**options)
    assert not lab.out.exists()


def test_a_users_own_files_are_never_overwritten(lab):
    lab.out.mkdir()
    (lab.out / "edges.csv").write_text("mine")

    with pytest.raises(ConflictError, match=r"has its own edges\.csv"):
        lab.run()
    assert (lab.out / "edges.csv").read_text() == "mine"


def test_two_processes_cannot_write_to_one_folder(lab):
    with writing_to(lab.out), pytest.raises(ConflictError, match="Another process"):
        lab.run()


def test_a_newer_format_or_a_damaged_round_is_named(lab):
    lab.run(agents=2)
    (lab.out / "rounds/0001.jsonl").write_text("{}")
    with pytest.raises(ConflictError, match=r"0001\.jsonl is damaged"):
        lab.run(agents=2)

    manifest = lab.out / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 2}))
    with pytest.raises(ConflictError, match="newer Actio"):
        lab.run(agents=2)


def test_every_run_is_found_from_the_data_folder(lab):
    elsewhere = lab.run(agents=2, rounds=0)
    default = lab.run(agents=2, rounds=0, out=None)

    assert lab.run(agents=2, rounds=1, out=None) == default
    listed = {entry.resolve() for entry in runs_folder(lab.settings).iterdir()}
    assert listed == {elsewhere, default}
