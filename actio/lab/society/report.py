"""What is drawn from a study's saved rounds: means over replicates, effects and figures."""

from pathlib import Path

from actio.lab.estimate import Estimate
from actio.lab.runs import write
from actio.lab.society.files import as_csv
from actio.lab.society.inconsistency import Inconsistency
from actio.lab.society.manifest import SocietyManifest
from actio.lab.society.paper import Paper
from actio.lab.society.view import SocietyView, read_society


def report_society(folder: Path, paper: Path | None = None) -> SocietyView:
    """Writes summary.csv, interventions.csv if there are forks, and figures/."""
    from actio.lab.society.figures import draw_society

    if paper:
        SocietyManifest.load(folder)
        Paper.read(paper).save(folder)
    view = read_society(folder)
    summary = (
        (number, name, *_cells(estimate))
        for name, series in view.series.items()
        for number, estimate in enumerate(series)
    )
    write(folder / "summary.csv", as_csv([("round", "metric", "mean", "low", "high"), *summary]))
    if view.forks:
        header = ("intervention", "at", "change_percent", "low", "high", "paper_percent")
        spans = ("last_round", "reached_round", "compared_rounds", "compared_percent")
        effects = (
            (
                *(f.intervention.name, f.at, *_cells(f.change), _rounded(f.paper_change)),
                *(f.rounds, f.reached, view.compared_rounds, _cells(f.compared)[0]),
            )
            for f in view.forks
        )
        write(folder / "interventions.csv", as_csv([(*header, *spans), *effects]))
    draw_society(view, folder / "figures")
    return view


def report_inconsistency(result: Inconsistency, folder: Path) -> None:
    from actio.lab.society.figures import draw_inconsistency

    draw_inconsistency(result, folder / "figures")


def _cells(estimate: Estimate | None) -> list[float | None]:
    parts = (estimate.value, estimate.low, estimate.high) if estimate else (None,) * 3
    return list(map(_rounded, parts))


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6)
