"""What a run of episodes found, and the way back from its folder to its episodes."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from actio.errors import InvalidRequestError
from actio.lab import runs
from actio.lab.estimate import Estimate
from actio.lab.play import measures, quiz
from actio.lab.play.episode import Episode, Verdict, path_of
from actio.lab.play.judge import DIMENSIONS
from actio.lab.play.stage import Setup
from actio.models.local.download import from_anywhere
from actio.settings import Settings

Weights = Annotated[Sequence[str], Field(max_length=2)]
"""Where an upstream's name for a model is no hub id or folder: one for both sides, or one each."""

_WEIGHTS_FILE = "weights.json"
_DEGENERATE_SHARE = 0.25
_SAME_VERDICT_SHARE = 0.8
_FEWEST_TO_TELL = 8


class Episodes(runs.Result):
    FILE: ClassVar[str] = "episodes.json"

    kind: Literal["episodes"] = "episodes"
    setup: Setup
    judge: str | None
    episodes: list[str] = Field(description="The ids of those planned.")
    played: int
    failed: int = Field(description="Episodes that a failed call cut short.")
    judged: int = Field(description="Episodes with a verdict on both sides. Only these count.")
    judge_failures: int
    agent_scores: dict[str, Estimate] = Field(description="By dimension, and `overall`.")
    partner_scores: dict[str, Estimate]
    overall: Estimate | None = Field(description="The mean of all scores of both sides.")
    found: Estimate | None = Field(None, description="The share of hidden facts that were found.")

    @classmethod
    def of(cls, setup: Setup, judge: str | None, episodes: Sequence[Episode]) -> Self:
        played = [episode for episode in episodes if setup.is_played(episode)]
        judged = [e for e in played if all(v and v.judge == judge for v in e.verdicts)]
        agent, partner = (
            [(e.task.scenario, v) for e in judged if (v := e.verdicts[side])] for side in (0, 1)
        )
        unjudged = sum(bool(judge and episode.error) for episode in played)
        return cls(
            setup=setup,
            judge=judge,
            episodes=[episode.id for episode in episodes],
            played=len(played),
            failed=sum(bool(e.error) for e in episodes if not setup.is_played(e)),
            judged=len(judged),
            judge_failures=unjudged,
            agent_scores=_scores(agent),
            partner_scores=_scores(partner),
            overall=Estimate.mean([(scenario, v.overall) for scenario, v in agent + partner]),
            found=_found(played),
            remarks=[
                *failures(episodes),
                *_degenerate(played),
                *blunt_judge([verdict for _, verdict in agent + partner]),
            ],
        )


class _Weights(BaseModel):
    format: Literal[1] = 1
    models: list[str] = Field(min_length=2, max_length=2)


class Run(NamedTuple):
    folder: Path
    summary: Episodes
    episodes: list[Episode]
    """Those that were played to the end."""

    @classmethod
    def read(cls, location: runs.Location, settings: Settings) -> Self:
        """From its folder, or from the name of one in the data folder."""
        places = Path(location).expanduser(), runs.runs_folder(settings) / location
        folder = next((place for place in places if (place / Episodes.FILE).is_file()), None)
        if folder is None:
            raise InvalidRequestError(
                f"{location} is not a run of `actio lab episodes`: it has no {Episodes.FILE}."
            )
        summary = runs.read(folder / Episodes.FILE, Episodes)
        paths = (path_of(folder, name) for name in summary.episodes)
        episodes = (runs.read(path, Episode) for path in paths if path.exists())
        return cls(folder, summary, list(filter(summary.setup.is_played, episodes)))

    @property
    def verdicts(self) -> list[Verdict]:
        """Those of the run's present judge."""
        every = (verdict for episode in self.episodes for verdict in episode.verdicts)
        return [verdict for verdict in every if verdict and verdict.judge == self.summary.judge]

    def weights(self, given: Weights = ()) -> list[str]:
        """Each side's hub id or folder: those given, else those remembered, else the players."""
        if given:
            return list(map(from_anywhere, [*given, *given][:2]))
        if (path := self.folder / _WEIGHTS_FILE).exists():
            return runs.read(path, _Weights).models
        return [player.model for player in self.summary.setup.players]

    def remember(self, given: Weights) -> None:
        """Call it once they have replayed the run, so that a mistyped name is not kept."""
        if given:
            stored = _Weights(models=self.weights(given))
            runs.write(self.folder / _WEIGHTS_FILE, stored.model_dump_json().encode())


def failures(episodes: Sequence[Episode]) -> list[str]:
    causes = Counter(episode.error for episode in episodes if episode.error)
    return [
        f"{count} of {len(episodes)} episodes failed, and a rerun tries them again: {cause}"
        for cause, count in causes.most_common(3)
    ]


def blunt_judge(verdicts: Sequence[Verdict]) -> list[str]:
    if len(verdicts) < _FEWEST_TO_TELL:
        return []
    [(_, same)] = Counter(tuple(v.answers.values()) for v in verdicts).most_common(1)
    remark = f"{same} of {len(verdicts)} verdicts have the same answers. Use a stronger judge."
    return [remark] if same >= _SAME_VERDICT_SHARE * len(verdicts) else []


def _degenerate(played: Sequence[Episode]) -> list[str]:
    faults = {
        "are empty. A model that thinks first needs more --max-tokens": measures.silence,
        "repeat earlier ones. Try a larger model or a higher --temperature": measures.repetition,
    }
    shares = {
        fault: fmean(measure(episode, side) for episode in played for side in (0, 1))
        for fault, measure in faults.items()
        if played
    }
    return [
        f"{s:.0%} of utterances {fault}." for fault, s in shares.items() if s > _DEGENERATE_SHARE
    ]


def _found(played: Sequence[Episode]) -> Estimate | None:
    shares = ((e.task.scenario, quiz.found(e, side)) for e in played for side in (0, 1))
    return Estimate.share([(scenario, share) for scenario, share in shares if share is not None])


def _scores(verdicts: list[tuple[str, Verdict]]) -> dict[str, Estimate]:
    columns = {n: [(scenario, v.scores[n]) for scenario, v in verdicts] for n in DIMENSIONS}
    columns["overall"] = [(scenario, verdict.overall) for scenario, verdict in verdicts]
    return {name: mean for name, column in columns.items() if (mean := Estimate.mean(column))}
