"""The synchrony studies on SmolLM2. Stop one at any time: a rerun carries on, or extends it.

    python benchmarks/synchrony_study.py OUT skill|controls [--repeats N] [--sizes NAME...]

`skill` sets SyncR² against the hidden facts that each pair finds. `controls` sets it against its
controls, and goes on to subspaces and ablation. `--sizes` are three hub ids, the smallest first.
"""

import argparse
import os
import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

# As `actio lab` does. It must precede torch's import.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

from actio import lab
from actio.cli.lab_summary import show
from actio.cli.long_run import engine
from actio.cli.supervisor import handle_stop_signals
from actio.settings import load_settings

SIZES = [f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M", "1.7B")]
# Left alone, models this small repeat each other. But it would also keep them from saying a fact.
FEWER_REPEATS = {"repetition_penalty": 1.15}
# Each side's size, and whether both have Actio.
SKILL_PAIRS = (
    *((0, 0, False), (1, 0, False), (1, 1, False)),
    *((0, 0, True), (1, 1, True)),
    *((2, 2, False), (2, 1, False)),
)
# Each side's size, and the tasks to play.
CONTROL_PAIRS = ((0, 0, 32), (1, 1, 20), (1, 0, 20))


def progress(stage: str, done: int, total: int) -> None:
    if done * 4 // total != (done - 1) * 4 // total:
        print(f"{time.strftime('%T')} {stage}: {done} of {total}", file=sys.stderr, flush=True)


def skill(out: Path, sizes: list[str], repeats: int, common: dict[str, Any]) -> None:
    folders = []
    plan = {"scenarios": "hidden-facts", "turns": 6, "max_tokens": 32, "repeats": repeats}
    # On a CPU the engine's 8-bit weights play twice as fast. States are read from the whole ones.
    with ExitStack() as stack:
        served = (load_settings(model=name, data=common["data"]) for name in sizes)
        urls = [stack.enter_context(engine(settings)).upstream for settings in served]
        # An engine's context only counts stop signals, and leaves the stopping to its caller.
        handle_stop_signals(signal.default_int_handler)
        for seed, (first, second, actio) in enumerate(SKILL_PAIRS):
            agents = (lab.Agent(sizes[side], urls[side], actio=actio) for side in (first, second))
            folders.append(folder := out / f"facts-{first}{second}{'-actio' * actio}")
            show(lab.episodes(*agents, seed=seed, out=folder, concurrency=20, **plan, **common))
    show(lab.synchrony(*folders, controls=[], out=out / "across", **common))


def controls(out: Path, sizes: list[str], repeats: int, common: dict[str, Any]) -> None:
    for first, second, tasks in CONTROL_PAIRS:
        agents, folder = (lab.Agent(sizes[s]) for s in (first, second)), out / f"{first}{second}"
        plan = {"limit": tasks, "turns": 10, "max_tokens": 40, "repeats": repeats}
        lab.episodes(
            *agents, out=folder, extra_body=FEWER_REPEATS, concurrency=16, **plan, **common
        )
        show(lab.synchrony(folder, **common))
        show(lab.synchrony(folder, protocol="paper", out=folder / "paper", **common))
        show(lab.subspace(folder, **common))
    show(lab.ablate(out / "00", limit=32, concurrency=16, **common))


def main() -> None:
    studies = {"skill": skill, "controls": controls}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--repeats", type=int, default=2, help="plays of each task")
    parser.add_argument("--sizes", nargs=3, default=SIZES)
    options = parser.parse_args()
    # A data folder of its own, so that no lessons or norms of yours shape Actio's notes.
    common = {"data": options.out / "data", "progress": progress}
    studies[options.study](options.out, options.sizes, options.repeats, common)


if __name__ == "__main__":
    main()
