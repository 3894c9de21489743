import sys

import pytest
import torch
from transformers import AutoConfig

from actio.errors import ActioError
from actio.lab.training import checks, footprint
from actio.lab.training.footprint import Fit, Footprint
from actio.lab.training.job import StageFiles
from tests.lab.tiny import save_tiny_model, tiny_network
from tests.lab.training.jobs import job, prepared

CPU = torch.device("cpu")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "peft", None)

    with pytest.raises(ActioError, match=r'peft is not installed.*"actio-runtime\[train\]"'):
        checks.check_extra()


def test_a_model_too_large_is_refused_by_its_configuration_alone(tmp_path):
    sizes = {"hidden_size": 65536, "intermediate_size": 262144, "num_hidden_layers": 40}
    AutoConfig.for_model("llama", **sizes).save_pretrained(tmp_path / "huge")

    with pytest.raises(ActioError, match=r"sft stage needs about \d{4,}\.\d GB .* GB is free"):
        prepared(tmp_path / "huge", tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_activations_are_recomputed_only_where_they_would_not_fit(tmp_path, monkeypatch):
    sizes = {"num_hidden_layers": 12}
    small = job(model=str(save_tiny_model(tmp_path, **sizes)))
    size = Footprint.of(small)
    roomy = size.needs(CPU, small, Fit(1, False))

    assert size.weights == tiny_network(**sizes).num_parameters()
    monkeypatch.setattr(footprint, "free_memory", lambda _: roomy)
    assert size.fitted(CPU, small) == Fit(1, False)
    with pytest.raises(ActioError, match="for each process"):
        size.fitted(CPU, job(processes=2))
    monkeypatch.setattr(footprint, "free_memory", lambda _: roomy - 1)
    assert size.fitted(CPU, small) == Fit(1, True)


def test_a_teacher_must_have_the_students_tokens(student, tmp_path):
    other = save_tiny_model(tmp_path / "other")

    with pytest.raises(ActioError, match="has other tokens than"):
        prepared(student, tmp_path / "run", teacher=str(other))


@pytest.mark.parametrize(
    ("file", "message"),
    [("adapter_config.json", "is an adapter"), ("notes.txt", "lacks config.json")],
)
def test_what_is_no_whole_model_is_refused(tmp_path, file, message):
    (tmp_path / file).write_text("{}")

    with pytest.raises(ActioError, match=message):
        prepared(tmp_path, tmp_path / "run")


def test_another_commands_report_is_not_overwritten(student, tmp_path):
    (tmp_path / "report.json").write_text("{}")

    with pytest.raises(ActioError, match="holds the report of something else"):
        prepared(student, tmp_path)


@pytest.fixture
def distilled(student, tmp_path):
    """A folder in which distill, and no other stage, has finished."""
    run = prepared(student, tmp_path / "run", stages="distill")
    StageFiles(run.out, "distill").curve.touch()
    return run.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"stages": "distill", "steps": "3"}, "has begun distill with steps 2"),
        ({"stages": "distill", "batch_size": 8}, "has begun distill with batch size 4"),
        ({"stages": "sft,distill"}, "has begun distill, so sft cannot go before it"),
        ({"stages": "rl", "rank": 8}, "has an adapter of rank 4"),
    ],
)
def test_what_was_learned_is_not_changed(student, distilled, flags, message):
    with pytest.raises(ActioError, match=message):
        prepared(student, distilled, **flags)


def test_a_later_command_adds_a_stage(student, distilled):
    [added] = prepared(student, distilled, stages="rl", steps="5").remaining

    assert (added.stage, added.after) == ("rl", "distill")


def test_a_stage_that_never_took_a_step_may_change(student, tmp_path):
    prepared(student, tmp_path / "run", stages="sft")
    run = prepared(student, tmp_path / "run", stages="sft", steps="3")

    assert len((run.out / "data" / "sft.jsonl").read_text().splitlines()) == 12
