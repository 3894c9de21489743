"""All that a page, a figure or a summary shows of a study, at a size that does not grow with it."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from actio.lab.estimate import Estimate
from actio.lab.folder_lock import is_being_written
from actio.lab.runs import Location
from actio.lab.society.asker import Cost
from actio.lab.society.manifest import Fork, SocietyManifest
from actio.lab.society.metrics import COLUMNS, SHARES, change_in_percent
from actio.lab.society.network_view import NetworkView
from actio.lab.society.paper import FORKED, Curves, Paper
from actio.lab.society.round import OUTSIDE, Metrics
from actio.lab.society.run import OUTSIDE_NAME
from actio.lab.society.study import Study

_MOST_MESSAGES = 20
_MESSAGE_CHARACTERS = 1000
_IN_FORKS = ("polarization", "same_camp", "left", "right", "variance")
_SHARES = ("same_camp", "same_camp_chance", "left", "right", "rewired", "changed", *SHARES.values())
# Those not listed are counts.
_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(_SHARES, (0, 1)),
    **dict.fromkeys(("echo_chamber", "backfire"), (-4, 4)),
    **{"polarization": (0, 2), "variance": (0, 4), "mean": (-2, 2)},
}

Series = dict[str, list[Estimate | None]]
"""For each column of metrics.csv, its mean over replicates in each round from 0."""


class SampleMessage(BaseModel):
    round: int
    source: str
    target: str
    opinion: int | None = Field(description="The sender's, as it wrote. None for an outside voice.")
    text: str


class ForkView(Fork):
    series: Series = Field(description=f"Only {', '.join(_IN_FORKS)}.")
    rounds: int = Field(description="The last round planned.")
    reached: int = Field(description="The last round that every replicate has saved.")
    change: Estimate | None = Field(
        description="In mean polarization over the rounds after the fork, in percent. "
        "None until a replicate has played them all."
    )
    compared: Estimate | None = Field(description="The same, over the run's `compared_rounds`.")
    paper_change: float | None = Field(description="The same in the paper, which forked parties.")
    paper_polarization: dict[int, float] = Field(
        {}, description="By round, where the run is like the paper's: self-regulated, on parties."
    )
    cost: Cost

    @property
    def unfinished(self) -> str:
        played, planned = max(self.reached - self.at, 0), self.rounds - self.at
        return f"unfinished: {played} of {planned} rounds" if played < planned else ""

    def span(self, rounds: int | None = None) -> str:
        """Its first so many rounds, or all."""
        return f"{self.at + 1}-{self.at + rounds if rounds else self.rounds}"


class SocietySummary(BaseModel):
    """What a list of runs shows."""

    manifest: SocietyManifest
    status: Literal["running", "stopped", "finished"]
    last_rounds: list[int] = Field(description="Of each replicate; -1 if none is saved.")


class SocietyView(SocietySummary):
    series: Series
    network: NetworkView | None = Field(description="Of the first replicate.")
    messages: list[SampleMessage] = Field(description="A few from its last round.")
    forks: list[ForkView]
    compared_rounds: int = Field(
        description="How many the shortest fork with a result has. Effects grow with time, so "
        "forks are compared over that many."
    )
    paper: Curves = Field(description="For this issue and mode, if its tables were given.")
    cost: Cost = Field(description="Of all replicates, without the forks.")


def summarize_society(folder: Path) -> SocietySummary:
    """Reads no round, so it is quick."""
    study = Study(folder, SocietyManifest.load(folder))
    last = [run.saved - 1 for run in study.runs]
    finished = all(_reached(each) >= each.manifest.rounds for each in (study, *study.forks()))
    return SocietySummary(
        manifest=study.manifest,
        status="running" if is_being_written(folder) else "finished" if finished else "stopped",
        last_rounds=last,
    )


def read_society(folder: Location) -> SocietyView:
    """A run's results so far. It writes nothing, and blocks for seconds on a large run."""
    study = Study.load(Path(folder))
    paper, design = Paper.beside(study.folder), study.manifest.design
    histories, forks = _histories(study), study.forks()
    lengths = (
        each.manifest.rounds - each.manifest.fork.at
        for each in forks
        if each.manifest.fork and any(run.saved > each.manifest.rounds for run in each.runs)
    )
    compared = min(lengths, default=0)
    return SocietyView(
        **dict(summarize_society(study.folder)),
        series=_series(histories, COLUMNS),
        network=NetworkView.of(study.runs[0], study.names),
        messages=_sample(study),
        forks=[_fork_view(fork, histories, paper, compared) for fork in forks],
        compared_rounds=compared,
        paper=paper.curves(design.issue.name, design.self_regulation) if paper else {},
        cost=_cost(study, histories),
    )


