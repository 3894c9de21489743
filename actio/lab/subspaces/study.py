"""`subspace`: how many dimensions two recordings, or two agents, share."""

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from actio.errors import InvalidRequestError
from actio.lab import runs
from actio.lab.arguments import Progress, Seed, checked, no_progress
from actio.lab.dialogue import Dialogue
from actio.lab.estimate import Floats
from actio.lab.play.result import Run, Weights
from actio.lab.replay import replay
from actio.lab.run_links import link_run
from actio.lab.subspaces.analysis import Analysis, Found, checked_twins
from actio.lab.subspaces.nulls import FEWEST_DRAWS
from actio.lab.subspaces.recording import read_recording
from actio.lab.subspaces.result import Subspace
from actio.settings import Settings, load_settings

DRAWS = 2000


@checked
def subspace(
    a: ArrayLike | runs.Location,
    b: ArrayLike | runs.Location | None = None,
    *,
    layer: int | None = None,
    weights: Weights = (),
    components: Annotated[int, Field(ge=1, le=1024)] | None = None,
    draws: Annotated[int, Field(ge=FEWEST_DRAWS, le=100_000)] = DRAWS,
    seed: Seed = 0,
    out: Path | None = None,
    data: Path | None = None,
    progress: Progress = no_progress,
) -> Subspace:
    """Compare two time-aligned recordings, as arrays or files, or the agents of one run.

    The result, its figure and the shared loadings are written to `out`. By default that is the
    run's folder, or for files a new one in the data folder. Arrays leave no files without `out`.
    """
    settings = load_settings(data=data)
    paths = [Path(side) for side in (a, b) if isinstance(side, str | os.PathLike)]
    if b is None:
        if not paths or paths[0].is_file():
            raise InvalidRequestError("Give two recordings, or one run of `actio lab episodes`.")
        run = Run.read(paths[0], settings)
        analysis = analyse_run(run, layer, weights, progress).analysis
        found = analysis.run(components, draws, seed)
        _write(found, [range(len(axes)) for axes in found.loadings], out or run.folder, settings)
        return found.result
    if layer is not None or weights:
        raise InvalidRequestError("A layer and weights go with a run, not with two recordings.")
    first, second = read_recording(a, "a"), read_recording(b, "b")
    found = Analysis.of_recordings(first, second).run(components, draws, seed)
    if out or len(paths) == 2:
        title = " ".join(["subspace", *(path.stem for path in paths)])
        identity = [runs.as_text(path.resolve()) for path in paths]
        folder = runs.folder_for(out, settings, title, identity)
        _write(found, [first.columns, second.columns], folder, settings)
    return found.result


class Replayed(NamedTuple):
    analysis: Analysis
    layer: int
    """The agent's."""
    states: Floats
    """The agent's at that layer, before each of its utterances."""


def analyse_run(run: Run, layer: int | None, weights: Weights, progress: Progress) -> Replayed:
    """At each model's middle block, unless `layer` names one for both."""
    dialogues = list(map(Dialogue.of, run.episodes))
    checked_twins(dialogues)
    replay(dialogues, run.weights(weights), ["speaker"], run.folder, progress)
    run.remember(weights)
    sides = [[m.states() for d in dialogues for m in d.moments if m.side == s] for s in (0, 1)]
    depths = [len(states[0]) for states in sides]
    if layer is not None and not -min(depths) <= layer < min(depths):
        raise InvalidRequestError(f"layer: expected 0 to {min(depths) - 1}.", param="layer")
    layers = [depth // 2 if layer is None else layer % depth for depth in depths]
    players = zip(run.summary.setup.players, layers, strict=True)
    analysis = Analysis.of_dialogues(dialogues, [f"{p}, layer {n}" for p, n in players], layers)
    own = np.array([states[layers[0]] for states in sides[0]], dtype=np.float64)
    return Replayed(analysis, layers[0], own)


def _write(
    found: Found, columns: Sequence[Sequence[int]], folder: Path, settings: Settings
) -> None:
    from actio.lab.subspaces.figures import draw_subspace

    result, folder = found.result, folder.expanduser()
    a, b = (axes[:, : result.shared_dimensions] for axes in found.loadings)
    np.savez(packed := io.BytesIO(), a=a, b=b, a_columns=columns[0], b_columns=columns[1])
    result.save(folder)
    runs.write(folder / "loadings.npz", packed.getvalue())
    draw_subspace(result, folder)
    link_run(folder, settings)
