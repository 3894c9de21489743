"""An ablation as PNG files, drawn from its result alone."""

import math
from pathlib import Path

from actio.lab.ablation.result import Ablation
from actio.lab.figures import BLUE, GREY, ORANGE, error_bars, figure_at

_PANELS_A_ROW = 5


def draw_ablation(result: Ablation, folder: Path) -> None:
    rows = max(math.ceil(len(result.measures) / _PANELS_A_ROW), 1)
    columns = max(math.ceil(len(result.measures) / rows), 3)
    with figure_at(folder / "ablation.png", 3 * columns, 3 * rows) as figure:
        figure.suptitle(f"{result.title}: directions removed at layer {result.layer}")
        for number, found in enumerate(result.measures, 1):
            axes = figure.add_subplot(rows, columns, number)
            means = [found.unchanged, found.shared, found.control]
            error_bars(axes, ["unchanged", "shared", "control"], means, 0.7, [GREY, BLUE, ORANGE])
            axes.set_title(f"{found.name.replace('_', ' ')} ({found.kind})")
