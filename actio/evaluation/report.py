"""The figures of a run. This is `report.json`; the terminal and the page only show it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, Field

from actio.evaluation.arms import Arm
from actio.evaluation.cuts import limit_of
from actio.evaluation.difference import Difference
from actio.evaluation.outcome import Outcome
from actio.evaluation.probes import PROBES
from actio.runtime.steps.gate.profile import Profile

K = TypeVar("K")


class Score(BaseModel):
    arm: Arm
    items: int
    right: int
    accuracy: float = Field(description="In percent.")
    difference: Difference | None
    unparsed: int
    cut: int
    errors: int
    noted: int = Field(description="Items to which Actio added a note.")
    calls: float = Field(description="Like the rest, the mean for a question.")
    prompt_tokens: float
    completion_tokens: float
    seconds: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], alone: dict[int, bool]) -> Self:
        statuses = Counter(outcome.status for outcome in outcomes)
        exchanges = [exchange for outcome in outcomes for exchange in outcome.exchanges]
        calls = [call for exchange in exchanges for call in exchange.calls]
        changes = [(o.story_key, o.right - alone[o.position]) for o in outcomes]
        return cls(
            arm=outcomes[0].arm,
            items=len(outcomes),
            right=statuses["right"],
            accuracy=100 * statuses["right"] / len(outcomes),
            difference=None if outcomes[0].arm == "alone" else Difference.of(changes),
            unparsed=statuses["unparsed"],
            cut=statuses["cut"],
            errors=statuses["error"],
            noted=sum(outcome.noted for outcome in outcomes),
            calls=len(calls) / len(exchanges),
            prompt_tokens=sum(call.prompt_tokens for call in calls) / len(exchanges),
            completion_tokens=sum(call.completion_tokens for call in calls) / len(exchanges),
            seconds=sum(exchange.seconds for exchange in exchanges) / len(exchanges),
        )


class DatasetReport(BaseModel):
    name: str
    stories: int
    scores: list[Score]
    breakdowns: dict[str, dict[str, list[Score]]] = Field(description="By facet, then by value.")

    @property
    def size(self) -> str:
        items = self.scores[0].items
        stories = "1 story" if self.stories == 1 else f"{self.stories} stories"
        return f"{items} item{'' if items == 1 else 's'} of {stories}"

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        breakdowns = {}
        for facet in sorted({facet for outcome in outcomes for facet in outcome.facets}):
            slices = defaultdict(list)
            for outcome in outcomes:
                slices[outcome.facets.get(facet, "other")].append(outcome)
            if len(slices) > 1:
                breakdowns[facet] = {value: scores_of(slices[value]) for value in sorted(slices)}
        return cls(
            name=outcomes[0].dataset,
            stories=len({outcome.story_key for outcome in outcomes}),
            scores=scores_of(outcomes),
            breakdowns=breakdowns,
        )


class Setup(BaseModel):
    """What it takes to run the same again."""

    started: datetime
    model: str
    upstream: str
    judge: str
    planned: int = Field(description="The items drawn. A run that was stopped reports fewer.")
    options: dict[str, Any]
    settings: dict[str, Any]
    profile: Profile | None
    lessons: int = Field(description="The active lessons in the run's store.")
    versions: dict[str, str]


class Report(BaseModel):
    version: Literal[1] = 1
    setup: Setup
    datasets: list[DatasetReport]
    remarks: list[str] = Field(description="What a reader must know before trusting the figures.")

    @classmethod
    def of(cls, setup: Setup, outcomes: Sequence[Outcome]) -> Self:
        ordered = sorted(outcomes, key=lambda outcome: outcome.position)
        datasets = grouped(ordered, lambda outcome: outcome.dataset).values()
        return cls(
            setup=setup,
            datasets=list(map(DatasetReport.of, datasets)),
            remarks=list(_remarks(setup, ordered)),
        )


def scores_of(outcomes: Sequence[Outcome]) -> list[Score]:
    alone = {outcome.position: outcome.right for outcome in outcomes if outcome.arm == "alone"}
    return [Score.of(arm, alone) for arm in grouped(outcomes, lambda o: o.arm).values()]


def grouped(outcomes: Iterable[Outcome], key: Callable[[Outcome], K]) -> dict[K, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    return groups


def _remarks(setup: Setup, outcomes: Sequence[Outcome]) -> Iterable[str]:
    exchanges = [exchange for outcome in outcomes for exchange in outcome.exchanges]
    statuses = Counter(exchange.status for exchange in exchanges)
    if (finished := len({outcome.position for outcome in outcomes})) < setup.planned:
        yield f"Stopped after {finished} of {setup.planned} items. The same command carries on."
    for message, count in Counter(e.error for e in exchanges if e.error).most_common(3):
        yield f"Failed, and counted as wrong ({count}): {message}"
    if statuses["error"]:
        yield "The same command tries the failed ones again. After timeouts, lower --concurrency."
    cut = Counter(limit_of(o.arm) for o in outcomes for e in o.exchanges if e.status == "cut")
    for flag, count in cut.items():
        yield f"Cut off, and counted as wrong ({count}). Raise {flag}."
    if unthought := sum(e.thought is False and e.status != "cut" for e in exchanges):
        yield f"Answers of the thinking arm that came with no thought: {unthought}."
    if statuses["unparsed"]:
        yield f"No answer found, and counted as wrong ({statuses['unparsed']}). Try --constrain."
    if setup.judge == setup.model and any(exchange.scores for exchange in exchanges):
        yield "The model judged its own open answers. Name a stronger one with --judge-model."
    if any(outcome.dataset == PROBES for outcome in outcomes):
        yield "The probes are generated scenes: a diagnosis, not a benchmark. Give --data for that."
