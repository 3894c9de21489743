"""`ablate`: is an agent less social without the directions that it shares with its partner?"""

import asyncio
import hashlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from actio.lab import runs
from actio.lab.ablation.patient import Patient, Projection
from actio.lab.ablation.removal import matched
from actio.lab.ablation.result import CONDITIONS, Ablation, Condition, ConditionName, Measure
from actio.lab.arguments import Count, Progress, checked, no_progress
from actio.lab.blocking import wait_for
from actio.lab.play import measures, quiz
from actio.lab.play.agent import Agent, Player
from actio.lab.play.episode import Episode, resumed
from actio.lab.play.judge import DIMENSIONS
from actio.lab.play.result import Run, Weights, blunt_judge, failures
from actio.lab.play.stage import Stage
from actio.lab.play.voices import Voices, player_of
from actio.lab.run_links import link_run
from actio.lab.subspaces.plsc import standardised
from actio.lab.subspaces.study import DRAWS, analyse_run
from actio.lab.tapped_runner import load_quietly
from actio.settings import load_settings

Plays = Mapping[ConditionName, list[Episode]]

_AGENT = 0
_SAMPLED = 4


@checked
def ablate(
    run: runs.Location,
    *,
    judge: InstanceOf[Agent] | None = None,
    layer: int | None = None,
    dimensions: Count = 10,
    limit: Count | None = None,
    weights: Weights = (),
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8,
    out: Path | None = None,
    data: Path | None = None,
    progress: Progress = no_progress,
) -> Ablation:
    """Play a run's tasks again, with the agent unchanged, less its shared directions, and less a
    control's. Both models are loaded into this process, and the partner is never changed.

    Files go to `out`, by default the run's folder, and the same call carries on from them.
    """
    settings = load_settings(data=data)
    source = Run.read(run, settings)
    judging = judge and wait_for(player_of(judge))
    analysis, layer, states = analyse_run(source, layer, weights, progress)
    found = analysis.run(None, DRAWS, source.summary.setup.seed)
    removal = matched(standardised(states), found.loadings[_AGENT][:, :dimensions])

    # New seeds, since the directions were fitted to the run's own episodes.
    setup = source.summary.setup.model_copy(update={"seed": source.summary.setup.seed + 1})
    folder = (out or source.folder).expanduser()
    identity = f"{setup} {layer} {removal.shared.shape[1]}".encode() + states.tobytes()
    home = folder / "ablation" / hashlib.sha256(identity).hexdigest()[:8]
    stages = {
        name: Stage(setup, home / name, concurrency, progress, (_AGENT,)) for name in CONDITIONS
    }
    plays = {name: _planned(source, limit, stage.folder) for name, stage in stages.items()}

    names = source.weights()
    players = [Player(model=n, actio=p.actio) for n, p in zip(names, setup.players, strict=True)]
    model = load_quietly(names[_AGENT])
    taken = {"shared": removal.shared, "control": removal.control}
    projections = {name: Projection(states, axes, model.device) for name, axes in taken.items()}
    patient = Patient(model, layer, projections)

    async def play_and_judge() -> None:
        async with Voices(settings) as voices:
            voices.push_async_callback(asyncio.to_thread, patient.close)
            voices.lend(model.name, patient.upstream())
            partner = await voices.open(Agent(), players[1])
            for name, stage in stages.items():
                agent = await voices.over(patient.upstream(name), players[0])
                await stage.play(plays[name], [agent, partner], f"Playing {name}")
            for name, stage in stages.items():
                if judge and judging and stage.unjudged(plays[name], judging.model):
                    voice = await voices.open(judge, judging)
                    await stage.judge(plays[name], voice, f"Judging {name}")

    wait_for(play_and_judge())
    played = {name: list(filter(setup.is_played, episodes)) for name, episodes in plays.items()}
    sample = (e.utterances[e.role_of(_AGENT) :: 2][-1] for e in played["unchanged"][:_SAMPLED])
    changes = patient.changes([last.token_ids for last in sample if last.token_ids])
    judge_name = judging.model if judging else None
    result = Ablation(
        title=setup.title,
        layer=layer,
        judge=judge_name,
        shared_dimensions=found.result.shared_dimensions,
        variance=removal.variance,
        conditions=[
            Condition(
                name=name,
                directions=taken[name].shape[1] if name in taken else 0,
                played=len(played[name]),
                judged=sum(_score("overall", judge_name, e) is not None for e in played[name]),
                change=changes.get(name) if name in taken else 0,
            )
            for name in CONDITIONS
        ],
        measures=[m for m in _measures(played, patient, judge_name) if m],
    )
    result.remarks = _remarks(result, plays, dimensions)
    _write(result, folder)
    link_run(folder, settings)
    return result


def _planned(source: Run, limit: int | None, folder: Path) -> list[Episode]:
    """The run's episodes unplayed, every task's first play before any second."""
    ordered = sorted(source.episodes, key=lambda episode: int(episode.id.rpartition("-")[2]))
    return [
        resumed(Episode(id=e.id, task=e.task, opener=e.opener), folder) for e in ordered[:limit]
    ]


def _measures(played: Plays, patient: Patient, judge: str | None) -> Iterator[Measure | None]:
    def measure(
        name: str, kind: Literal["social", "fluency"], take: Callable[[Episode], float | None]
    ) -> Measure | None:
        found = {
            condition: {(e.task.scenario, e.id): v for e in episodes if (v := take(e)) is not None}
            for condition, episodes in played.items()
        }
        return Measure.of(name, kind, found)

    for name in ("overall", *DIMENSIONS):
        yield measure(name, "social", partial(_score, name, judge))
    yield measure("found", "social", partial(quiz.found, side=_AGENT))
    for count in (measures.questions, measures.addressing):
        yield measure(count.__name__, "social", partial(count, side=_AGENT))
    yield measure("loss", "fluency", lambda e: patient.loss(e.said[e.role_of(_AGENT) :: 2]))
    for count in (measures.repetition, measures.silence, measures.length):
        yield measure(count.__name__, "fluency", partial(count, side=_AGENT))


def _score(dimension: str, judge: str | None, episode: Episode) -> float | None:
    verdict = episode.verdicts[_AGENT]
    if verdict is None or verdict.judge != judge:
        return None
    return verdict.overall if dimension == "overall" else verdict.scores[dimension]


def _remarks(result: Ablation, plays: Plays, asked: int) -> list[str]:
    episodes = [episode for condition in plays.values() for episode in condition]
    verdicts = [v for e in episodes if (v := e.verdicts[_AGENT]) and v.judge == result.judge]
    remarks = failures(episodes) + blunt_judge(verdicts)
    removed = result.conditions[CONDITIONS.index("shared")].directions
    if removed < asked:
        remarks.append(f"Only {removed} directions could be found and matched, not {asked}.")
    if result.shared_dimensions < removed:
        remarks.append(
            f"{result.shared_dimensions} of the {removed} directions that were removed as shared "
            "beat the swapped-partner null."
        )
    return remarks


def _write(result: Ablation, folder: Path) -> None:
    from actio.lab.ablation.figures import draw_ablation

    result.save(folder)
    draw_ablation(result, folder)
