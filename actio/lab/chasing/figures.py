"""A chase study as a PNG file, drawn from its result alone."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from actio.lab.chasing.arena import SIDE
from actio.lab.chasing.result import Chase, Curve
from actio.lab.figures import BLUE, GREY, ORANGE, error_bars, figure_at, margins


def draw_chase(result: Chase, folder: Path) -> None:
    with figure_at(folder / "chase.png", 13, 6) as figure:
        figure.suptitle(result.setup.title)
        *curves, ablation, game = figure.subplots(2, 4).flat
        for axes, curve in zip(curves, result.curves, strict=True):
            _curve(axes, curve, result.stages)
        curves[0].legend()
        for found in result.ablation[:1]:
            means = [found.unchanged, found.shared, found.control]
            error_bars(ablation, ["nothing", "shared", "control"], means, 0.7, [GREY, BLUE, ORANGE])
            ablation.set(title=found.name, xlabel="Removed from the chaser", ylim=(0, None))
        for name, colour, shift in (("chaser", BLUE, -0.1), ("explorer", ORANGE, 0.1)):
            x, y = np.array(getattr(result, name)).T + shift
            game.plot(x, y, "o-", color=colour, label=name, markevery=[-1])
        game.set(title="A chase", xlim=(-1, SIDE), ylim=(-1, SIDE), aspect=1, xticks=[], yticks=[])
        game.legend()


def _curve(axes: Axes, curve: Curve, stages: list[int]) -> None:
    for name, colour, means in (
        ("social", BLUE, curve.social),
        ("non-social", GREY, curve.non_social),
    ):
        known = {stage: mean for stage, mean in zip(stages, means, strict=True) if mean}
        values = [mean.value for mean in known.values()]
        axes.errorbar([*known], values, margins([*known.values()]), color=colour, label=name)
    axes.set(title=curve.name.replace("_", " "), xlabel="Iteration", ylim=(0, None))
