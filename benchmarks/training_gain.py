"""Compares two folders of evaluations, item by item: python -m benchmarks.training_gain OLD NEW"""

import sys
from pathlib import Path

from actio.evaluation.outcome import Outcome
from actio.evaluation.report import grouped
from actio.lab.training.report import Scores

APART = ("condition", "ability", "order")


def read(path: Path) -> list[Outcome]:
    return list(map(Outcome.model_validate_json, path.read_bytes().splitlines()))


def main(old: Path, new: Path) -> None:
    print("| Set | Arm | Items | Base | Trained | Change |\n|---|---|---|---|---|---|")
    for path in sorted(new.glob("*/outcomes.jsonl")):
        before, after = read(old / path.relative_to(new)), read(path)
        parts = {after[0].dataset: after}
        for facet in APART:
            groups = grouped(after, lambda o, facet=facet: f"{facet}: {o.facets.get(facet)}")
            parts |= groups if len(groups) > 1 else {}
        for name, outcomes in parts.items():
            places = {outcome.position for outcome in outcomes}
            found = Scores.of([o for o in before if o.position in places], outcomes)
            for arm, change in found.change.items():
                cells = (name, arm, found.items, found.before[arm], found.after[arm], change)
                print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
