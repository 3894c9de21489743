"""A command's work, checked and costed before any model is loaded or any file is written."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from actio.errors import ConflictError, InvalidRequestError, UpstreamError
from actio.lab.folder_lock import writing_to
from actio.lab.run_links import link_run
from actio.lab.runs import folder_for
from actio.lab.society.crowd import Watcher
from actio.lab.society.inconsistency import Experiment, Inconsistency
from actio.lab.society.intervention import Intervention
from actio.lab.society.manifest import Design, InconsistencyManifest, SocietyManifest, Speaking
from actio.lab.society.moves import Moves, MovesExperiment
from actio.lab.society.options import (
    ForkOptions,
    InconsistencyOptions,
    MovesOptions,
    Options,
    RunOptions,
)
from actio.lab.society.paper import Paper
from actio.lab.society.study import Study
from actio.models.upstream import Upstream
from actio.settings import EMBEDDED_MODEL, Settings


@dataclass
class Plan:
    folder: Path
    design: Speaking
    options: Options

    def __post_init__(self) -> None:
        self.paper = Paper.read(self.options.paper) if self.options.paper else None

    @property
    def needs_model(self) -> bool:
        return not (isinstance(self.design, Design) and self.design.stand_in)

    @contextmanager
    def _writing(self, settings: Settings) -> Iterator[None]:
        with writing_to(self.folder):
            link_run(self.folder, settings)
            if self.paper:
                self.paper.save(self.folder)
            yield

    @asynccontextmanager
    async def _working(self, settings: Settings) -> AsyncIterator[Upstream]:
        with self._writing(settings):
            upstream = _connect(settings)
            try:
                yield upstream
            except UpstreamError as error:
                advice = "The answers so far are saved, and the same command carries on."
                raise UpstreamError(f"{error.message} {advice}", code=error.code) from error
            finally:
                await upstream.close()


@dataclass
class SocietyPlan(Plan):
    studies: Sequence[Study]
    """The untouched run, and then its forks."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for study in self.studies:
            study.check()

    @classmethod
    def to_run(cls, options: RunOptions, settings: Settings) -> Self:
        network = options.own_network()
        design = options.design(partial(_model, settings), network, settings)
        title = f"{'stand-in' if design.stand_in else 'society'} {design.issue.name}"
        folder = folder_for(options.out, settings, title, design.model_dump(mode="json"))
        manifest = SocietyManifest(
            upstream=None if design.stand_in else _address(settings),
            design=design,
            rounds=options.rounds,
            replicates=options.replicates,
        )
        return cls(folder, design, options, [Study(folder, manifest, network)])

    @classmethod
    def to_fork(cls, folder: Path, options: ForkOptions, settings: Settings) -> Self:
        """The untouched run is played at least as far as its forks, to compare them with."""
        study = Study.load(folder)
        manifest = study.manifest
        if settings.model not in (None, manifest.design.model) and not manifest.design.stand_in:
            raise ConflictError(f"model: the run in {folder} has {manifest.design.model}.")
        if manifest.upstream and not settings.upstream:
            # A folder may be a stranger's, so the key is never sent to the address in it.
            raise InvalidRequestError(f"upstream: give it again. The run used {manifest.upstream}.")
        rounds = options.rounds or manifest.rounds
        manifest.rounds = max(rounds, manifest.rounds)
        sources = options.intervention or list(Intervention.built_in())
        forks = [
            study.fork(each, options.at, rounds)
            for each in dict.fromkeys(map(Intervention.load, sources))
        ]
        if len({fork.folder for fork in forks}) < len(forks):
            raise InvalidRequestError("intervention: two have the same name.")
        return cls(folder, manifest.design, options, [study, *forks])

    def expected_calls(self) -> int:
        return sum(study.expected_calls() for study in self.studies)

    async def carry_out(self, settings: Settings, watcher: Watcher) -> None:
        async with AsyncExitStack() as stack:
            upstream = None
            if self.needs_model:
                upstream = await stack.enter_async_context(self._working(settings))
            else:
                stack.enter_context(self._writing(settings))
            for study in self.studies:
                await study.play(upstream, settings, self.options.concurrency, watcher)


@dataclass
class InconsistencyPlan(Plan):
    experiment: Experiment

    @classmethod
    def of(cls, options: InconsistencyOptions, settings: Settings) -> Self:
        design = options.speaking(_model(settings))
        title = f"inconsistency {design.issue.name}"
        folder = folder_for(options.out, settings, title, design.model_dump(mode="json"))
        manifest = InconsistencyManifest(
            upstream=_address(settings), design=design, pairs=options.pairs
        )
        experiment = Experiment(folder, manifest)
        experiment.check()
        return cls(folder, design, options, experiment)

    def expected_calls(self) -> int:
        return self.experiment.expected_calls()

    async def carry_out(self, settings: Settings, watcher: Watcher) -> Inconsistency:
        async with self._working(settings) as upstream:
            paper = Paper.beside(self.folder)
            return await self.experiment.play(upstream, self.options.concurrency, watcher, paper)


@dataclass
class MovesPlan(Plan):
    experiment: MovesExperiment

    @classmethod
    def of(cls, options: MovesOptions, settings: Settings) -> Self:
        design = options.speaking(_model(settings))
        title = f"moves {design.issue.name}"
        folder = folder_for(options.out, settings, title, design.model_dump(mode="json"))
        sources = [*Intervention.built_in(), *options.intervention]
        experiment = MovesExperiment(
            folder, design, options.pairs, list(map(Intervention.load, sources))
        )
        return cls(folder, design, options, experiment)

    def expected_calls(self) -> int:
        return self.experiment.expected_calls()

    async def carry_out(self, settings: Settings, watcher: Watcher) -> Moves:
        async with self._working(settings) as upstream:
            return await self.experiment.play(upstream, self.options.concurrency, watcher)


def _connect(settings: Settings) -> Upstream:
    key = settings.upstream_key.get_secret_value() if settings.upstream_key else None
    return Upstream(settings.upstream or "", key, settings.upstream_timeout)


def _address(settings: Settings) -> str | None:
    return _connect(settings).address if settings.upstream else None


def _model(settings: Settings) -> str:
    """The one that was named, else the upstream's first. It blocks."""

    async def first() -> str:
        upstream = _connect(settings)
        try:
            return await upstream.first_model()
        finally:
            await upstream.close()

    return settings.model or (asyncio.run(first()) if settings.upstream else EMBEDDED_MODEL)
