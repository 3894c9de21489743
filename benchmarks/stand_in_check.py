"""Could a stand-in have played the real run? python -m benchmarks.stand_in_check REAL STAND_IN

Give the stand-in as many agents, and many replicates. Its range holds 95% of them.
"""

import sys
from pathlib import Path

import numpy as np

from actio.lab.society.study import Study

MEASURES = ("polarization", "mean", "changed", "rewired", "messages", "same_camp")


def main(real: Path, stand_in: Path) -> None:
    [run, *_], replicates = Study.load(real).runs, Study.load(stand_in).runs
    print(f"| Round | {' | '.join(MEASURES)} |\n{'|---' * (len(MEASURES) + 1)}|")
    for number in range(1, min(each.saved for each in (run, *replicates))):
        found, played = run.metrics(number), [each.metrics(number) for each in replicates]
        cells = []
        for name in MEASURES:
            low, high = np.percentile([each[name] for each in played], (2.5, 97.5))
            cells.append(f"{found[name]:.2f} against {low:.2f} to {high:.2f}")
        print(f"| {number} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
