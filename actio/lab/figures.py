"""What the lab's figures share."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from actio.lab.estimate import Estimate
from actio.lab.runs import write

BLUE, ORANGE, GREY = "#2166ac", "#e08214", "#999999"


@contextmanager
def figure_at(path: Path, width: float, height: float) -> Iterator[Figure]:
    """A figure of this size in inches, which is saved when the block ends."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rc("axes.spines", top=False, right=False)
        matplotlib.rc("text", parse_math=False)  # Labels are users' text, in which `$` is money.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        figure.savefig(image := io.BytesIO(), format="png", dpi=120)
    write(path, image.getvalue())


def error_bars(
    axes: Axes,
    places: ArrayLike,
    estimates: Sequence[Estimate],
    width: float,
    colour: str | list[str],
    label: str | None = None,
) -> None:
    heights = [estimate.value for estimate in estimates]
    axes.bar(places, heights, width, yerr=margins(estimates), color=colour, label=label)


def margins(estimates: Sequence[Estimate]) -> list[list[float]]:
    """Below and above, which differ where an interval ends with its measure's range."""
    sides = ([(e.value, e.low) for e in estimates], [(e.value, e.high) for e in estimates])
    return [[0 if end is None else abs(end - value) for value, end in side] for side in sides]
