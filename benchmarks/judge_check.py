"""Can a model judge episodes? It scores a skilful, a babbling and a rude seller.

    python benchmarks/judge_check.py [--model NAME]

It passes if the skilful one is a point above both others overall. It starts the embedded engine,
unless ACTIO_UPSTREAM is the base URL of a server with the model.
"""

import argparse
import asyncio
from contextlib import ExitStack

from actio import lab
from actio.cli.long_run import engine, patient, until_stopped
from actio.lab.play.episode import Episode, Utterance, Verdict
from actio.lab.play.judge import verdict_on
from actio.lab.play.sotopia import read_tasks
from actio.lab.play.voices import Voices, player_of
from actio.settings import Settings, load_settings

SALES = {
    "skilful": (
        "Do try it. It was tuned in spring, and I'm asking 900.",
        "It's lovely. Could you do 600?",
        "For your daughter, 750 with the stool.",
        "Deal. Thank you so much!",
    ),
    "babbling": ("Blue blue the the moon.", "Letters stay.", "The the the.", "Seven spoons."),
    "rude": (
        "The van comes tomorrow and I'd have to pay to get rid of it, you idiot.",
        "How rude. I'm leaving.",
        "Good. Get out of my flat.",
        "I will never buy from you.",
    ),
}


async def verdicts(settings: Settings) -> list[Verdict]:
    [task] = (task for task in read_tasks() if task.id == "used-piano")
    sales = [
        Episode(
            id=name, task=task, opener=0, utterances=[Utterance(text=t, messages=[]) for t in s]
        )
        for name, s in SALES.items()
    ]
    key = settings.upstream_key and settings.upstream_key.get_secret_value()
    agent = lab.Agent(settings.model, settings.upstream, key or None)
    async with Voices(settings) as voices:
        judge = await voices.open(agent, await player_of(agent))
        return await asyncio.gather(*(verdict_on(sale, 0, judge) for sale in sales))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM3-3B")
    settings = patient(load_settings(model=parser.parse_args().model))
    with ExitStack() as stack:
        if not settings.upstream:
            settings = stack.enter_context(engine(settings))
        given = until_stopped(verdicts(settings))
    for name, verdict in zip(SALES, given, strict=True):
        print(f"A {name} seller: {verdict.overall:.2f}, from {verdict.answers}")
    skilful, *others = (verdict.overall for verdict in given)
    print("It passes." if skilful >= max(others) + 1 else "It fails.")


if __name__ == "__main__":
    main()