def _reached(study: Study) -> int:
    return min(run.saved for run in study.runs) - 1


def _histories(study: Study) -> list[list[Metrics]]:
    return [list(map(run.metrics, range(run.saved))) for run in study.runs]


def _series(histories: list[list[Metrics]], names: tuple[str, ...]) -> Series:
    rounds = [
        [history[number] for history in histories if number < len(history)]
        for number in range(max(map(len, histories)))
    ]
    return {
        name: [_in_range(_across_runs(row.get(name) for row in rows), name) for rows in rounds]
        for name in names
    }


def _in_range(estimate: Estimate | None, name: str) -> Estimate | None:
    return estimate.within(*_RANGES.get(name, (0, math.inf))) if estimate else None


def _across_runs(values: Iterable[float | None]) -> Estimate | None:
    """The mean, and of two or more runs, Student's 95% interval."""
    known = [(str(run), value) for run, value in enumerate(values) if value is not None]
    return Estimate.mean(known)


def _cost(study: Study, histories: list[list[Metrics]]) -> Cost:
    first = study.manifest.fork.at + 1 if study.manifest.fork else 0
    rows = [row for history in histories for row in history[first:]]
    return Cost(**{name: int(sum(row[name] or 0 for row in rows)) for name in Cost.model_fields})


def _fork_view(
    study: Study, untouched: list[list[Metrics]], paper: Paper | None, compared: int
) -> ForkView:
    fork, histories, last = study.manifest.fork, _histories(study), study.manifest.rounds
    assert fork is not None
    pairs = [pair for pair in zip(untouched, histories, strict=False) if min(map(len, pair)) > last]

    def change(rounds: slice) -> Estimate | None:
        return _across_runs(
            change_in_percent(*([row["polarization"] or 0 for row in h[rounds]] for h in pair))
            for pair in pairs
        )

    named = {each.name: each for each in paper.interventions} if paper else {}
    published, design = named.get(fork.intervention.name), study.manifest.design
    alike = (design.issue.name, design.self_regulation) == FORKED
    curve = published.polarization if published and alike else {}
    # Drawn beside a fork of other rounds, it would squeeze that into a corner.
    overlaps = any(fork.at < number <= study.manifest.rounds for number in curve)
    return ForkView(
        **dict(fork),
        series=_series(histories, _IN_FORKS),
        rounds=last,
        reached=_reached(study),
        change=change(slice(fork.at + 1, last + 1)),
        compared=change(slice(fork.at + 1, fork.at + 1 + compared)),
        paper_change=published.change if published else None,
        paper_polarization=curve if overlaps else {},
        cost=_cost(study, histories),
    )


def _sample(study: Study) -> list[SampleMessage]:
    run = study.runs[0]
    if (last := run.saved - 1) < 1:
        return []
    opinions, delivered = run.frame(last - 1).opinions, run.round(last).words.delivered
    return [
        SampleMessage(
            round=last,
            source=OUTSIDE_NAME if source == OUTSIDE else study.names[source],
            target=study.names[target],
            opinion=None if source == OUTSIDE else opinions[source],
            text=text[:_MESSAGE_CHARACTERS],
        )
        for source, target, _, text in delivered[:: -(-len(delivered) // _MOST_MESSAGES) or 1]
    ]
