"""A whole run: from paths and options to the files of a report."""

import platform
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import orjson

from actio.errors import InvalidRequestError
from actio.evaluation.arms import WITHOUT_ACTIO, Arm, Arms
from actio.evaluation.cache import CachedUpstream
from actio.evaluation.calibration import CALIBRATION_ARMS, profile_from, teach
from actio.evaluation.cuts import Cuts
from actio.evaluation.frozen_store import freeze
from actio.evaluation.item import Item
from actio.evaluation.judge import Judge
from actio.evaluation.options import Options
from actio.evaluation.outcome import Outcome
from actio.evaluation.page import page
from actio.evaluation.prompt import Decoding
from actio.evaluation.report import Report, Setup
from actio.evaluation.runner import Runner
from actio.models.local.model_files import adapter_digest
from actio.runtime.runtime import Runtime
from actio.runtime.steps.gate.profile import load_profiles
from actio.settings import Settings

_LIBRARIES = ("actio-runtime", "langgraph", "sentence-transformers", "transformers", "torch")
_SETTINGS = {"embedder", "reranker", "norm_threshold", "starter_norms", "model_reader"}
_SETTINGS |= {"note_budget", "memory_tokens", "support_deadline"}
_FEWEST_TRIED = 4

Progress = Callable[[str, int, int], None]
"""Takes the stage's name, the items done and their total."""


@dataclass(slots=True)
class _Parts:
    runner: Runner
    setup: Setup


