import sys

import pytest
import torch
from transformers import AutoConfig

from actio.errors import ActioError
from actio.lab.training import checks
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


def test_activations_are_recomputed_only_where_they_would_not_fit(tmp_path):
    sizes = {"num_hidden_layers": 12}
    small = job(model=str(save_tiny_model(tmp_path, **sizes)))
    size = Footprint.of(small)
    roomy = size.needs(CPU, small, Fit(1, False))

    assert size.weights == tiny_network(**sizes).num_parameters()
    assert size.fitted(CPU, small, roomy) == Fit(1, False)
    assert size.fitted(CPU, small, roomy - 1) == Fit(1, True)
    assert Footprint.of(small, judge=small.model).weights == 2 * size.weights


@pytest.mark.parametrize("has_spare_rows", [False, True])
def test_a_teacher_must_have_the_students_tokens(student, tmp_path, has_spare_rows):
    other = save_tiny_model(tmp_path / "other", vocab_size=2048)
    if has_spare_rows:
        checks.tokenizer_of(str(student)).save_pretrained(other)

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


@pytest.mark.parametrize("name", ["report.json", "data", "adapter"])
def test_what_is_not_a_runs_is_not_overwritten(student, tmp_path, name):
    (tmp_path / name).touch()

    with pytest.raises(ActioError, match=f"{name} is not from `actio train`"):
        prepared(student, tmp_path)


def test_a_library_too_old_is_named(monkeypatch):
    monkeypatch.setattr(checks, "version", lambda name: "0.1")

    with pytest.raises(ActioError, match=r"needs accelerate>=.*, not 0\.1"):
        checks.check_extra()


@pytest.fixture
def distilled(student, tmp_path):
    """A folder in which distill, and no other stage, has finished."""
    run = prepared(student, tmp_path / "run", stages="distill")
    StageFiles(run.out, "distill").curve.touch()
    return run.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"stages": "distill", "steps": "3"}, "has begun distill with --steps 2"),
        ({"stages": "distill", "batch_size": 8}, "has begun distill with --batch-size 4"),
        ({"stages": "distill", "learning_rate": 0.1}, "with another --learning-rate"),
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
