"""Can a model regulate itself? It is asked whether a level's own meaning argues for that level,
and for the opposite one. No check in a society is easier, so the answers should be yes and no.

It starts the embedded engine, unless ACTIO_UPSTREAM is the base URL of a server with the model.
"""

import argparse
import asyncio
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from actio.cli.long_run import engine, until_stopped
from actio.evaluation.prompt import Decoding
from actio.lab.society.asker import Asker, seed_of
from actio.lab.society.issue import Issue
from actio.lab.society.journal import Journal
from actio.lab.society.prompts import Prompts
from actio.models.upstream import Upstream
from actio.settings import Settings, load_settings

ISSUES = ("parties", "gun-control", "abortion")
SIDES = {"its own level": 1, "the opposite level": -1}


async def passes(asker: Asker, side: int, repeats: int) -> list[bool]:
    asked = [
        asker.ask(
            Prompts(issue, 50).check_message(side * level, issue.scale[level].meaning),
            seed_of(issue.name, level, side, repeat),
        )
        for issue, level, repeat in product(map(Issue.load, ISSUES), (-2, -1, 1, 2), range(repeats))
    ]
    return [verdict["answer"] for verdict in await asyncio.gather(*asked) if verdict]


async def measure(settings: Settings, model: str, repeats: int) -> None:
    key = settings.upstream_key and settings.upstream_key.get_secret_value()
    upstream = Upstream(settings.upstream or "", key or None, settings.upstream_timeout)
    try:
        with TemporaryDirectory() as folder, closing(Journal(Path(folder, "journal"))) as journal:
            asker = Asker(upstream, Decoding(model), 1, journal)
            for name, side in SIDES.items():
                verdicts = await passes(asker, side, repeats)
                print(f"Passed as arguing for {name}: {sum(verdicts)} of {len(verdicts)}")
    finally:
        await upstream.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--repeats", type=int, default=4, help="Samples of each of 24 questions.")
    options = parser.parse_args()

    settings = load_settings(model=options.model)
    with ExitStack() as stack:
        if not settings.upstream:
            settings = stack.enter_context(engine(settings))
        until_stopped(measure(settings, options.model, options.repeats))


if __name__ == "__main__":
    main()
