"""TRL's real trainers, on a tiny model and in this process."""

import json
import os
from unittest.mock import patch

import pytest
import torch
from peft import get_peft_model_state_dict
from safetensors.torch import load_file

from actio.errors import ActioError
from actio.lab.training.job import StageFiles
from actio.lab.training.rubric import Rubric
from actio.models.local.chat_template import ChatTemplate
from actio.models.local.model import Model
from tests.lab.training.jobs import prepared


class Killed(BaseException):
    pass


class ByLength(Rubric):
    """A random model never names an option, so the real rubric would leave GRPO nothing to do."""

    def __call__(self, completions, **_):
        return [len(completion[0]["content"]) / 400 for completion in completions]


@pytest.fixture(autouse=True)
def own_environment():
    # CI turns TRL's telemetry off, and Accelerate leaves variables behind.
    with patch.dict(os.environ, CI="1", TRL_EXPERIMENTAL_SILENCE="1"):
        yield


def train(run, stage, killed_after=None, rubric=ByLength):
    from actio.lab.training.stage import train_stage

    def progress(done):
        steps.append(done)
        if done - 1 == killed_after:
            raise Killed

    steps = []
    train_stage(run.out, stage, rubric(), progress)
    return steps


def weights(run, stage):
    return load_file(StageFiles(run.out, stage).adapter / "adapter_model.safetensors")


def differ(first, second):
    return any(not torch.equal(first[name], second[name]) for name in first)


def test_fine_tuning_lowers_the_loss_of_the_model_as_it_is_served(student, tmp_path):
    run = prepared(student, tmp_path / "run", stages="sft", steps="20", learning_rate=0.02)
    train(run, "sft")
    curve = run.publish({}).sft

    def loss(name):
        model = Model.load(str(name), device="cpu", dtype="float32")
        row = json.loads((run.out / "data" / "sft.jsonl").read_text().splitlines()[0])
        prompt = ChatTemplate(model.tokenizer).encode(row["prompt"])
        answer = model.tokenizer.encode(" " + row["completion"][0]["content"])
        labels = torch.tensor([[-100] * len(prompt) + answer])
        return model.network(torch.tensor([prompt + answer]), labels=labels).loss

    assert len(curve.loss) == 20
    assert sum(curve.loss[-5:]) < 0.9 * sum(curve.loss[:5])
    assert loss(run.out / "adapter") < 0.9 * loss(student)


def test_each_stage_goes_on_from_the_last_and_resumes_to_the_same_weights(student, tmp_path):
    whole, broken = (prepared(student, tmp_path / name, steps="3") for name in ("whole", "broken"))
    earlier = None
    for stage in ("sft", "distill", "rl"):
        assert train(whole, stage) == [1, 2, 3]
        with pytest.raises(Killed):
            train(broken, stage, killed_after=2)
        # As a kill in the middle of saving would leave it.
        (StageFiles(broken.out, stage).checkpoints / "checkpoint-3").mkdir()

        assert train(broken, stage) == [3]
        learned = weights(whole, stage)
        assert not differ(learned, weights(broken, stage)), stage
        assert not StageFiles(broken.out, stage).checkpoints.exists()
        if earlier:
            assert differ(learned, earlier)
            assert all(torch.allclose(learned[n], earlier[n], atol=1e-4) for n in learned)
        earlier = learned

    reports = [run.publish({}) for run in (whole, broken)]
    for stage in ("sft", "distill", "rl"):
        assert getattr(reports[0], stage).loss == getattr(reports[1], stage).loss
    assert len(reports[1].rl.reward) == 3


def test_a_larger_teacher_draws_the_student_towards_it(student, larger, tmp_path):
    flags = {"stages": "distill", "steps": "8", "learning_rate": 0.9, "teacher": str(larger)}
    run = prepared(student, tmp_path / "run", **flags)
    train(run, "distill")
    loss = run.publish({}).distill.loss

    assert sum(loss[-2:]) < sum(loss[:2])


def test_a_model_that_teaches_itself_keeps_the_teacher_it_began_with(
    student, tmp_path, monkeypatch
):
    from actio.lab.training import trainers

    built, build = [], trainers.self_distillation

    def keeping(*arguments, **parts):
        built.append(build(*arguments, **parts))
        return built[0]

    monkeypatch.setattr(trainers, "self_distillation", keeping)
    run = prepared(student, tmp_path / "run", steps="2")
    train(run, "sft")
    train(run, "distill")
    teacher = get_peft_model_state_dict(built[0].teacher_model, save_embedding_layers=False)

    assert not differ(teacher, weights(run, "sft"))
    assert differ(teacher, weights(run, "distill"))


def test_a_model_with_no_chat_template_is_served_with_the_one_it_learned(larger, tmp_path):
    run = prepared(larger, tmp_path / "run", stages="sft", steps="1")
    train(run, "sft")
    run.publish({})
    base, trained = (Model.load(str(name)).tokenizer for name in (larger, run.out / "adapter"))
    asked = [{"role": "user", "content": "Who?"}]

    assert trained.chat_template
    assert ChatTemplate(trained).encode(asked) == ChatTemplate(base).encode(asked)


def test_skipping_the_prompts_logits_changes_no_loss(student, tmp_path, monkeypatch):
    from trl.kernels.chunked_logprob import _use_triton
    from trl.trainer import utils

    from actio.lab.training import trainers

    def first_loss(name):
        run = prepared(student, tmp_path / name, stages="sft", steps="1")
        train(run, "sft")
        return run.publish({}).sft.loss

    skipping = first_loss("skipping")
    monkeypatch.setattr(trainers, "skip_prompt_logits", lambda: None)
    monkeypatch.setattr(utils, "_use_triton", _use_triton)

    assert first_loss("plain") == pytest.approx(skipping, rel=1e-3)


def test_a_loss_that_is_no_number_ends_the_stage(student, tmp_path):
    broken = Model.load(str(student), dtype="float32")
    broken.network.lm_head.weight.fill_(float("nan"))
    for part in (broken.network, broken.tokenizer):
        part.save_pretrained(tmp_path / "broken")
    run = prepared(tmp_path / "broken", tmp_path / "run", stages="sft")

    with pytest.raises(ActioError, match="The loss is nan"):
        train(run, "sft")
    assert not StageFiles(run.out, "sft").is_begun


def test_a_step_in_which_nothing_was_marked_has_no_reward(student, tmp_path):
    class Unmarked(Rubric):
        def __call__(self, completions, **_):
            return [None] * len(completions)

    run = prepared(student, tmp_path / "run", stages="rl", steps="1")
    train(run, "rl", rubric=Unmarked)

    assert run.publish({}).rl.reward == [None]
