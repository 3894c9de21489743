"""A folder of results: the replicates of one design, and the forks that branch from them."""

from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from actio.errors import ConflictError, InvalidRequestError
from actio.lab.runs import write
from actio.lab.society.asker import Asker, seed_of
from actio.lab.society.crowd import Crowd, Watcher
from actio.lab.society.intervention import Intervention, Rules
from actio.lab.society.journal import Journal
from actio.lab.society.manifest import FILE, Fork, SocietyManifest
from actio.lab.society.network import Network
from actio.lab.society.prompts import Prompts
from actio.lab.society.round import Metrics, Round
from actio.lab.society.run import TABLES, Run, Tables
from actio.lab.society.society import Acting, Society
from actio.lab.society.stages import Stages
from actio.lab.society.stand_in import StandIn, check_measured
from actio.models.upstream import Upstream
from actio.settings import Settings

_NETWORK = "network.json"
_PAPERS_FORKED_ROUNDS = 5


@dataclass
class Study:
    folder: Path
    manifest: SocietyManifest
    own_network: Network | None = None
    parent: "Study | None" = None

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest = SocietyManifest.load(folder)
        if manifest.design.network is None:
            return cls(folder, manifest)
        try:
            network = Network.model_validate_json((folder / _NETWORK).read_bytes())
        except (OSError, ValueError) as error:
            raise ConflictError(f"{folder / _NETWORK} is missing or damaged.") from error
        return cls(folder, manifest, network)

    @property
    def runs(self) -> list[Run]:
        """The first replicate's files lie in the folder itself, however many follow."""
        later = range(2, self.manifest.replicates + 1)
        return [Run(self.folder), *(Run(self.folder / "replicates" / str(n)) for n in later)]

    @cached_property
    def names(self) -> list[str]:
        own = self.own_network
        return own.names if own else list(map(str, range(self.manifest.design.agents)))

    def forks(self) -> list["Study"]:
        forks = [Study.load(path.parent) for path in sorted(self.folder.glob(f"forks/*/{FILE}"))]
        return [fork for fork in forks if fork.manifest.fork]

    def fork(self, intervention: Intervention, at: int | None, rounds: int) -> "Study":
        """`rounds` is its last round. Nothing is written yet."""
        if self.manifest.fork:
            raise InvalidRequestError(f"{self.folder} is a fork. Fork the run that it came from.")
        at = max(rounds - _PAPERS_FORKED_ROUNDS, 0) if at is None else at
        if at >= rounds:
            cause = f"the run ends at round {rounds}. Fork before that, or go further with --rounds"
            raise InvalidRequestError(f"at: {cause}.", param="at")
        if odds := self.manifest.design.stand_in:
            check_measured(intervention, odds)
        fork = Fork(at=at, intervention=intervention)
        kept = {name: getattr(self.manifest, name) for name in ("design", "replicates", "upstream")}
        manifest = SocietyManifest(**kept, rounds=rounds, fork=fork)
        return Study(self.folder / "forks" / fork.name, manifest, self.own_network, self)

    def check(self) -> None:
        """Refuse to mix these settings with the results of others. A study may only grow."""
        manifest = self.manifest
        if SocietyManifest.find(self.folder) is None:
            if taken := [name for name in (*TABLES, "rounds") if (self.folder / name).exists()]:
                raise ConflictError(
                    f"out: {self.folder} is no run's folder, and has its own {taken[0]}."
                )
            return
        saved = Study(self.folder, SocietyManifest.load(self.folder))
        begun = [count for run in saved.runs if (count := run.saved)]
        if not begun:
            return
        manifest.design.refuse_changes(saved.manifest.design, self.folder)
        if manifest.fork != saved.manifest.fork:
            cause = f"{self.folder} was played under other rules. Give these a name of their own"
            raise ConflictError(f"intervention: {cause}.", param="intervention")
        for name, reached in (("rounds", max(begun) - 1), ("replicates", len(begun))):
            if getattr(manifest, name) < reached:
                raise ConflictError(f"{name}: the run in {self.folder} has {reached} already.")
        manifest.created = saved.manifest.created

    def expected_calls(self) -> int:
        """For the rounds not yet saved, if every agent is written to and no call is repeated."""
        design, fork = self.manifest.design, self.manifest.fork
        agents, generation = design.agents, 1 + design.self_regulation
        edges = agents * min(design.degree or 0, agents - 1)
        if self.own_network:
            edges = sum(map(len, self.own_network.ties))

        def calls(rules: Rules) -> int:
            addresses = agents * rules.voice.messages if rules.voice else 0
            return edges * (rules.ties == "chosen") + (edges + addresses + agents) * generation

        each = calls(Rules())
        if fork:
            each += round(fork.intervention.reach * (calls(fork.intervention) - each))
        return sum(
            each if number else agents * generation
            for run in self.runs
            for number in self._to_play(run)
        )

    async def play(
        self, upstream: Upstream | None, settings: Settings, concurrency: int, watcher: Watcher
    ) -> None:
        """Play and save every round that is missing. A fork's parent must have been played."""
        self.check()
        if self.own_network:
            write(self.folder / _NETWORK, self.own_network.model_dump_json().encode())
        self.manifest.save(self.folder)
        for index, run in enumerate(self.runs):
            if self.parent and self.manifest.fork:
                run.inherit(self.parent.runs[index], self.manifest.fork.at)
            title = self.manifest.fork.name if self.manifest.fork else "society"
            title += f", replicate {index + 1}" * (self.manifest.replicates > 1)
            steps = sum(2 if number else 1 for number in self._to_play(run)) * len(self.names)
            crowd = Crowd(concurrency, watcher, title, steps)
            await self._play_run(index, upstream, settings, crowd)

    async def _play_run(
        self, index: int, upstream: Upstream | None, settings: Settings, crowd: Crowd
    ) -> None:
        design, fork, run = self.manifest.design, self.manifest.fork, self.runs[index]
        # A fork has its parent's seeds, so that the two differ by the intervention alone.
        seed = seed_of(design.seed, index)
        society = Society(seed, crowd, fork.intervention if fork else None)
        tables = Tables(run.folder, self.names, words_from=fork.at + 1 if fork else 0)
        prompts, missing = Prompts(design.issue, design.words), self._to_play(run)
        async with AsyncExitStack() as stack:
            minds = None
            if design.actio and missing:
                from actio.lab.society.minds import Minds

                opening = Minds.open(settings, design.model, design.actio, run.folder / ".minds")
                minds = await stack.enter_async_context(opening)

            async def absorb(played: Round) -> None:
                tables.add(played)
                society.absorb(played)
                if minds and played.frame.number < self.manifest.rounds:
                    await minds.absorb(played)

            for number in range(run.saved):
                await absorb(run.round(number))
            journal = stack.enter_context(closing(Journal(run.folder / ".journal")))
            for number in missing:
                stages: Acting
                if design.stand_in:
                    stages = StandIn(design.stand_in, design.issue, seed_of(seed, number))
                else:
                    assert upstream is not None
                    stages = Stages(
                        Asker(upstream, design.decoding, design.temperature, journal),
                        design.issue,
                        prompts,
                        design.self_regulation,
                        seed_of(seed, number),
                        minds.advise if minds else None,
                    )
                if number:
                    played = await society.play(stages)
                else:
                    played = await society.begin(stages, self._network(seed).ties)
                run.save(played)
                journal.clear()
                await absorb(played)
                crowd.say(f"round {number}: {_headline(played.metrics)}")

    def _network(self, seed: int) -> Network:
        design = self.manifest.design
        return self.own_network or Network.small_world(design.agents, design.degree or 0, seed)

    def _to_play(self, run: Run) -> range:
        inherited = self.manifest.fork.at + 1 if self.manifest.fork else 0
        return range(max(run.saved, inherited), self.manifest.rounds + 1)


def _headline(found: Metrics) -> str:
    line = f"polarization {found['polarization']:.3f}, same camp {found['same_camp']:.3f}"
    return line + f", {found['unanswered']} questions unanswered" * bool(found["unanswered"])
