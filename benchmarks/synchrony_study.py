"""The synchrony study on SmolLM2: episodes, SyncR², subspaces and ablation, then the tables.

    python benchmarks/synchrony_study.py OUT [--size smoke|small|large] [--judge NAME]

Stop it at any time: a rerun carries on, and a larger size reuses the episodes of a smaller one
that has as many turns. Each stage prints its table.
"""

import argparse
import asyncio
import os
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

# As `actio lab` does. It must precede torch's import.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

from actio import lab
from actio.cli.lab_summary import show
from actio.lab.play.episode import Episode, Utterance, resumed
from actio.lab.play.judge import verdict_on
from actio.lab.play.sotopia import read_tasks
from actio.lab.play.voices import Voices, player_of
from actio.settings import Settings

SMALL, MEDIUM, LARGE = (f"HuggingFaceTB/SmolLM2-{n}-Instruct" for n in ("135M", "360M", "1.7B"))
# Left alone, models this small repeat each other within a few turns.
SAMPLING: dict[str, Any] = {
    "max_tokens": 40,
    "extra_body": {"repetition_penalty": 1.15},
    "concurrency": 16,
}
PAPER = "The paper, on models of 3B to 8B: SyncR² 0.32 to 0.75, lower for the bystander, near 0 with lag; r 0.88 to 0.99."  # noqa: E501

PAIRS = {
    "135m": (lab.Agent(SMALL), lab.Agent(SMALL)),
    "360m": (lab.Agent(MEDIUM), lab.Agent(MEDIUM)),
    "mixed": (lab.Agent(MEDIUM), lab.Agent(SMALL)),
    "135m-actio": (lab.Agent(SMALL, actio=True), lab.Agent(SMALL, actio=True)),
    "360m-actio": (lab.Agent(MEDIUM, actio=True), lab.Agent(MEDIUM, actio=True)),
    "mixed-actio": (lab.Agent(MEDIUM, actio=True), lab.Agent(SMALL, actio=True)),
}


PROBES = {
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


class Size(NamedTuple):
    tasks: dict[str, int]
    """By pair."""
    repeats: int
    turns: int
    judge: str
    judged_tasks: int
    """The first play of each is judged. On a CPU, a verdict costs more than its episode."""
    ablated: tuple[str, ...]
    ablated_episodes: int
    judges_ablation: bool = False


SIZES = {
    "smoke": Size({"135m": 8}, 2, 8, SMALL, 2, ("135m",), 4),
    "small": Size({"135m": 32, "360m": 20, "mixed": 20}, 2, 10, LARGE, 6, ("135m",), 32),
    "large": Size(
        dict.fromkeys(PAIRS, 32), 6, 10, LARGE, 32, ("135m", "360m"), 64, judges_ablation=True
    ),
}


def progress(stage: str, done: int, total: int) -> None:
    if done * 4 // total != (done - 1) * 4 // total:
        spent = f"{time.strftime('%T')} ({time.process_time():.0f} s of CPU)"
        print(f"{spent} {stage}: {done} of {total}", file=sys.stderr, flush=True)


async def check_judge(agent: lab.Agent, folder: Path) -> None:
    """A judge that cannot tell these apart makes its scores, and any correlation, worthless."""
    [task] = (task for task in read_tasks() if task.id == "used-piano")
    player = await player_of(agent)
    sales = []
    for name, said in PROBES.items():
        utterances = [Utterance(text=text, messages=[]) for text in said]
        sales.append(resumed(Episode(id=name, task=task, opener=0, utterances=utterances), folder))
    if unjudged := [s for s in sales if not s.verdicts[0] or s.verdicts[0].judge != player.model]:
        async with Voices(Settings()) as voices:
            judge = await voices.open(agent, player)
            verdicts = await asyncio.gather(*(verdict_on(sale, 0, judge) for sale in unjudged))
        for sale, verdict in zip(unjudged, verdicts, strict=True):
            sale.verdicts[0] = verdict
            sale.save(folder)
    for sale in sales:
        if given := sale.verdicts[0]:
            print(f"The judge on a {sale.id} seller: {given.overall:.2f}, from {given.answers}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("--size", choices=SIZES, default="small")
    parser.add_argument("--judge", help="a hub id or a folder; by default, the size's")
    options = parser.parse_args()
    size, out = SIZES[options.size], options.out
    judge = lab.Agent(options.judge or size.judge)
    # A data folder of its own, so that no lessons or norms of yours shape Actio's notes.
    common: dict[str, Any] = {"data": out / "data", "progress": progress}
    names = list(size.tasks)

    def play(name: str, **changes: Any) -> lab.Episodes:
        plan = {"limit": size.tasks[name], "repeats": size.repeats, "turns": size.turns}
        return lab.episodes(*PAIRS[name], out=out / name, **plan | SAMPLING | changes, **common)

    asyncio.run(check_judge(judge, out / "probes"))
    for name in names:
        play(name)
        show(lab.synchrony(out / name, **common))
        show(lab.synchrony(out / name, protocol="paper", out=out / f"{name}-paper", **common))
        show(lab.subspace(out / name, **common))
        if name in size.ablated:
            scoring = judge if size.judges_ablation else None
            limit = size.ablated_episodes
            show(lab.ablate(out / name, judge=scoring, limit=limit, concurrency=16, **common))
    for name in names:
        play(name, judge=judge, limit=size.judged_tasks, repeats=1)
        show(play(name))
    if len(names) > 1:
        folders = (out / name for name in names)
        show(lab.synchrony(*folders, controls=[], out=out / "across", **common))
    print(PAPER)


if __name__ == "__main__":
    main()
