"""Prints tables of the reports that results.sh has finished so far."""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from actio.evaluation.arms import ARMS
from actio.evaluation.report import DatasetReport, Report, Score
from actio.runtime.steps.gate.profile import Profile

DETAILED_MODEL = "1.7B"
ORDER = ("Hi-ToM", "BigToM", "FANToM", "ToMBench", "EmoBench")
FACETS = {"Hi-ToM": "order", "BigToM": "condition", "FANToM": "condition"}

Runs = list[tuple[str, DatasetReport]]
"""Each with its model's size."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder that results.sh wrote to")
    print(*sections(parser.parse_args().out), sep="\n")


def sections(out: Path) -> Iterator[str]:
    main = runs(out, "actio")
    yield from table(
        "Alone and with Actio",
        "Model | Set | Items | Stories | Alone | Actio | Difference [95%] | Fixed, broken | Noted"
        " | Calls | Unparsed, cut, failed",
        (headline(size, run) for size, run in main),
    )
    yield from table(
        f"Where the {DETAILED_MODEL} model gains and loses",
        "Set | Part | Items | Alone | Actio | Difference [95%] | Noted",
        (
            [run.name, f"{facet}: {value}", alone.items, *against(alone, actio), actio.noted]
            for size, run in main
            if size == DETAILED_MODEL and (facet := FACETS.get(run.name, "ability"))
            for value, (alone, actio) in run.breakdowns.get(facet, {}).items()
        ),
    )
    others = runs(out, "simtom") + runs(out, "arms")
    yield from table(
        "The other arms",
        f"Model | Set | Items | {' | '.join(ARMS)}",
        ([size, run.name, run.scores[0].items, *by_arm(run)] for size, run in others),
        "Percent right. An arm's mean calls a question are in brackets, where they are not 1.",
    )
    yield from table(
        "The gate profiles",
        "Model | Turned off | Evidence",
        (list(row) for row in sorted(set(profiles(out)))),
    )


def reports(out: Path, stage: str) -> Iterator[tuple[str, Report]]:
    for path in out.glob(f"{stage}-*/report.json"):
        report = Report.model_validate_json(path.read_bytes())
        yield report.setup.model.split("-")[1], report


def profiles(out: Path) -> Iterator[tuple[str, str, str]]:
    for size, report in reports(out, "actio"):
        profile = report.setup.profile or Profile(model=size, evidence="No profile.")
        off = "; ".join(f"{kind}: {', '.join(names)}" for kind, names in profile.off.items())
        yield size, off or "nothing", profile.evidence


def runs(out: Path, stage: str) -> Runs:
    found = [(size, run) for size, report in reports(out, stage) for run in report.datasets]
    return sorted(found, key=lambda pair: (pair[0], ORDER.index(pair[1].name)))


def headline(size: str, run: DatasetReport) -> list[object]:
    alone, actio = run.scores
    change = actio.difference
    assert change is not None
    return [
        *(size, run.name, alone.items, run.stories, *against(alone, actio)),
        *(f"{change.fixed}, {change.broken}", actio.noted, f"{actio.calls:.2f}"),
        faults(alone, actio),
    ]


def against(alone: Score, other: Score) -> list[object]:
    return [f"{alone.accuracy:.1f}", f"{other.accuracy:.1f}", other.difference]


def by_arm(run: DatasetReport) -> list[str]:
    cells = dict.fromkeys(ARMS, "")
    for score in run.scores:
        calls = "" if score.calls == 1 else f" ({score.calls:.2f})"
        lost = {"unparsed": score.unparsed, "cut": score.cut, "failed": score.errors}
        losses = "".join(f", {count} {name}" for name, count in lost.items() if count)
        cells[score.arm] = f"{score.accuracy:.1f}{calls}{losses}"
    return list(cells.values())


def faults(*scores: Score) -> str:
    counts = zip(*((score.unparsed, score.cut, score.errors) for score in scores), strict=True)
    return ", ".join(str(sum(count)) for count in counts)


def table(
    title: str, heading: str, rows: Iterable[list[object]], legend: str = ""
) -> Iterator[str]:
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    rule = "|---" * (heading.count("|") + 1) + "|"
    yield from (f"## {title}", "")
    yield from (legend, "") if legend else ()
    yield from (f"| {heading} |", rule, *lines) if lines else ["Not measured."]
    yield ""


if __name__ == "__main__":
    main()
