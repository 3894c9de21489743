"""`actio lab`: look inside two agents as they talk."""

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from actio.cli import flags
from actio.cli.flags import flag

if TYPE_CHECKING:
    from actio.lab import Agent

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Play two agents, and study how their states come into step.",
)

# As an upstream, it stands for this process, where the agent's own upstream is a server.
_LOCAL = "local"

AsJson = Annotated[bool, typer.Option("--json", help="Print the whole result as JSON.")]
Concurrency = Annotated[int | None, flag("N", "Episodes in flight. Default: 8.")]
JudgeUpstream = Annotated[
    str | None, flag("URL|local", "The judge's base URL. Its key is ACTIO_JUDGE_KEY.")
]
Layer = Annotated[int | None, flag("N", "A run's decoder block, from 0. Default: the middle one.")]
Out = Annotated[
    str | None, flag("DIR", "Where files go. Default: the run's folder, in the data folder's lab/.")
]
Seed = Annotated[int | None, flag("N", "Seeds every draw. Default: 0.")]
Weights = Annotated[
    list[str] | None,
    flag("NAME", "A hub id or folder to replay with; twice for two. Default: the run's models."),
]


@app.command()
def episodes(
    context: typer.Context,
    model: Annotated[
        str | None, flag("NAME", "One of the upstream's models, or else a hub id or a folder.")
    ] = None,
    upstream: Annotated[
        str | None, flag("URL|local", "An OpenAI base URL. Without it, the model is loaded here.")
    ] = None,
    actio: Annotated[bool, typer.Option("--actio", help="Put Actio in front of it.")] = False,
    partner_model: Annotated[str | None, flag("NAME", "Default: the same model.")] = None,
    partner_upstream: Annotated[
        str | None, flag("URL|local", "The partner's base URL. Its key is ACTIO_PARTNER_KEY.")
    ] = None,
    partner_actio: Annotated[
        bool, typer.Option("--partner-actio", help="Put Actio in front of the partner.")
    ] = False,
    judge_model: Annotated[str | None, flag("NAME", "Default: the same model.")] = None,
    judge_upstream: JudgeUpstream = None,
    no_judge: Annotated[bool, typer.Option("--no-judge", help="Ask no judge.")] = False,
    scenarios: Annotated[
        str | None, flag("PATH", "In SOTOPIA's layout, or hidden-facts. Default: 32 built in.")
    ] = None,
    limit: Annotated[int | None, flag("N", "Tasks to play. Default: all.")] = None,
    repeats: Annotated[int | None, flag("N", "Plays of each task. Default: 2.")] = None,
    turns: Annotated[int | None, flag("N", "Utterances in an episode. Default: 16.")] = None,
    max_tokens: Annotated[
        int | None, flag("N", "The most an utterance takes. Default: 96.")
    ] = None,
    temperature: Annotated[float | None, flag("T", "Default: 0.7.")] = None,
    extra_body: Annotated[str | None, flag("JSON", "Fields for both agents' requests.")] = None,
    seed: Seed = None,
    concurrency: Concurrency = None,
    out: Out = None,
    data: flags.Data = None,
    as_json: AsJson = False,
) -> None:
    """Play two agents through scenarios with private goals and secrets, and score them.

    Every utterance is saved, so the same command carries on where a stopped run left off.
    """
    from actio import lab
    from actio.errors import InvalidRequestError
    from actio.settings import load_settings

    options = dict(context.params)
    settings = load_settings(upstream=options.pop("upstream"), model=options.pop("model"))
    key = settings.upstream_key.get_secret_value() if settings.upstream_key else None
    address = None if settings.upstream == _LOCAL else settings.upstream
    agent = lab.Agent(settings.model, address, key, options.pop("actio"))
    partner, judge = _beside(agent, "partner", options), _beside(agent, "judge", options)
    try:
        options["extra_body"] = extra_body and json.loads(extra_body)
    except ValueError as error:
        raise InvalidRequestError(f"extra_body: not JSON: {error}", param="extra_body") from None
    options["judge"] = None if options.pop("no_judge") else judge
    _carry_out(lab.episodes, [agent, partner], options)


