"""Results as PNG files. Each is drawn from its result alone."""

import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from actio.lab.estimate import Estimate
from actio.lab.runs import write

if TYPE_CHECKING:
    from actio.lab.ablation.result import Ablation
    from actio.lab.subspaces.result import Subspace
    from actio.lab.sync.result import Measurement, Synchrony

_BLUE, _ORANGE, _GREY = "#2166ac", "#e08214", "#999999"
_PANELS_A_ROW = 5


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


def draw_synchrony(result: "Synchrony", folder: Path) -> None:
    with figure_at(folder / "synchrony.png", 14, 4 * len(result.pairs)) as figure:
        rows = figure.subfigures(len(result.pairs), 1, squeeze=False)[:, 0]
        for row, pair in zip(rows, result.pairs, strict=True):
            row.suptitle(f"{pair.title}: SyncR² {pair.score:.3f}, {pair.rows} rows")
            *maps, bars = row.subplots(1, 3)
            top = max(0.01, *(np.max(way.layer_map) for way in pair.directions))
            for axes, way in zip(maps, pair.directions, strict=True):
                image = axes.imshow(way.layer_map, origin="lower", aspect="auto", vmin=0, vmax=top)
                axes.set(ylabel=f"Layer of {way.source}", xlabel=f"Next: layer of {way.target}")
                for axis in (axes.xaxis, axes.yaxis):
                    axis.set_major_locator(MaxNLocator(integer=True))
            row.colorbar(image, ax=maps, label="Held-out R²")
            _controls(bars, pair)
    if not result.correlation:
        (folder / "correlation.png").unlink(missing_ok=True)
        return
    with figure_at(folder / "correlation.png", 8, 5) as figure:
        axes = figure.subplots()
        for pair in result.pairs:
            if judged := pair.judge_score:
                bars = {"xerr": _margins([pair.score]), "yerr": _margins([judged])}
                axes.errorbar(pair.score.value, judged.value, fmt="o", label=pair.title, **bars)
        title = f"r = {result.correlation.r:.2f}, across {result.correlation.pairs} pairs"
        axes.set(title=title, xlabel="SyncR²", ylabel="The judge's overall score")
        figure.legend(loc="outside lower center", frameon=False, fontsize="small")


def _controls(axes: Axes, pair: "Measurement") -> None:
    places = np.arange(len(pair.controls) or 1)
    real = [control.matched for control in pair.controls] or [pair.score]
    _bars(axes, places - 0.2, real, 0.4, _BLUE, "Real partner, same rows")
    if pair.controls:
        _bars(
            axes, places + 0.2, [control.score for control in pair.controls], 0.4, _GREY, "Control"
        )
    axes.set_xticks(places, [c.name.replace("_", " ") for c in pair.controls] or [""])
    axes.set(ylabel="SyncR²")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def draw_subspace(result: "Subspace", folder: Path) -> None:
    ranks = np.arange(1, len(result.spectrum) + 1)
    with figure_at(folder / "subspace.png", 10, 4) as figure:
        title = f"{result.a.name} and {result.b.name}: {result.shared_dimensions} shared"
        figure.suptitle(textwrap.shorten(title, 110))
        for axes, name in zip(figure.subplots(1, 2), ("covariance", "correlation"), strict=True):
            colours = [_BLUE if rank <= result.shared_dimensions else _GREY for rank in ranks]
            axes.bar(ranks, [getattr(rank, name) for rank in result.spectrum], color=colours)
            bar = [getattr(rank, f"{name}_threshold") for rank in result.spectrum]
            axes.plot(ranks, bar, "_--", color="black", label=f"97.5% of {result.null} draws")
            axes.set(xlabel="Rank", ylabel=name.capitalize())
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        held_out = [rank.held_out_correlation for rank in result.spectrum]
        axes.plot(ranks, held_out, "o", color=_ORANGE, label="Held out")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def draw_ablation(result: "Ablation", folder: Path) -> None:
    rows = max(math.ceil(len(result.measures) / _PANELS_A_ROW), 1)
    columns = max(math.ceil(len(result.measures) / rows), 3)
    with figure_at(folder / "ablation.png", 3 * columns, 3 * rows) as figure:
        figure.suptitle(f"{result.title}: directions removed at layer {result.layer}")
        for number, found in enumerate(result.measures, 1):
            axes = figure.add_subplot(rows, columns, number)
            means = [found.unchanged, found.shared, found.control]
            _bars(axes, ["unchanged", "shared", "control"], means, 0.7, [_GREY, _BLUE, _ORANGE])
            axes.set_title(f"{found.name.replace('_', ' ')} ({found.kind})")


def _bars(
    axes: Axes,
    places: ArrayLike,
    estimates: Sequence[Estimate],
    width: float,
    colour: str | list[str],
    label: str | None = None,
) -> None:
    heights = [estimate.value for estimate in estimates]
    axes.bar(places, heights, width, yerr=_margins(estimates), color=colour, label=label)


def _margins(estimates: Sequence[Estimate]) -> list[float]:
    return [0 if e.high is None else e.high - e.value for e in estimates]
