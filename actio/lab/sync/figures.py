"""A synchrony study as PNG files, drawn from its result alone."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from actio.lab.figures import BLUE, GREY, error_bars, figure_at, margins
from actio.lab.sync.result import OUTCOMES, Measurement, Synchrony


def draw_synchrony(result: Synchrony, folder: Path) -> None:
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
            if scored := getattr(pair, result.correlation.outcome):
                bars = {"xerr": margins([pair.score]), "yerr": margins([scored])}
                axes.errorbar(pair.score.value, scored.value, fmt="o", label=pair.title, **bars)
        title = f"r = {result.correlation.r:.2f}, across {result.correlation.pairs} pairs"
        axes.set(
            title=title, xlabel="SyncR²", ylabel=OUTCOMES[result.correlation.outcome].capitalize()
        )
        figure.legend(loc="outside lower center", frameon=False, fontsize="small")


def _controls(axes: Axes, pair: Measurement) -> None:
    places = np.arange(len(pair.controls) or 1)
    real = [control.matched for control in pair.controls] or [pair.score]
    error_bars(axes, places - 0.2, real, 0.4, BLUE, "Real partner, same rows")
    if pair.controls:
        error_bars(
            axes, places + 0.2, [control.score for control in pair.controls], 0.4, GREY, "Control"
        )
    axes.set_xticks(places, [c.name.replace("_", " ") for c in pair.controls] or [""])
    axes.set(ylabel="SyncR²")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