@app.command()
def synchrony(
    context: typer.Context,
    runs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RUN]...", help="Runs of episodes, one for each pair of agents."),
    ] = None,
    space: Annotated[str | None, flag("NAME", "Use this space's conversations instead.")] = None,
    weights: Weights = None,
    protocol: Annotated[str | None, flag("validated|paper", "Default: validated.")] = None,
    controls: Annotated[
        str | None, flag("LIST", "Of bystander, lag_3, lag_5, swapped; or none. Default: all.")
    ] = None,
    rows: Annotated[int | None, flag("N", "The most rows in a direction. Default: 6500.")] = None,
    seed: Seed = None,
    out: Out = None,
    data: flags.Data = None,
    redis: flags.Redis = None,
    as_json: AsJson = False,
) -> None:
    """Measure how well one agent's states predict its partner's next (SyncR²), with controls."""
    from actio import lab

    options = dict(context.params)
    if controls is not None:
        options["controls"] = [
            name for name in controls.replace(",", " ").split() if name != "none"
        ]
    _carry_out(lab.synchrony, options.pop("runs") or [], options)


@app.command()
def subspace(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="A .npy file or a CSV; or a run.")],
    b: Annotated[
        str | None, typer.Argument(metavar="[B]", help="A recording of the same moments.")
    ] = None,
    layer: Layer = None,
    weights: Weights = None,
    components: Annotated[
        int | None, flag("N", "Principal components kept of each side. Default: up to 128.")
    ] = None,
    draws: Annotated[int | None, flag("N", "Rolls or swaps in the null. Default: 2000.")] = None,
    seed: Seed = None,
    out: Out = None,
    data: flags.Data = None,
    as_json: AsJson = False,
) -> None:
    """Count the dimensions that two recordings, or a run's two agents, share. Rows are time."""
    from actio import lab

    options = dict(context.params)
    _carry_out(lab.subspace, [options.pop("a"), options.pop("b")], options)


@app.command()
def ablate(
    context: typer.Context,
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run of episodes.")],
    judge_model: Annotated[str | None, flag("NAME", "Default: no judge.")] = None,
    judge_upstream: JudgeUpstream = None,
    layer: Layer = None,
    dimensions: Annotated[int | None, flag("N", "Directions to remove. Default: 10.")] = None,
    limit: Annotated[int | None, flag("N", "Episodes a condition. Default: the run's.")] = None,
    weights: Weights = None,
    concurrency: Concurrency = None,
    out: Out = None,
    data: flags.Data = None,
    as_json: AsJson = False,
) -> None:
    """Play a run again with its shared directions removed, beside a control and no change."""
    from actio import lab

    options = dict(context.params)
    judge = _beside(lab.Agent(), "judge", options)
    options["judge"] = judge if judge_model or judge_upstream else None
    _carry_out(lab.ablate, [options.pop("run")], options)


@app.command()
def chase(
    context: typer.Context,
    pairs: Annotated[int | None, flag("N", "Pairs in each condition. Default: 5.")] = None,
    iterations: Annotated[int | None, flag("N", "Of 4,000 steps a pair. Default: 1000.")] = None,
    units: Annotated[int | None, flag("N", "Of each agent's network. Default: 64.")] = None,
    seed: Seed = None,
    out: Out = None,
    data: flags.Data = None,
    as_json: AsJson = False,
) -> None:
    """Train chasers and explorers, and test whether they share dimensions that matter."""
    from actio import lab

    _carry_out(lab.chase, [], dict(context.params))


def _beside(agent: "Agent", role: str, options: dict[str, Any]) -> "Agent":
    """Takes a role's flags out of `options`. With no upstream of its own, it shares the agent's."""
    from actio.lab import Agent

    model, upstream = options.pop(f"{role}_model"), options.pop(f"{role}_upstream")
    actio, key = options.pop(f"{role}_actio", False), os.environ.get(f"ACTIO_{role.upper()}_KEY")
    if upstream is None:
        return Agent(model or agent.model, agent.upstream, key or agent.key, actio)
    return Agent(model, None if upstream == _LOCAL else upstream, key or None, actio)


def _carry_out(study: Callable[..., Any], arguments: list[Any], options: dict[str, Any]) -> None:
    import signal

    from actio.cli.lab_summary import show
    from actio.cli.long_run import STOPPED, progress

    as_json = options.pop("as_json")
    given = {name: value for name, value in options.items() if value not in (None, ())}
    # A shell starts a background job with SIGINT ignored, which would swallow SIGTERM too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with progress() as advance:
            result = study(*arguments, **given, progress=advance)
    except KeyboardInterrupt:
        typer.echo("Stopped. The same command carries on from here.", err=True)
        raise typer.Exit(STOPPED) from None
    if as_json:
        typer.echo(result.model_dump_json(indent=2))
    else:
        show(result)
    if result.kind == "episodes" and not result.played:
        raise typer.Exit(1)


@app.callback()
def lab_threads() -> None:
    # By default torch's idle threads spin, which is ruinous with two models at work.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
