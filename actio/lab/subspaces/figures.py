"""A shared subspace as PNG files, drawn from its result alone."""

import textwrap
from pathlib import Path

import numpy as np
from matplotlib.ticker import MaxNLocator

from actio.lab.figures import BLUE, GREY, ORANGE, figure_at
from actio.lab.subspaces.result import Subspace


def draw_subspace(result: Subspace, folder: Path) -> None:
    ranks = np.arange(1, len(result.spectrum) + 1)
    with figure_at(folder / "subspace.png", 10, 4) as figure:
        title = f"{result.a.name} and {result.b.name}: {result.shared_dimensions} shared"
        figure.suptitle(textwrap.shorten(title, 110))
        for axes, name in zip(figure.subplots(1, 2), ("covariance", "correlation"), strict=True):
            colours = [BLUE if rank <= result.shared_dimensions else GREY for rank in ranks]
            axes.bar(ranks, [getattr(rank, name) for rank in result.spectrum], color=colours)
            bar = [getattr(rank, f"{name}_threshold") for rank in result.spectrum]
            axes.plot(ranks, bar, "_--", color="black", label=f"97.5% of {result.null} draws")
            axes.set(xlabel="Rank", ylabel=name.capitalize())
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        held_out = [rank.held_out_correlation for rank in result.spectrum]
        axes.plot(ranks, held_out, "o", color=ORANGE, label="Held out")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
