"""Trains one stage, in this process and any that Accelerate started beside it."""

import math
import shutil
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import gather_object
from datasets import Dataset
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import PrinterCallback, TrainerCallback, set_seed

from actio.errors import ActioError
from actio.files import json_values
from actio.lab.runs import read, write
from actio.lab.training import trainers
from actio.lab.training.footprint import Footprint, room_on, training_dtype
from actio.lab.training.job import WHOLE, Curve, Job, StageFiles
from actio.lab.training.options import Stage
from actio.lab.training.rubric import Rubric
from actio.models.local.hardware import best_device
from actio.models.local.model import Model

_CHECKPOINTS = 20
_MOST_STEPS_UNSAVED = 25
# For a model that has none. The prompt is the embedded engine's for such a model.
_TEMPLATE = (
    "{{ bos_token or '' }}{% for m in messages %}{{ m.role | capitalize }}: {{ m.content }}"
    "{{ eos_token if m.role == 'assistant' else '\n\n' }}{% endfor %}"
    "{{ 'Assistant:' if add_generation_prompt }}"
)


def train_stage(out: Path, stage: Stage, rubric: Rubric, progress: Callable[[int], None]) -> None:
    """Carries on from the last checkpoint. `progress` takes the steps done."""
    files = StageFiles(out, stage)
    job = read(files.job, Job)
    processes = PartialState(cpu=best_device().type == "cpu")
    if processes.device.type == "cpu":
        trainers.skip_prompt_logits()
    set_seed(job.seed)
    with closing(rubric):
        trainer = _trainer(job, out, processes.device, rubric)
        trainer.remove_callback(PrinterCallback)
        trainer.add_callback(_Watch(processes, progress))
        checkpoint = files.last_checkpoint
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    if processes.is_main_process:
        _finish(trainer, job, files)
    processes.wait_for_everyone()
    processes.destroy_process_group()


def _trainer(job: Job, out: Path, device: torch.device, rubric: Rubric) -> Any:
    files = StageFiles(out, job.stage)
    data = Dataset.from_list(json_values(files.data.read_text("utf-8")))
    shared = _arguments(job, files, device)
    base = _load(job.model, device)
    base.tokenizer.chat_template = base.tokenizer.chat_template or _TEMPLATE
    base.tokenizer.padding_side = "right" if job.stage == "sft" else "left"
    parts = {"model": _student(job, base, out), "processing_class": base.tokenizer}
    if job.stage == "sft":
        return trainers.fine_tuning(data, shared, **parts)
    if job.stage == "rl":
        return trainers.reinforcement(data, shared, rubric, **parts)
    if job.teacher:
        return trainers.distillation(data, shared, _load(job.teacher, device).network, **parts)
    return trainers.self_distillation(data, shared, **parts)


def _load(name: str, device: torch.device) -> Model:
    dtype = str(training_dtype(device)).removeprefix("torch.")
    return Model.load(name, device=str(device), dtype=dtype)


def _student(job: Job, base: Model, out: Path) -> Any:
    if job.after:
        earlier = StageFiles(out, job.after).adapter
        return PeftModel.from_pretrained(
            base.network, earlier, is_trainable=True, torch_device=str(base.device)
        )
    lora = LoraConfig(
        task_type="CAUSAL_LM", r=job.rank, lora_alpha=2 * job.rank, target_modules="all-linear"
    )
    return get_peft_model(base.network, lora)


def _arguments(job: Job, files: StageFiles, device: torch.device) -> trainers.Arguments:
    # Processes that chose differently would wait for each other for ever.
    fit = Footprint.of(job).fitted(device, job, min(gather_object([room_on(device, job)])))
    return {
        "output_dir": str(files.checkpoints),
        "max_steps": job.steps,
        "per_device_train_batch_size": fit.rows,
        "gradient_accumulation_steps": job.batch_size // fit.rows,
        "activation_checkpointing": fit.recompute,
        "learning_rate": job.learning_rate,
        "warmup_steps": job.steps // 20,
        "seed": job.seed,
        "bf16": training_dtype(device) == torch.bfloat16,
        "use_cpu": device.type == "cpu",
        "dataloader_pin_memory": device.type == "cuda",
        "ddp_find_unused_parameters": False,
        "save_steps": min(math.ceil(job.steps / _CHECKPOINTS), _MOST_STEPS_UNSAVED),
        # The one before last is still there if a kill leaves the last in pieces.
        "save_total_limit": 2,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "disable_tqdm": True,
        "report_to": "none",
    }


class _Watch(TrainerCallback):
    """Times each step, stops a run that has diverged, and marks the checkpoints that are whole."""

    def __init__(self, processes: PartialState, progress: Callable[[int], None]) -> None:
        self._processes = processes
        self._progress = progress
        self._began = 0.0

    def on_step_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._began = time.perf_counter()

    def on_log(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        step = state.log_history[-1]
        if "loss" not in step:
            return
        if not math.isfinite(step["loss"]):
            mend = "Start again with a lower --learning-rate and another --out."
            raise ActioError(f"The loss is {step['loss']}. {mend}")
        step["seconds"] = time.perf_counter() - self._began
        self._progress(state.global_step)

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._processes.wait_for_everyone()
        if self._processes.is_main_process:
            Path(args.output_dir, f"checkpoint-{state.global_step}", WHOLE).touch()


def _finish(trainer: Any, job: Job, files: StageFiles) -> None:
    student = trainer.accelerator.unwrap_model(trainer.model)
    # PEFT would name the folder that the base was loaded from, which is in this machine's cache.
    student.active_peft_config.base_model_name_or_path = job.model
    student.save_pretrained(files.adapter, save_embedding_layers=False)
    (files.adapter / "README.md").unlink(missing_ok=True)
    if trainer.processing_class.chat_template == _TEMPLATE:
        write(files.adapter / "chat_template.jinja", _TEMPLATE.encode())
    steps = [step for step in trainer.state.log_history if "seconds" in step]
    curve = Curve(
        loss=[step["loss"] for step in steps],
        reward=[step["reward"] for step in steps] if job.stage == "rl" else None,
        seconds=sum(step["seconds"] for step in steps),
    )
    write(files.curve, curve.model_dump_json(exclude_none=True).encode())
    shutil.rmtree(files.checkpoints)
