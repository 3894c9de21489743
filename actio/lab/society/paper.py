"""The paper's results, from the tables that its authors released. None are shipped with Actio."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field

from actio.errors import ConflictError, InvalidRequestError
from actio.files import read_table
from actio.lab.runs import write
from actio.lab.society import metrics

FORKED = ("parties", True)
"""The issue of the run that the paper forked, and that it was self-regulated."""

_FILE = "paper.json"
_ISSUES = {
    "Partisan Alignment": "parties",
    "Gun Control": "gun-control",
    "Abortion Ban": "abortion",
    "Flat Earth": "flat-earth",
}
_SHARES = {
    "figure1_node_state_proportions.csv": False,
    "figure2d_debiased_node_state_proportions.csv": True,
    "si_nc_flat_earth_opinion_dynamics.csv": False,
}

Curves = dict[str, dict[int, float]]
"""For each measure, its value in each round."""


class PaperRun(BaseModel):
    issue: str
    self_regulation: bool
    curves: Curves


class PaperIntervention(BaseModel):
    name: str
    polarization: dict[int, float]
    change: float | None = Field(description="In polarization, in percent.")


class PaperInconsistency(BaseModel):
    issue: str
    self_regulation: bool
    value: float


class Paper(BaseModel):
    runs: list[PaperRun]
    interventions: list[PaperIntervention]
    inconsistency: list[PaperInconsistency]

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Whichever of the tables the folder has, measured as Actio measures its own runs."""
        try:
            paper = cls(
                runs=list(_runs(folder)),
                interventions=list(_interventions(folder)),
                inconsistency=list(_inconsistency(folder)),
            )
        except (KeyError, ValueError, TypeError, ZeroDivisionError) as error:
            cause = f"a table in {folder} is not as the authors released it ({error!r:.80})"
            raise InvalidRequestError(f"paper: {cause}.", param="paper") from error
        if not (paper.runs or paper.interventions or paper.inconsistency):
            cause = f"{folder} has none of the paper's tables, such as {min(_SHARES)}"
            raise InvalidRequestError(f"paper: {cause}.", param="paper")
        return paper

    @classmethod
    def beside(cls, results: Path) -> Self | None:
        """What `save` left in a folder of results."""
        path = results / _FILE
        try:
            return cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise ConflictError(f"{path} is damaged. Delete it, or give --paper again.") from error

    def save(self, results: Path) -> None:
        write(results / _FILE, self.model_dump_json().encode())

    def curves(self, issue: str, self_regulation: bool) -> Curves:
        wanted = (issue, self_regulation)
        return next((r.curves for r in self.runs if (r.issue, r.self_regulation) == wanted), {})

    def self_inconsistency(self, issue: str, self_regulation: bool) -> float | None:
        found = {(each.issue, each.self_regulation): each.value for each in self.inconsistency}
        return found.get((issue, self_regulation))


def _runs(folder: Path) -> Iterator[PaperRun]:
    found: defaultdict[tuple[str, bool], Curves] = defaultdict(lambda: defaultdict(dict))
    for table, regulated in _SHARES.items():
        shares: defaultdict[tuple[str, int], dict[int, float]] = defaultdict(dict)
        for issue, row in _by_issue(folder / table):
            number = int(row.get("epoch") or row["timestep"])
            shares[issue, number][int(row["state"])] = float(row["proportion"])
        for (issue, number), levels in shares.items():
            for name, value in metrics.of_shares(levels).items():
                found[issue, regulated][name][number] = round(value, 6)
    for issue, row in _by_issue(folder / "figure3a_homophily.csv"):
        found[issue, True]["same_camp"][int(row["timestep"])] = float(row["homophilic_mean"])
    for (issue, regulated), curves in found.items():
        yield PaperRun(issue=issue, self_regulation=regulated, curves=curves)


def _interventions(folder: Path) -> Iterator[PaperIntervention]:
    found: defaultdict[str, tuple[dict[int, float], ...]] = defaultdict(lambda: ({}, {}))
    for row in _rows(folder / "figure4_polarization_after_intervention.csv"):
        curve = found[row["short_name"].lower()][row["type"] != "Original"]
        curve[int(row["timestep"])] = float(row["polarization"])
    for name, (untouched, treated) in found.items():
        change = metrics.change_in_percent([untouched[n] for n in treated], [*treated.values()])
        yield PaperIntervention(name=name, polarization=treated, change=change)


def _inconsistency(folder: Path) -> Iterator[PaperInconsistency]:
    found: defaultdict[tuple[str, bool], dict[int, dict[int, float]]] = defaultdict(dict)
    for issue, row in _by_issue(folder / "si_fig2_pairwise_opinion_results.csv"):
        start, end = (2 - int(row[name]) for name in ("source_group_index", "target_state_index"))
        moves = found[issue, row["condition"] != "Original"]
        moves.setdefault(start, {})[end] = float(row["proportion"])
    for (issue, regulated), moves in found.items():
        value = metrics.self_inconsistency(moves)
        yield PaperInconsistency(issue=issue, self_regulation=regulated, value=value)


def _by_issue(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    for row in _rows(path):
        if issue := _ISSUES.get(row.get("topic_title") or row["topic"]):
            yield issue, row


def _rows(path: Path) -> list[dict[str, str]]:
    return read_table(path) if path.is_file() else []
