"""`synchrony`: whether two agents' states come into step, beyond what the controls explain."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field
from scipy.special import betainc

from actio.errors import InvalidRequestError
from actio.lab import runs
from actio.lab.arguments import Progress, Seed, checked, no_progress
from actio.lab.blocking import wait_for
from actio.lab.dialogue import Dialogue, View
from actio.lab.estimate import Estimate
from actio.lab.play.result import Run, Weights, blunt_judge
from actio.lab.replay import replay
from actio.lab.run_links import link_run
from actio.lab.sync.meter import FEWEST_ROWS, Meter
from actio.lab.sync.pairing import CONTROLS, ControlName, real_pairs
from actio.lab.sync.recorded import dialogues_in, read_space
from actio.lab.sync.result import Correlation, Measurement, Outcome, Protocol, Synchrony
from actio.settings import EMBEDDED_MODEL, Settings, load_settings

_PAPER_ROWS = 6500
_FEWEST_PAIRS = 3
_SOUND_PAIRS = 6
_SOUND_ROWS = 200


class _Source(NamedTuple):
    title: str
    dialogues: list[Dialogue]
    sides: Sequence[str]
    models: Sequence[str]
    run: Run | None = None

    @property
    def folder(self) -> Path | None:
        """Where states are kept. A space's never are, since erasure could not reach them."""
        return self.run.folder if self.run else None


@checked
def synchrony(
    *folders: runs.Location,
    space: str | None = None,
    weights: Weights = (),
    protocol: Protocol = "validated",
    controls: Sequence[ControlName] = CONTROLS,
    rows: Annotated[int, Field(ge=FEWEST_ROWS)] = _PAPER_ROWS,
    seed: Seed = 0,
    out: Path | None = None,
    data: Path | None = None,
    redis: str | None = None,
    progress: Progress = no_progress,
) -> Synchrony:
    """Measure SyncR² in runs of `episodes`, or in a space's recorded conversations.

    Each run is one pair of agents, and all are cut to the same number of rows. The result and its
    figures are written to `out`, by default a single run's own folder.
    """
    settings = load_settings(data=data, redis=redis)
    if bool(folders) == bool(space):
        raise InvalidRequestError("Name one or more runs of `actio lab episodes`, or a space.")
    sources = (
        [_recorded(space, weights, settings)] if space else _played(folders, weights, settings)
    )
    if len(sources) > 1:
        available = (len(real_pairs(s.dialogues, side)) for s in sources for side in (0, 1))
        rows = max(min(rows, *available), FEWEST_ROWS)
    meters = [Meter(source.title, source.dialogues, protocol, seed, rows) for source in sources]
    views: list[View] = ["speaker", "bystander"] if "bystander" in controls else ["speaker"]

    result = Synchrony(protocol=protocol, seed=seed, pairs=[])
    for source, meter in zip(sources, meters, strict=True):
        replay(source.dialogues, source.models, views, source.folder, progress)
        measured = meter.measure(source.sides, list(dict.fromkeys(controls)), progress)
        if source.run:
            source.run.remember(weights)
            measured.judge_score = source.run.summary.overall
            measured.found = source.run.summary.found
        result.pairs.append(measured)
        result.remarks += meter.remarks
        _forget_states(source.dialogues)
    if (fewest := min(way.rows for pair in result.pairs for way in pair.directions)) < _SOUND_ROWS:
        result.remarks.append(f"With only {fewest} rows a direction, SyncR² is low and noisy.")
    if len(sources) > 1:
        _correlate(result, [s.run for s in sources if s.run and s.run.summary.overall])

    home = sources[0].folder if len(sources) == 1 else None
    places = (runs.as_text(str(s.folder and s.folder.resolve())) for s in sources)
    identity = [space, protocol, sorted(places)]
    folder = runs.folder_for(out or home, settings, f"synchrony {space or 'across runs'}", identity)
    _write(result, folder, settings)
    return result


def _played(
    folders: Sequence[runs.Location], weights: Weights, settings: Settings
) -> list[_Source]:
    if weights and len(folders) > 1:
        message = "weights: goes with one run at a time. Each remembers what it was last given."
        raise InvalidRequestError(message, param="weights")
    read = {run.folder.resolve(): run for run in (Run.read(f, settings) for f in folders)}
    return [
        _Source(
            title=run.summary.setup.title,
            dialogues=list(map(Dialogue.of, run.episodes)),
            sides=list(map(str, run.summary.setup.players)),
            models=run.weights(weights),
            run=run,
        )
        for run in read.values()
    ]


def _recorded(space: str, weights: Weights, settings: Settings) -> _Source:
    models = [*(weights or [settings.model or EMBEDDED_MODEL])] * 2
    dialogues = dialogues_in(wait_for(read_space(space, settings)))
    return _Source(f"The space {space}", dialogues, ("odd turns", "even turns"), models[:2])


def _forget_states(dialogues: list[Dialogue]) -> None:
    """One run's can take gigabytes."""
    for moment in (moment for dialogue in dialogues for moment in dialogue.moments):
        for prompt in moment.prompts.values():
            prompt.states = None


def _correlate(result: Synchrony, judged: list[Run]) -> None:
    """With the facts found where every run has them, since those rest on no judge."""
    outcome: Outcome = "found" if all(pair.found for pair in result.pairs) else "judge_score"
    judged = judged if outcome == "judge_score" else []
    if len({run.summary.judge for run in judged}) > 1:
        result.remarks.append("No correlation is given, since the runs had different judges.")
        return
    result.correlation = correlation(result.pairs, outcome)
    if result.correlation is None:
        result.remarks.append(
            f"A correlation needs {_FEWEST_PAIRS} scored runs or more, whose figures differ."
        )
        return
    if (pairs := result.correlation.pairs) < _SOUND_PAIRS:
        result.remarks.append(f"Across only {pairs} pairs, a large r often comes by chance.")
    result.remarks += blunt_judge([verdict for run in judged for verdict in run.verdicts])


def correlation(pairs: Sequence[Measurement], outcome: Outcome) -> Correlation | None:
    points = np.array([(p.score.value, y.value) for p in pairs if (y := getattr(p, outcome))])
    if len(points) < _FEWEST_PAIRS or np.ptp(points, axis=0).min() < 1e-12:
        return None
    r = Estimate(value=np.corrcoef(points.T)[0, 1])
    if len(points) > _FEWEST_PAIRS and abs(r.value) < 1:
        centre, margin = math.atanh(r.value), 1.96 / math.sqrt(len(points) - 3)
        r.low, r.high = math.tanh(centre - margin), math.tanh(centre + margin)
    chance = betainc(len(points) / 2 - 1, 0.5, 1 - r.value**2)
    return Correlation(outcome=outcome, pairs=len(points), r=r, p=chance)


def _write(result: Synchrony, folder: Path, settings: Settings) -> None:
    from actio.lab.sync.figures import draw_synchrony

    result.save(folder)
    draw_synchrony(result, folder)
    link_run(folder, settings)
