"""A run's folder: its jobs, their data, and the adapter and report that come of them."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import orjson

from actio.errors import ConflictError, InvalidRequestError
from actio.evaluation.evaluation import Evaluation
from actio.evaluation.options import Options as EvaluationOptions
from actio.evaluation.readers import read_items
from actio.lab.runs import read, write
from actio.lab.training import checks
from actio.lab.training.corrections import Correction, read_corrections
from actio.lab.training.exercises import fresh_probes
from actio.lab.training.job import WITHOUT_THINKING, Curve, Job, StageFiles
from actio.lab.training.mix import Mix
from actio.lab.training.options import STAGES, Options, Stage
from actio.lab.training.report import Report, Scores
from actio.lab.training.rows import room_for_corrections, rows_for, screened
from actio.lab.training.twins import held_out_twins
from actio.models.local.download import fetch_model, from_anywhere, names_adapter
from actio.settings import Settings

_LIBRARIES = ("actio-runtime", "torch", "transformers", *checks.EXTRA)
_REMARKS = "remarks.json"


class Run:
    """Reads its inputs when made, so that a fault in them is found before anything is written."""

    def __init__(self, options: Options, judge: str | None = None) -> None:
        self.options = options
        self.out = options.out.expanduser().absolute()
        self.model = _whole_model(options.model)
        self.mix = Mix.diagnosed(options.diagnosis) if options.diagnosis else Mix.even()
        own = [*fresh_probes(options.seed, options.scored_items), *held_out_twins()]
        items = [*own, *read_items(*options.eval_data)]
        self._unseen = {item.story for item in items}
        # Each model would be the judge of its own open answers, and no change could be trusted.
        self._scored = [i for i in items if all(q.format != "open" for q in i.questions)]
        self._unscored = len(items) - len(self._scored)
        self._judge = judge
        self.jobs = self._plan()

    @property
    def remaining(self) -> list[Job]:
        return [job for job in self.jobs if not StageFiles(self.out, job.stage).is_finished]

    @property
    def finished(self) -> list[Stage]:
        return [stage for stage in STAGES if StageFiles(self.out, stage).is_finished]

    @property
    def last_adapter(self) -> Path:
        return StageFiles(self.out, self.finished[-1]).adapter

    def check(self) -> None:
        checks.check_continues(self.out, self.jobs)
        if not self.options.data_only:
            local_judge = None if self.options.judge_upstream else self._judge
            checks.check_models(self.remaining, local_judge)
            for name in filter(None, (self.model, self.options.teacher, local_judge)):
                fetch_model(name)

    def write_data(self, settings: Settings) -> None:
        """Anew at each start, so that an unfinished stage drops what has been erased since."""
        for job in self.remaining:
            files = StageFiles(self.out, job.stage)
            corrections = self._corrections(job, settings) if job.stage == "sft" else []
            rows = rows_for(job, self.mix, corrections, self._unseen)
            write(files.job, job.model_dump_json(indent=1).encode())
            write(files.data, b"".join(orjson.dumps(row) + b"\n" for row in rows))

    def evaluation(self, name: str) -> Evaluation:
        """Its report goes in `scores/`, under the name."""
        options = EvaluationOptions.parse(
            # Most of `sft`'s rows work step by step, and a small model gains only when asked to.
            arms="cot, actio",
            limit=self.options.scored_items,
            seed=self.options.seed,
            constrain=True,
            max_cut=100,
            extra_body=orjson.dumps(WITHOUT_THINKING).decode(),
            out=self.out / "scores" / name,
        )
        return Evaluation(options, self._scored)

    def publish(self, scores: dict[str, Scores], remarks: Sequence[str] = ()) -> Report:
        """Write `adapter/` and `report.json` for the stages that have finished."""
        for file in self.last_adapter.iterdir():
            write(self.out / "adapter" / file.name, file.read_bytes())
        curves = {stage: read(StageFiles(self.out, stage).curve, Curve) for stage in self.finished}
        report = Report(
            model=self.model,
            mix=self.mix,
            **curves,
            scores=scores,
            remarks=[*self.remarks(), *remarks],
            versions={name: version(name) for name in _LIBRARIES},
        )
        write(
            self.out / "report.json", report.model_dump_json(indent=1, exclude_none=True).encode()
        )
        return report

    def remarks(self) -> list[str]:
        """What there is to say of the data."""
        untaught = ", ".join(self.mix.untaught)
        remarks = (
            [f"These failed, and no plot is known to teach them: {untaught}."] if untaught else []
        )
        if self._unscored:
            remarks.append(f"Open questions, which are not scored here: {self._unscored}.")
        stored = StageFiles(self.out, "sft").folder / _REMARKS
        return remarks + (orjson.loads(stored.read_bytes()) if stored.exists() else [])

    def _plan(self) -> list[Job]:
        options, jobs = self.options, []
        processes = options.processes or _gpus() or 1
        after: Stage | None = None
        for stage in STAGES:
            files = StageFiles(self.out, stage)
            if stage in options.stages:
                jobs.append(self._job(stage, after, processes))
                after = stage
            elif files.is_begun and STAGES.index(stage) < STAGES.index(options.stages[-1]):
                self._check_builds_on(stage)
                after = stage
        return jobs

    def _check_builds_on(self, stage: Stage) -> None:
        files = StageFiles(self.out, stage)
        earlier = read(files.job, Job)
        if not files.is_finished:
            message = f"{self.out} has not finished {stage}. Name it in --stages too."
            raise ConflictError(message, param="stages")
        if (earlier.model, earlier.rank) != (self.model, self.options.rank):
            message = f"{self.out} has an adapter of rank {earlier.rank} for {earlier.model}."
            raise ConflictError(f"{message} Give the same, or use another --out.", param="model")

    def _job(self, stage: Stage, after: Stage | None, processes: int) -> Job:
        options = self.options
        return Job(
            stage=stage,
            model=self.model,
            after=after,
            steps=options.steps_of(stage),
            batch_size=options.batch_size,
            processes=processes,
            learning_rate=options.rate_of(stage),
            rank=options.rank,
            seed=options.seed,
            shares=self.mix.shares,
            teacher=_whole_model(options.teacher)
            if options.teacher and stage == "distill"
            else None,
            judge=self._judge if stage == "rl" else None,
        )

    def _corrections(self, job: Job, settings: Settings) -> list[Correction]:
        found = asyncio.run(read_corrections(settings, self.options.space))
        waiting = len(found.waiting)
        if found.usable:
            found = screened(found, checks.tokenizer_of(self.model), self._unseen)
        used = found.usable[: room_for_corrections(job.rows)]
        found.left_out["more --steps would be needed"] = len(found.usable) - len(used)
        spaces = Counter(correction.space for correction in used)
        remarks = [f"Corrections from the space {name}: {n}." for name, n in spaces.items()]
        remarks += (f"Corrections left out, as {why}: {n}." for why, n in (+found.left_out).items())
        if waiting:
            remarks.append(
                f"Corrections that wait for review: {waiting}. Run `actio corrections list`."
            )
        write(StageFiles(self.out, "sft").folder / _REMARKS, orjson.dumps(remarks))
        return used


def _whole_model(model: str) -> str:
    if names_adapter(model):
        message = f"{model} is an adapter. Name a whole model; its run's --out carries it on."
        raise InvalidRequestError(message)
    return from_anywhere(model)


def _gpus() -> int:
    import torch

    return torch.cuda.device_count()