class Evaluation:
    """Reads the data when made, so that a bad file is found before any model is loaded."""

    def __init__(self, options: Options, items: Sequence[Item] | None = None) -> None:
        """`items` take the place of those that the options name."""
        self.options = options
        self.report: Report | None = None
        """Set once the files are written, which a run that is stopped or fails also does."""
        self.outcomes: list[Outcome] = []
        items = options.read() if items is None else items
        self._items = options.sample.draw(items)
        self._tuning = (
            replace(options.sample, split="tune").draw(items) if options.calibrate else []
        )
        try:
            options.out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidRequestError(f"out: {options.out}: {error.strerror}") from error

    async def run(
        self, settings: Settings, progress: Progress = lambda *_: None, engine: str | None = None
    ) -> None:
        """`engine` names an upstream that was started for this run, whose address is no name."""
        remarks = []
        if self.options.calibrate:
            remarks = await self._calibrate(settings, progress, engine)
        remarks += self._methods()
        outcomes: list[Outcome] = []
        arms = self.options.arms
        async with self._parts(settings, arms, engine) as parts:
            if "thinking" in arms and not await self._may_think(parts.runner, progress):
                arms = tuple(arm for arm in arms if arm != "thinking")
                remarks.append(
                    f"{parts.setup.model} did not think when asked to, so the thinking arm is left "
                    "out. It has no such mode, or its server does not turn it on."
                )
            try:
                await self._gather(parts.runner, self._items, arms, outcomes, "Answering", progress)
            finally:
                if outcomes:
                    self._write(Report.of(parts.setup, outcomes), outcomes, remarks)

    def _methods(self) -> list[str]:
        keys = {i.dataset: q.key for i in self._items for q in i.questions if q.key}
        remarks = [f"{name} is marked in code: {key.METHOD}" for name, key in keys.items()]
        if any(item.talk for item in self._items):
            tokens = self.options.history_tokens
            remarks.append(f"An arm without memory reads a chat's last {tokens} tokens.")
        return remarks

    async def _may_think(self, runner: Runner, progress: Progress) -> bool:
        """Tries the first items, whose answers the run then finds in the cache."""
        items = self._items[: max(self.options.concurrency, _FEWEST_TRIED)]
        tried: list[Outcome] = []
        await self._gather(runner, items, ["thinking"], tried, "Trying thinking", progress)
        exchanges = [exchange for outcome in tried for exchange in outcome.exchanges]
        # A reply that failed says nothing, and one that was cut may be a thought with no tags.
        told = [e.thought for e in exchanges if e.thought or e.status not in ("cut", "error")]
        return any(told) or not told

    async def _gather(
        self,
        runner: Runner,
        items: Sequence[Item],
        arms: Sequence[Arm],
        outcomes: list[Outcome],
        stage: str,
        progress: Progress,
    ) -> None:
        cuts = Cuts(self.options.max_cut)

        def done(of_item: list[Outcome]) -> None:
            outcomes.extend(of_item)
            progress(stage, finished := len(outcomes) // len(arms), len(items))
            if finished < len(items):
                for outcome in of_item:
                    cuts.count(outcome)

        progress(stage, 0, len(items))
        await runner.run(items, arms, done)

    async def _calibrate(
        self, settings: Settings, progress: Progress, engine: str | None
    ) -> list[str]:
        outcomes: list[Outcome] = []
        arms = CALIBRATION_ARMS
        async with self._parts(settings, arms, engine) as parts:
            await self._gather(parts.runner, self._tuning, arms, outcomes, "Calibrating", progress)
        profile = profile_from(parts.setup.model, outcomes)
        path = profile.save(settings.profiles or settings.data / "profiles")
        off = "; ".join(f"{', '.join(names)} for {kind}" for kind, names in profile.off.items())
        remarks = [f"The profile is in {path}. It turns off {off or 'nothing'}."]
        live = Runtime(settings)
        try:
            if mistakes := await teach(live.feedback, self._tuning, outcomes):
                remarks.append(
                    f"Mistakes queued for SAGE: {mistakes}. `actio serve` works on them."
                )
        finally:
            await live.close()
        return remarks

    @asynccontextmanager
    async def _parts(
        self, live: Settings, arms: Sequence[Arm], engine: str | None
    ) -> AsyncIterator[_Parts]:
        options = self.options
        cache = options.cache or options.out / "cache.sqlite3"
        async with AsyncExitStack() as stack:
            upstream = judging = CachedUpstream(live, cache, engine and _cache_name(engine, live))
            stack.push_async_callback(upstream.close)
            if options.judge_upstream:
                judging = _judges_upstream(live, options, cache)
                stack.push_async_callback(judging.close)
            model = live.model or await upstream.first_model()
            decoding = options.decoding(model)
            verdicts = decoding
            if options.judge_upstream or options.judge_model:
                verdicts = Decoding(options.judge_model or await judging.first_model(), 2048)

            runtime, settings, lessons = None, live, 0
            if set(arms) - set(WITHOUT_ACTIO):
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="actio-eval-"))
                settings, lessons = await freeze(live, Path(folder))
                runtime = Runtime(settings, upstream)
                stack.push_async_callback(runtime.close)
                await runtime.start()
            setup = Setup(
                started=datetime.now(UTC),
                model=model,
                upstream=upstream.name,
                judge=verdicts.model,
                planned=len(self._items),
                options=options.model_dump(mode="json"),
                settings=settings.model_dump(mode="json", include=_SETTINGS),
                profile=load_profiles(settings).get(model),
                lessons=lessons,
                versions={"python": platform.python_version()}
                | {n: version(n) for n in _LIBRARIES},
            )
            judge = Judge(judging, verdicts)
            yield _Parts(
                Runner(Arms(upstream, runtime), judge, decoding, options.concurrency), setup
            )

    def _write(self, report: Report, outcomes: list[Outcome], remarks: list[str]) -> None:
        report.remarks += remarks
        outcomes.sort(key=lambda outcome: outcome.position)
        lines = (
            orjson.dumps({"status": outcome.status, **outcome.model_dump(mode="json")}).decode()
            for outcome in outcomes
        )
        files = {
            "outcomes.jsonl": "\n".join(lines),
            "report.html": page(report, outcomes),
            "report.json": report.model_dump_json(indent=2),
        }
        for name, text in files.items():
            draft = self.options.out / f".{name}"
            draft.write_text(text + "\n", encoding="utf-8")
            draft.replace(self.options.out / name)
        self.report, self.outcomes = report, outcomes


def _cache_name(engine: str, live: Settings) -> str:
    """An adapter that is trained again keeps its name, but must not keep its answers."""
    return "+".join(filter(None, [engine, adapter_digest(live.model or "")]))


def _judges_upstream(live: Settings, options: Options, cache: Path) -> CachedUpstream:
    elsewhere = {"upstream": options.judge_upstream, "upstream_key": options.judge_key}
    try:
        return CachedUpstream(live.model_copy(update=elsewhere), cache)
    except InvalidRequestError as error:
        if error.param != "upstream":
            raise
        raise InvalidRequestError(f"judge_{error.message}", param="judge_upstream") from None
