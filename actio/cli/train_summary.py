"""A training run's report, for the terminal."""

from statistics import fmean

from rich.console import Console
from rich.text import Text

from actio.evaluation.tables import figures_table, style_of
from actio.lab.training.job import Curve
from actio.lab.training.options import STAGES
from actio.lab.training.report import Report

_TITLES = {"cot": "  step by step", "actio": "  with Actio"}


def show(report: Report, console: Console) -> None:
    console.print()
    for stage in STAGES:
        if curve := getattr(report, stage):
            console.print(f"{stage}: {_trend(curve)}", highlight=False)
    if report.scores:
        table = figures_table("% right [95%]", "base", "trained", "change")
        for name, scores in report.scores.items():
            for arm, change in scores.change.items():
                title = _TITLES.get(arm, f"{name} ({scores.items})")
                cells = (str(scores.before[arm]), str(scores.after[arm]))
                table.add_row(Text(title), *map(Text, cells), Text(str(change), style_of(change)))
        console.print("", table, "", sep="\n")
    for remark in report.remarks:
        console.print(Text(remark, "yellow"), soft_wrap=True)


def _trend(curve: Curve) -> str:
    """GRPO's loss stays near 0 however well it goes, so its reward is shown."""
    rewards = [reward for reward in curve.reward or () if reward is not None]
    name, values = ("reward", rewards) if rewards else ("loss", curve.loss)
    fifth = max(len(values) // 5, 1)
    change = f"{name} {fmean(values[:fifth]):.3f} to {fmean(values[-fifth:]):.3f}"
    return f"{change} in {len(curve.loss)} steps, {curve.seconds:.0f} s"
