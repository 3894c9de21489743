"""How much of the training data each ability gets, by how it did in an evaluation's report."""

from collections import Counter
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from actio.errors import InvalidRequestError
from actio.evaluation.probes import ABILITIES
from actio.evaluation.report import DatasetReport, Report, Score
from actio.files import read_text

# The plot nearest to an ability of another set, by a word in that ability's name.
_NEAREST = {
    "mentalizing": ("mentalizing", "belief", "deception", "action"),
    "interaction": ("interaction", "knowledge"),
    "norms": ("norm", "moral"),
}
# These sets tag no ability, since they test only one.
_WHOLE_SETS = {"FANToM": "knowledge", "BigToM": "belief", "Hi-ToM": "belief"}
# An ability that passed, or was not tested, still gets a little, or it would be forgotten.
_FLOOR = 0.1


class Mix(BaseModel):
    shares: dict[str, float] = Field(description="By ability. They add up to 1.")
    untaught: list[str] = Field([], description="Abilities or sets that failed, and match no plot.")

    @classmethod
    def even(cls) -> Self:
        return cls(shares=dict.fromkeys(ABILITIES, 1 / len(ABILITIES)))

    @classmethod
    def diagnosed(cls, path: Path) -> Self:
        """From a report of `actio eval`, or its folder. Only its counts are read, never an item."""
        report = _read(path / "report.json" if path.is_dir() else path)
        asked: Counter[str] = Counter()
        failed: Counter[str] = Counter()
        untaught = set()
        for dataset in report.datasets:
            for name, score in _by_ability(dataset, report):
                # A call that failed says nothing about the model.
                answered = score.items - score.errors
                if ability := _nearest(name):
                    asked[ability] += answered
                    failed[ability] += answered - score.right
                elif score.right < answered:
                    untaught.add(name)
        weights = {a: max(failed[a] / max(asked[a], 1), _FLOOR) for a in ABILITIES}
        shares = {ability: weight / sum(weights.values()) for ability, weight in weights.items()}
        return cls(shares=shares, untaught=sorted(untaught))


def _read(path: Path) -> Report:
    try:
        return Report.model_validate_json(read_text(path))
    except InvalidRequestError as error:
        raise InvalidRequestError(f"diagnosis: {error.message}") from error
    except ValidationError as error:
        cause = InvalidRequestError.from_validation(error.errors()).message
        message = f"diagnosis: {path} is not a report.json of `actio eval` ({cause})."
        raise InvalidRequestError(message) from error


def _by_ability(dataset: DatasetReport, report: Report) -> list[tuple[str, Score]]:
    """The scores of the model alone. A set with one ability has no breakdown by it."""
    only = report.setup.options.get("only")
    chosen = only.get("ability") if isinstance(only, dict) else None
    whole = str(chosen or _WHOLE_SETS.get(dataset.name, dataset.name))
    slices = dataset.breakdowns.get("ability") or {whole: dataset.scores}
    return [(name, s) for name, scores in slices.items() for s in scores if s.arm == "alone"]


def _nearest(name: str) -> str | None:
    words = name.lower().replace("_", " ").replace("-", " ").split()
    fitting = (a for a, stems in _NEAREST.items() if any(word.startswith(stems) for word in words))
    return next(fitting, None)
