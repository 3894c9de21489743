"""`actio train`: turn a diagnosis into a LoRA adapter."""

from typing import Annotated

import typer

from actio.cli import flags
from actio.cli.flags import flag


def train(
    context: typer.Context,
    model: Annotated[str, flag("NAME", "A hub id or a folder.")],
    stages: Annotated[str | None, flag("LIST", "Of sft,distill,rl. Default: all.")] = None,
    steps: Annotated[
        str | None, flag("N[,N...]", "For every stage, or for each. Default: 200.")
    ] = None,
    out: Annotated[str | None, flag("DIR", "The run's folder. Default: actio-train.")] = None,
    diagnosis: Annotated[
        str | None, flag("REPORT", "From `actio eval`. Abilities that failed get more data.")
    ] = None,
    space: Annotated[
        list[str] | None, flag("NAME", "Whose corrections; repeatable. Default: all that opted in.")
    ] = None,
    teacher: Annotated[
        str | None, flag("NAME", "A larger model to distil. Default: this one, with hints.")
    ] = None,
    judge_model: Annotated[
        str | None, flag("NAME", "Rewards open answers in rl. Without a judge, it has none.")
    ] = None,
    judge_upstream: Annotated[
        str | None, flag("URL", "The judge's base URL. Its key is ACTIO_JUDGE_KEY.")
    ] = None,
    batch_size: Annotated[
        int | None, flag("N", "Replies a step in each process; a multiple of 4. Default: 8.")
    ] = None,
    learning_rate: Annotated[
        float | None, flag("RATE", "For sft; the others take a twentieth. Default: 0.0003.")
    ] = None,
    rank: Annotated[int | None, flag("N", "LoRA's rank. Default: 16.")] = None,
    seed: Annotated[int | None, flag("N", "Decides the data and the sampling. Default: 0.")] = None,
    processes: Annotated[int | None, flag("N", "Default: one for each GPU, or else 1.")] = None,
    eval_data: Annotated[
        list[str] | None, flag("PATH", "Questions to score beside those held out; repeatable.")
    ] = None,
    limit: Annotated[
        int | None, flag("N", "Items a set to score; 0 for none. Default: one a step, 24 to 300.")
    ] = None,
    data_only: Annotated[
        bool, typer.Option("--data-only", help="Write the data and stop. It needs no extra.")
    ] = False,
    data: flags.Data = None,
    redis: flags.Redis = None,
) -> None:
    """Train a LoRA adapter on the abilities that a model lacks.

    It is scored before and after. The same command carries on where a stopped run left off.
    """
    from actio.cli.train_run import run_training
    from actio.lab.training.options import Options
    from actio.settings import from_flags, load_settings

    run_training(from_flags(Options, context.params), load_settings(data=data, redis=redis))
