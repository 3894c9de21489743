import json

import pytest
from typer.testing import CliRunner

from actio.cli.norms import app

FISH = "Never reheat fish in the office microwave."
LUNCH = "Can I warm up my salmon in the microwave at work?"


@pytest.fixture
def run(tmp_path, monkeypatch, embedder):
    """Runs a command in a folder with rules.csv. The model that is loaded already serves."""
    monkeypatch.setattr("actio.models.embedder.Embedder", lambda _: embedder)
    monkeypatch.setattr(embedder, "close", lambda: None)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.csv").write_text(f"Rule;Exception\n{FISH};Fridays\n")
    return lambda *words, **options: CliRunner().invoke(app, [*words, "--data", "data"], **options)


def test_the_data_folder_may_come_from_its_variable(run):
    added = CliRunner().invoke(app, ["add", "rules.csv"], env={"ACTIO_DATA": "data"})
    assert added.stdout == "Added 1 norm.\n"
    assert run("add", "rules.csv").stdout == "Added 0 norms; 1 already there.\n"


def test_add_search_and_remove(run):
    assert run("add", "rules.csv", "--space", "a").stdout == "Added 1 norm.\n"
    assert run("add", "rules.csv", "--space", "a").stdout == "Added 0 norms; 1 already there.\n"
    assert FISH not in run("search", LUNCH).stdout
    assert f"{FISH}\n      Exceptions: Fridays" in run("search", LUNCH, "--space", "a").stdout
    [match] = json.loads(run("search", LUNCH, "--space", "a", "-k", "1", "--json").stdout)["norms"]
    assert run("remove", match["id"]).stdout == "Removed 1 norm.\n"
    assert FISH not in run("search", LUNCH, "--space", "a").stdout


def test_a_handbook_is_listed_replaced_and_removed(run, tmp_path):
    run("add", "rules.csv")
    (tmp_path / "rules.csv").write_text("Rule\nKnock first.\n")
    assert run("add", "rules.csv").stdout.endswith("removed 1 that only the earlier edition had.\n")
    run("add", "rules.csv", "--name", "Doors")
    assert run("list").stdout == "Doors  1 norm\nrules.csv  1 norm\n"
    assert run("remove", "--handbook", "rules.csv").stdout == "Removed 1 norm.\n"
    assert run("list").stdout == "Doors  1 norm\n"
    assert "one name" in run("add", "rules.csv", "other/rules.csv").exception.message


def test_standard_input_and_removal_by_source(run):
    assert json.loads(run("add", "-", "--json", input=f"- {FISH}").stdout)["added"] == 1
    assert run("remove", "--source", "stdin").stdout == "Removed 1 norm.\n"


def test_a_dry_run_or_one_bad_file_adds_nothing(run):
    assert json.loads(run("add", "rules.csv", "--dry-run").stdout)["text"] == FISH
    failed = run("add", "rules.csv", "missing.csv")
    assert failed.exception.message == "missing.csv: No such file or directory."
    assert run("add", "rules.csv", "--space", "").exit_code == 2
    assert FISH not in run("search", LUNCH).stdout


def test_nothing_is_an_answer(run):
    assert run("search", "What is the capital of Peru?").stdout == "No norm applies.\n"
