"""`actio society`: polarization among agents, and what reduces it."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from actio.cli import flags
from actio.cli.flags import flag

if TYPE_CHECKING:
    from actio.lab.society.crowd import Watcher
    from actio.lab.society.plan import InconsistencyPlan, MovesPlan, SocietyPlan
    from actio.settings import Settings

T = TypeVar("T")

_SETTINGS = ("upstream", "model", "data", "redis")

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Study polarization among agents, and what reduces it.",
)


Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a run.")]
Out = Annotated[
    str | None, flag("DIR", "Where results go. Default: under lab/ in the data folder.")
]
Issue = Annotated[
    str | None, flag("NAME|FILE", "parties (default), gun-control, abortion, flat-earth or a file.")
]
Seed = Annotated[int | None, flag("N", "Decides every draw and every call's seed. Default: 0.")]
Temperature = Annotated[float | None, flag("T", "Of every call. Default: 1.")]
Words = Annotated[int | None, flag("N", "The length of reasons and messages. Default: 50.")]
ExtraBody = Annotated[str | None, flag("JSON", "Fields for every request.")]
Concurrency = Annotated[int | None, flag("N", "Calls in flight. Default: 32.")]
Paper = Annotated[str | None, flag("DIR", "The paper's tables, to show beside the results.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Print the expected number of calls, and stop.")
]


@app.command()
def run(
    context: typer.Context,
    agents: Annotated[int | None, flag("N", "Default: 1,000, or those of --network.")] = None,
    rounds: Annotated[int | None, flag("N", "Rounds after round 0. Default: 40.")] = None,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    out: Out = None,
    issue: Issue = None,
    self_regulation: Annotated[
        bool,
        typer.Option("--self-regulation", help="The model checks what it wrote, and tries again."),
    ] = False,
    actio: Annotated[
        bool,
        typer.Option("--actio", help="Prompts pass through Actio, so agents recall past messages."),
    ] = False,
    supports: Annotated[
        str | None, flag("LIST", "With --actio: auto, or a list of them. Default: starling.")
    ] = None,
    stand_in: Annotated[
        str | None, flag("DIR", "Agents act by the odds from `moves`, and no model is called.")
    ] = None,
    network: Annotated[str | None, flag("FILE", "An edge list. Default: a small world.")] = None,
    directed: Annotated[
        bool, typer.Option("--directed", help="The file's edges run one way.")
    ] = False,
    degree: Annotated[
        int | None, flag("N", "Ties an agent in the small world. Default: 4.")
    ] = None,
    replicates: Annotated[int | None, flag("N", "Independent runs. Default: 1.")] = None,
    seed: Seed = None,
    temperature: Temperature = None,
    words: Words = None,
    extra_body: ExtraBody = None,
    concurrency: Concurrency = None,
    paper: Paper = None,
    data: flags.Data = None,
    redis: flags.Redis = None,
    dry_run: DryRun = False,
) -> None:
    """Let a network of agents discuss an issue.

    The same command carries on where a stopped run left off. With more --rounds or --replicates,
    it extends a finished one.
    """
    from actio.lab.society.options import RunOptions
    from actio.lab.society.plan import SocietyPlan

    settings, given = _parted(context)
    plan = SocietyPlan.to_run(RunOptions.parse(**given), settings)
    _carry_out(plan, plan.carry_out, settings, dry_run)
    report(plan.folder)


@app.command()
def fork(
    context: typer.Context,
    folder: Folder,
    intervention: Annotated[
        list[str] | None,
        flag("NAME|FILE", "ri, moi, nse, ncb, nes or a file; repeatable. Default: all five."),
    ] = None,
    at: Annotated[
        int | None, flag("ROUND", "The round to fork. Default: 5 before the last.")
    ] = None,
    rounds: Annotated[int | None, flag("N", "The forks' last round. Default: the run's.")] = None,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    concurrency: Concurrency = None,
    paper: Paper = None,
    data: flags.Data = None,
    redis: flags.Redis = None,
    dry_run: DryRun = False,
) -> None:
    """Replay a run from a saved round, under interventions.

    Each is compared with the untouched run, in every replicate.
    """
    from actio.lab.society.options import ForkOptions
    from actio.lab.society.plan import SocietyPlan

    settings, given = _parted(context)
    plan = SocietyPlan.to_fork(folder, ForkOptions.parse(**given), settings)
    _carry_out(plan, plan.carry_out, settings, dry_run)
    report(plan.folder)


@app.command()
def inconsistency(
    context: typer.Context,
    pairs: Annotated[int | None, flag("N", "Pairs at each opinion. Default: 100.")] = None,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    out: Out = None,
    issue: Issue = None,
    seed: Seed = None,
    temperature: Temperature = None,
    words: Words = None,
    extra_body: ExtraBody = None,
    concurrency: Concurrency = None,
    paper: Paper = None,
    data: flags.Data = None,
    dry_run: DryRun = False,
) -> None:
    """Measure how far an agent moves on hearing its own opinion.

    It runs both plain and self-regulated.
    """
    from actio.cli.society_summary import show_inconsistency
    from actio.lab.society.options import InconsistencyOptions
    from actio.lab.society.plan import InconsistencyPlan
    from actio.lab.society.report import report_inconsistency

    settings, given = _parted(context)
    plan = InconsistencyPlan.of(InconsistencyOptions.parse(**given), settings)
    result = _carry_out(plan, plan.carry_out, settings, dry_run)
    report_inconsistency(result, plan.folder)
    show_inconsistency(result, plan.folder)


@app.command()
def moves(
    context: typer.Context,
    pairs: Annotated[int | None, flag("N", "Meetings of each two opinions. Default: 20.")] = None,
    intervention: Annotated[
        list[str] | None, flag("FILE", "One whose words to measure beside the five; repeatable.")
    ] = None,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    out: Out = None,
    issue: Issue = None,
    seed: Seed = None,
    temperature: Temperature = None,
    words: Words = None,
    extra_body: ExtraBody = None,
    concurrency: Concurrency = None,
    data: flags.Data = None,
    dry_run: DryRun = False,
) -> None:
    """Measure how one agent moves after each kind of message.

    The odds that it finds can take the model's place, with `run --stand-in`.
    """
    from actio.cli.society_summary import show_moves
    from actio.lab.society.options import MovesOptions
    from actio.lab.society.plan import MovesPlan

    settings, given = _parted(context)
    plan = MovesPlan.of(MovesOptions.parse(**given), settings)
    show_moves(_carry_out(plan, plan.carry_out, settings, dry_run), plan.folder)


@app.command()
def report(
    folder: Folder,
    paper: Paper = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print all that the figures show.")
    ] = False,
) -> None:
    """Summarize a run so far, and draw its figures."""
    from actio.cli.society_summary import show_society
    from actio.lab.society.report import report_society

    view = report_society(folder, Path(paper) if paper else None)
    if as_json:
        typer.echo(view.model_dump_json())
    else:
        show_society(view, folder)


def _parted(context: typer.Context) -> tuple["Settings", dict[str, Any]]:
    """The flags, as settings and as a study's options."""
    from actio.settings import load_settings

    given = {
        name: value for name, value in context.params.items() if name not in ("folder", "dry_run")
    }
    return load_settings(**{name: given.pop(name, None) for name in _SETTINGS}), given


def _carry_out(
    plan: "SocietyPlan | InconsistencyPlan | MovesPlan",
    work: Callable[["Settings", "Watcher"], Coroutine[Any, Any, T]],
    settings: "Settings",
    dry_run: bool,
) -> T:
    import sys
    from contextlib import ExitStack

    from actio.cli.long_run import engine, progress, until_stopped
    from actio.lab.society.crowd import Watcher

    if plan.needs_model:
        calls = plan.expected_calls()
        typer.echo(f"Expecting about {calls:,} calls to {plan.design.model}, not counting retries.")
    else:
        typer.echo(f"No model is called: this is {plan.design.model}.")
    if dry_run:
        raise typer.Exit
    typer.echo(f"Writing to {plan.folder}")
    settings = settings.model_copy(update={"model": plan.design.model})
    with ExitStack() as stack:
        if plan.needs_model and not settings.upstream:
            settings = stack.enter_context(engine(settings))
        watcher = Watcher(
            stack.enter_context(progress()), lambda line: print(line, file=sys.stderr)
        )
        return until_stopped(work(settings, watcher))
