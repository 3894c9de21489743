import json
import signal
import subprocess

import psutil
import pytest

from tests import services
from tests.cli.running import ACTIO, actio, alive, refusal

QUESTION = {"story": "Ann hid the key.", "question": "Who hid it?", "options": ["Ann", "Bo"]}


@pytest.fixture
def command(student, tmp_path):
    flags = {"model": student, "out": tmp_path / "run", "data": tmp_path / "store"}
    return ["train", *(f"--{name}={value}" for name, value in flags.items()), "--batch-size=4"]


def test_a_whole_run(command, student, upstream, tmp_path):
    upstream.default = (
        '{"conclusion": 1, "minds": 1, "evidence": 1, "reasoning": 1, "faithfulness": 1}'
    )
    (tmp_path / "mine.jsonl").write_text(json.dumps({**QUESTION, "answer": "A"}))
    flags = ["--steps=2,1,12", "--limit=3", f"--eval-data={tmp_path / 'mine.jsonl'}"]

    result = actio(*command, *flags, f"--judge-upstream={upstream.url}")

    assert result.returncode == 0, result.stderr
    report = json.loads((tmp_path / "run" / "report.json").read_text())
    assert [len(report[stage]["loss"]) for stage in ("sft", "distill", "rl")] == [2, 1, 12]
    assert 0.5 in report["rl"]["reward"]
    assert {name: s["items"] for name, s in report["scores"].items()} == {
        "probes": 3,
        "twins": 3,
        "mine": 1,
    }
    probes = report["scores"]["probes"]
    for arm in ("alone", "cot", "actio"):
        change = probes["after"][arm]["accuracy"] - probes["before"][arm]["accuracy"]
        assert probes["change"][arm]["points"] == pytest.approx(change)
    adapter = json.loads((tmp_path / "run" / "adapter" / "adapter_config.json").read_text())
    assert adapter["base_model_name_or_path"] == str(student)
    assert f"actio serve --model {tmp_path / 'run' / 'adapter'}" in result.stdout


def test_two_processes_stop_cleanly_and_carry_on(command, tmp_path):
    command += ["--stages=sft", "--steps=20", "--processes=2", "--limit=0"]
    options = {"env": services.environment(), "stderr": subprocess.PIPE, "text": True}
    with services.process(*ACTIO, *command, **options) as run, run.stderr:
        assert "sft: 2 of 20\n" in iter(run.stderr)
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130
    assert len(children) >= 3
    assert alive(children) == []

    result = actio(*command)

    assert result.returncode == 0, result.stderr
    assert "sft: 20 of 20" in result.stderr
    assert len(json.loads((tmp_path / "run" / "report.json").read_text())["sft"]["loss"]) == 20
    assert len((tmp_path / "run" / "data" / "sft.jsonl").read_text().splitlines()) == 20 * 4 * 2


@pytest.fixture
def without_extra(tmp_path):
    hidden = "import sys; sys.modules.update(trl=None, peft=None)"
    (tmp_path / "sitecustomize.py").write_text(hidden)
    return {"PYTHONPATH": str(tmp_path)}


def test_without_the_extra_nothing_starts(command, without_extra, tmp_path):
    assert "needs the train extra" in refusal(actio(*command, variables=without_extra))
    assert not (tmp_path / "run").exists()


def test_the_data_needs_no_extra_and_is_in_trls_formats(command, without_extra, tmp_path):
    from datasets import Dataset
    from trl import is_conversational

    result = actio(*command, "--data-only", "--steps=2", variables=without_extra)

    assert result.returncode == 0, result.stderr
    for stage, rows in (("sft", 8), ("distill", 8), ("rl", 2)):
        file = tmp_path / "run" / "data" / f"{stage}.jsonl"
        data = Dataset.from_json(str(file), cache_dir=str(tmp_path / "cache"))
        assert len(data) == rows
        assert all(map(is_conversational, data))


def test_a_judge_that_is_not_there_is_found_first(command, upstream, tmp_path):
    result = actio(*command, f"--judge-upstream={upstream.url}/elsewhere")

    assert refusal(result).startswith("The judge cannot be used.")
    assert not (tmp_path / "run").exists()
