"""A stand-in's figures, with the error in its odds: python -m benchmarks.stand_in_error MOVES

The town and its forks are played again without each pair's meetings in turn, for a jackknife.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from actio.lab.estimate import Estimate
from actio.lab.runs import read
from actio.lab.society.moves import Moves, odds_of
from actio.lab.society.view import read_society


def figures(moves: Moves) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        town = Path(scratch, "town")
        moves.save(Path(scratch))
        run = ["run", "--stand-in", scratch, "--out", town, "--replicates", "3"]
        for arguments in (run, ["fork", town]):
            subprocess.run(["actio", "society", *arguments], check=True, capture_output=True)
        view = read_society(town)
    found = {"Polarization": view.series["polarization"][-1]}
    found |= {f"{fork.intervention.name}, %": fork.change for fork in view.forks}
    return {name: estimate.value for name, estimate in found.items() if estimate}


def without(moves: Moves, pair: int) -> Moves:
    count = len(moves.meetings)
    kept = [m for n, m in enumerate(moves.meetings) if n * moves.pairs // count != pair]
    return moves.model_copy(update={"odds": odds_of(kept, moves.pairs - 1)})


def main(folder: Path) -> None:
    moves = read(folder / Moves.FILE, Moves)
    if moves.pairs < 2:
        sys.exit("The error in the odds needs moves with --pairs 2 or more.")
    parts = [figures(without(moves, pair)) for pair in range(moves.pairs)]
    for name, value in figures(moves).items():
        print(f"{name}: {Estimate.jackknife(value, np.array([p[name] for p in parts])):.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
