"""Prints what results.sh has measured so far, as one table: python -m benchmarks.results OUT"""

import sys
from collections import defaultdict
from pathlib import Path

from actio.evaluation.arms import ARMS
from actio.evaluation.report import Report, Score

NAMES = {
    "hitom": "Hi-ToM†",
    "bigtom": "BigToM, action and backward belief‡",
    "tombench": "ToMBench outside false beliefs",
    "beliefs": "ToMBench false beliefs†",
}
APART = {"BigToM": "condition", "FANToM": "condition", "GateMem": "checkpoint"}
LEGEND = """Percent right, with the difference from the model alone and its 95% interval.
† The story rules were developed on these items. ‡ On other questions about these stories."""


def cell(score: Score) -> str:
    lost = {"unparsed": score.unparsed, "cut": score.cut, "failed": score.errors}
    remarks = [score.difference, *(f"{count} {how}" for how, count in lost.items() if count)]
    return ", ".join(map(str, filter(None, [f"{score.accuracy:.1f}", *remarks])))


def main(out: Path) -> None:
    # Runs of as many items have the same items, and so share a row.
    rows: defaultdict[tuple[str, str, int, str], dict[str, str]] = defaultdict(dict)
    for path in out.glob("runs/*/*/report.json"):
        report = Report.model_validate_json(path.read_bytes())
        [run], (stem, _, chinese) = report.datasets, path.parts[-3].partition("-")
        name = NAMES.get(stem, run.name) + ", Chinese" * bool(chinese)
        name += " (stopped early)" * (run.scores[0].items < report.setup.planned)
        # A mean over GateMem's checkpoints would reward a model that says nothing.
        parts = {} if run.name == "GateMem" else {"": run.scores}
        for part, scores in (parts | run.breakdowns.get(APART.get(run.name, ""), {})).items():
            model, title = report.setup.model.split("/")[-1], f"{name}: {part}".removesuffix(": ")
            row = rows[model, name, run.scores[0].items, title]
            row |= {"Items": str(scores[0].items), **{s.arm: cell(s) for s in scores}}
            if "thinking" in report.setup.options["arms"]:
                row.setdefault("thinking", "did not think")
    columns = ["Items", *(arm for arm in ARMS if any(arm in row for row in rows.values()))]
    print(f"| Model | Set | {' | '.join(columns)} |\n{'|---' * (len(columns) + 2)}|")
    for (model, *_, title), row in sorted(rows.items()):
        print(f"| {model} | {title} | {' | '.join(row.get(name, '') for name in columns)} |")
    print(f"\n{LEGEND}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
