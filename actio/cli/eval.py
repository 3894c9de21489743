"""`actio eval`: measure a model alone and with Actio."""

from typing import TYPE_CHECKING, Annotated

import typer

from actio.cli import flags
from actio.cli.flags import flag

if TYPE_CHECKING:
    from actio.evaluation.evaluation import Evaluation
    from actio.settings import Settings

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.command("eval")
def evaluate(
    context: typer.Context,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    data: Annotated[
        list[str] | None,
        flag("PATH", "A file or folder of questions; repeatable. Default: probes."),
    ] = None,
    arms: Annotated[
        str | None,
        flag("LIST", "Of cot, thinking, simtom, steps, each support, all, actio; every."),
    ] = None,
    limit: Annotated[int | None, flag("N", "Items a set. Default: all, or 192 probes.")] = None,
    seed: Annotated[int | None, flag("N", "Draws the items and shuffles the options.")] = None,
    split: Annotated[str | None, flag("tune|report|all", "The part to use. Default: all.")] = None,
    only: Annotated[
        list[str] | None, flag("FACET=VALUE", "Keep such items, or with != the rest; repeatable.")
    ] = None,
    max_tokens: Annotated[int | None, flag("N", "The most a reply may take. Default: 512.")] = None,
    thinking_tokens: Annotated[
        int | None, flag("N", "The same for the thinking arm, with its thought. Default: 4096.")
    ] = None,
    history_tokens: Annotated[
        int | None, flag("N", "How much of a long chat the model alone reads. Default: 1500.")
    ] = None,
    max_cut: Annotated[
        float | None, flag("PERCENT", "Stop if more of an arm's answers are cut. Default: 25.")
    ] = None,
    constrain: Annotated[
        bool, typer.Option("--constrain", help="Hold choices to the options by a JSON schema.")
    ] = False,
    extra_body: Annotated[str | None, flag("JSON", "Fields for every request.")] = None,
    judge_model: Annotated[
        str | None, flag("NAME", "Scores open answers. Default: the model itself.")
    ] = None,
    judge_upstream: Annotated[
        str | None, flag("URL", "The judge's base URL. Its key is ACTIO_JUDGE_KEY.")
    ] = None,
    concurrency: Annotated[int | None, flag("N", "Items in flight. Default: 8.")] = None,
    calibrate: Annotated[
        bool, typer.Option("--calibrate", help="First fit the model's profile on the tune split.")
    ] = False,
    out: Annotated[str | None, flag("DIR", "The report's folder. Default: actio-eval.")] = None,
    cache: Annotated[str | None, flag("FILE", "Stored answers. Default: in --out.")] = None,
) -> None:
    """Measure whether Actio helps a model.

    Each arm is compared with the model alone, on the same items. Answers are cached, so the same
    command carries on where a stopped run left off.
    """
    import os

    from rich.console import Console

    from actio.cli.long_run import engine, patient
    from actio.evaluation.evaluation import Evaluation
    from actio.evaluation.options import Options
    from actio.evaluation.tables import show
    from actio.settings import load_settings

    settings = load_settings(upstream=upstream, model=model)
    options = Options.parse(**context.params, judge_key=os.environ.get("ACTIO_JUDGE_KEY") or None)
    evaluation = Evaluation(options)
    try:
        if settings.upstream:
            _run(evaluation, settings)
        else:
            with engine(patient(settings)) as local:
                _run(evaluation, local, settings.engine)
    finally:
        if evaluation.report:
            show(evaluation.report, Console())
            typer.echo(f"Charts and traces: {options.out / 'report.html'}")


def _run(evaluation: "Evaluation", settings: "Settings", engine: str | None = None) -> None:
    from actio.cli.long_run import progress, until_stopped

    with progress() as advance:
        until_stopped(evaluation.run(settings, advance, engine))
