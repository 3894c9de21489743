"""A report as tables for the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from actio.evaluation.difference import Difference
from actio.evaluation.report import DatasetReport, Report


def show(report: Report, console: Console) -> None:
    for dataset in report.datasets:
        title = f"{dataset.name}: {dataset.size}"
        console.print(Text(f"\n{title}, {report.setup.model}", "bold"))
        console.print(_scores(dataset))
        if dataset.breakdowns:
            console.print()
            console.print(_breakdowns(dataset))
    console.print()
    for remark in report.remarks:
        console.print(Text(remark, "yellow"), soft_wrap=True)


def _scores(dataset: DatasetReport) -> Table:
    table = figures_table(
        "arm",
        "% right",
        "difference [95%]",
        "fixed\nbroken",
        "unparsed\ncut\nfailed",
        "calls",
        "tokens",
        "secs",
    )
    for score in dataset.scores:
        change = score.difference
        table.add_row(
            score.arm,
            f"{score.accuracy:.1f}",
            Text(str(change), style_of(change)) if change else "",
            f"{change.fixed}/{change.broken}" if change else "",
            f"{score.unparsed}/{score.cut}/{score.errors}",
            f"{score.calls:.2f}",
            f"{score.prompt_tokens + score.completion_tokens:.0f}",
            f"{score.seconds:.1f}",
        )
    return table


def _breakdowns(dataset: DatasetReport) -> Table:
    table = figures_table("% right by", "items", *(score.arm for score in dataset.scores))
    for facet, slices in dataset.breakdowns.items():
        for value, scores in slices.items():
            cells = (Text(f"{score.accuracy:.0f}", style_of(score.difference)) for score in scores)
            table.add_row(Text(f"{facet}: {value}"), str(scores[0].items), *cells)
    return table


def figures_table(first: str, *numbers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    table.add_column(first, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def style_of(difference: Difference | None) -> str:
    return {"gain": "green", "loss": "red"}.get(difference.verdict, "") if difference else ""
