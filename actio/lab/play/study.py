"""`episodes`: two agents play scenarios, and a judge scores them."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from actio.errors import InvalidRequestError
from actio.lab import runs
from actio.lab.arguments import Count, Progress, Seed, checked, no_progress
from actio.lab.blocking import wait_for
from actio.lab.play.agent import Agent
from actio.lab.play.episode import planned, resumed
from actio.lab.play.result import Episodes
from actio.lab.play.sotopia import NAMED, read_tasks
from actio.lab.play.stage import Setup, Stage
from actio.lab.play.task import Task, drawn
from actio.lab.play.voices import Voices, player_of
from actio.lab.run_links import link_run
from actio.settings import load_settings

_SET_BY_THE_RUN = ("messages", "model", "stream", "n", "actio")


@checked
def episodes(
    agent: Agent,
    partner: Agent | None = None,
    *,
    judge: InstanceOf[Agent] | None = None,
    scenarios: Path | None = None,
    limit: Count | None = None,
    repeats: Count = 2,
    turns: Annotated[int, Field(ge=2)] = 16,
    max_tokens: Count = 96,
    temperature: Annotated[float, Field(ge=0, le=2)] = 0.7,
    extra_body: dict[str, Any] | None = None,
    seed: Seed = 0,
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8,
    out: Path | None = None,
    data: Path | None = None,
    progress: Progress = no_progress,
) -> Episodes:
    """Play `agent` with `partner`, by default itself. With no `judge`, only facts are scored.

    Every utterance is saved in the run's folder, and the same call carries on from there.
    """
    settings = load_settings(data=data)
    source, tasks = _scenarios(scenarios)
    tasks = drawn(tasks, limit, seed)
    if taken := [name for name in _SET_BY_THE_RUN if name in (extra_body or {})]:
        raise InvalidRequestError(f"extra_body: {taken[0]} is set by the run.", param="extra_body")
    agents = agent, partner or agent

    async def run() -> Episodes:
        setup = Setup(
            agent=await player_of(agents[0]),
            partner=await player_of(agents[1]),
            turns=turns,
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
            extra_body=extra_body or {},
        )
        judging = judge and await player_of(judge)
        identity = [setup.model_dump(), runs.as_text(str(source))]
        folder = runs.folder_for(out, settings, setup.title, identity)
        _check_same_setup(folder, setup)
        plays = [resumed(episode, folder) for episode in planned(tasks, repeats)]
        stage = Stage(setup, folder, concurrency, progress)

        def summarise() -> Episodes:
            # With no judge now, earlier verdicts still count.
            earlier = next((v.judge for e in plays for v in e.verdicts if v), None)
            result = Episodes.of(setup, judging.model if judging else earlier, plays)
            result.save(folder)
            return result

        summarise()
        link_run(folder, settings)
        try:
            async with Voices(settings) as voices:
                if not all(map(setup.is_played, plays)):
                    sides = zip(agents, setup.players, strict=True)
                    await stage.play(plays, [await voices.open(*side) for side in sides])
                if judge and judging and stage.unjudged(plays, judging.model):
                    await stage.judge(plays, await voices.open(judge, judging))
        finally:
            result = summarise()
        return result

    return wait_for(run())


def _scenarios(given: Path | None) -> tuple[Path | None, list[Task]]:
    """What names them in a run's identity, and their tasks. One's own come before a named set."""
    if given is None:
        return None, read_tasks()
    if given in NAMED and not given.exists():
        return given, read_tasks(NAMED[given])
    own = given.expanduser().resolve()
    return own, read_tasks(own)


def _check_same_setup(folder: Path, setup: Setup) -> None:
    if (folder / Episodes.FILE).exists():
        earlier = runs.read(folder / Episodes.FILE, Episodes).setup
        for name, value in earlier:
            if value != getattr(setup, name):
                message = f"out: {folder} holds a run whose {name} is {value}. Use another folder."
                raise InvalidRequestError(message, param="out")
