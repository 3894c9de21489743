"""`chase`: whether agents that learn together come to share dimensions that matter."""

import io
from collections import defaultdict
from pathlib import Path
from pickle import UnpicklingError
from statistics import fmean
from typing import Annotated

import torch
from pydantic import Field

from actio.errors import ConflictError
from actio.lab import runs
from actio.lab.ablation.result import CONDITIONS, Measure
from actio.lab.arguments import Count, Progress, Seed, checked, no_progress
from actio.lab.chasing import measuring, ppo
from actio.lab.chasing.arena import SIDE
from actio.lab.chasing.figures import draw_chase
from actio.lab.chasing.players import Edit, Games, Players, play
from actio.lab.chasing.result import Chase, ChaseSetup, Curve
from actio.lab.estimate import Estimate
from actio.lab.folder_lock import writing_to
from actio.lab.run_links import link_run
from actio.settings import load_settings

_CHECKPOINT = "checkpoint.pt"
_STAGES = 5
_SAVED_EVERY = 100
_STEPS_PICTURED = 40

_Stage = dict[str, dict[int, float]]
"""By measure and pair. The social pairs come first."""


@checked
def chase(
    *,
    pairs: Annotated[int, Field(ge=2, le=32)] = 5,
    iterations: Count = 1000,
    units: Annotated[int, Field(ge=24, le=512)] = 64,
    seed: Seed = 0,
    out: Path | None = None,
    data: Path | None = None,
    progress: Progress = no_progress,
) -> Chase:
    """Train social and non-social pairs, and measure them as they learn. A repeat carries on."""
    settings = load_settings(data=data)
    setup = ChaseSetup(pairs=pairs, iterations=iterations, units=units, seed=seed)
    folder = runs.folder_for(out, settings, "chase", setup.model_dump())
    with writing_to(folder):
        study = _Study(setup, folder / _CHECKPOINT)
        study.train(progress)
        result = study.result()
        result.save(folder)
        draw_chase(result, folder)
    link_run(folder, settings)
    return result


class _Study:
    def __init__(self, setup: ChaseSetup, checkpoint: Path) -> None:
        device = "cuda" if torch.cuda.is_available() else "cpu"
        self._setup = setup
        self._checkpoint = checkpoint
        self._dice = torch.Generator(device).manual_seed(setup.seed)
        self._social = torch.arange(2 * setup.pairs, device=device) < setup.pairs
        self._players = Players(2 * setup.pairs, setup.units, self._dice)
        self._optimizer = torch.optim.Adam(self._players.parameters(), ppo.LEARNING_RATE)
        self._done = 0
        self._stages: dict[int, _Stage] = {}
        if checkpoint.exists():
            self._load()

    def train(self, progress: Progress) -> None:
        last = self._setup.iterations
        progress("Training", 0, last)
        for stage in sorted({last * n // _STAGES for n in range(_STAGES + 1)} - {*self._stages}):
            while self._done < stage:
                ppo.improve(self._players, self._optimizer, self._social, self._dice)
                self._done += 1
                progress("Training", self._done, last)
                if self._done % _SAVED_EVERY == 0:
                    self._save()
            self._stages[stage] = self._measure()
            self._save()

    def result(self) -> Chase:
        games, social = self._games(), range(self._setup.pairs)
        shared = self._sharing(games, social)
        removals, like = measuring.removals(shared), self._players.recurrent
        played = {"unchanged": measuring.behaviour(games)}
        for name in CONDITIONS[1:]:
            directions = {pair: getattr(each, name) for pair, each in removals.items()}
            edit = measuring.without(directions, shared, like)
            played[name] = measuring.behaviour(self._games(edit))
        measures = (
            Measure.of(
                name,
                "social",
                {c: {(str(p), ""): played[c][name][p] for p in removals} for c in CONDITIONS},
            )
            for name in played["unchanged"]
        )
        cells = games.sights[:_STEPS_PICTURED, :, 0, 0, 0].T.tolist()
        chaser, explorer = ([divmod(cell, SIDE) for cell in path] for path in cells)
        result = Chase(
            setup=self._setup,
            stages=[*self._stages],
            curves=[self._curve(name) for name in self._stages[0]],
            ablation=[*filter(None, measures)],
            variance=fmean(each.variance for each in removals.values()) if removals else None,
            chaser=chaser,
            explorer=explorer,
        )
        fewest = min((each.shared.shape[1] for each in removals.values()), default=None)
        if fewest and fewest < measuring.REMOVED:
            cause = f"no control could match {measuring.REMOVED}"
            result.remarks.append(f"A chaser lost only {fewest} shared directions: {cause}.")
        if left_out := len(social) - len(removals):
            cause = "they always got stuck, or no control could match their shared directions"
            result.remarks.append(f"The ablation leaves out {left_out} of the pairs: {cause}.")
        return result

    def _games(self, edit: Edit | None = None) -> Games:
        """With the same starts and draws each time, and none of training's."""
        dice = torch.Generator(self._dice.device).manual_seed(self._setup.seed + 1)
        return play(self._players, self._social, measuring.GAMES, measuring.STEPS, dice, edit)

    def _sharing(self, games: Games, pairs: range) -> dict[int, measuring.Sharing]:
        found = ((pair, measuring.sharing(games, pair, self._setup.seed)) for pair in pairs)
        return {pair: each for pair, each in found if each}

    def _measure(self) -> _Stage:
        games = self._games()
        shared = self._sharing(games, range(len(self._social)))
        found = {pair: each.found.result for pair, each in shared.items()}
        return {
            "shared_dimensions": {p: each.shared_dimensions for p, each in found.items()},
            "top_correlation": {p: each.spectrum[0].correlation for p, each in found.items()},
            **{name: dict(enumerate(v)) for name, v in measuring.behaviour(games).items()},
        }

    def _curve(self, name: str) -> Curve:
        pairs, means = self._setup.pairs, defaultdict(list)
        for stage in self._stages.values():
            for is_social in (True, False):
                own = [(str(p), v) for p, v in stage[name].items() if (p < pairs) == is_social]
                mean = Estimate.mean(own)
                means[is_social].append(mean.within(0) if mean else None)
        last = self._stages[self._setup.iterations][name]
        gaps = [(str(p), last[p] - last[p + pairs]) for p in last if p + pairs in last]
        return Curve(
            name=name, social=means[True], non_social=means[False], difference=Estimate.mean(gaps)
        )

    def _save(self) -> None:
        state = {
            "setup": self._setup.model_dump(),
            "players": self._players.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "dice": self._dice.get_state(),
            "progress": (self._done, self._stages),
        }
        torch.save(state, packed := io.BytesIO())
        runs.write(self._checkpoint, packed.getvalue())

    def _load(self) -> None:
        try:
            state = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
            if not (isinstance(state, dict) and state.keys() >= {"setup", "players"}):
                raise ConflictError(f"out: {self._checkpoint} is not a chase's. Choose another.")
            if state["setup"] != self._setup.model_dump():
                had = ", ".join(f"{name} {value}" for name, value in state["setup"].items())
                raise ConflictError(
                    f"out: the run there has {had}. Repeat those, or choose another."
                )
            self._players.load_state_dict(state["players"])
            self._optimizer.load_state_dict(state["optimizer"])
            self._dice.set_state(state["dice"])
            self._done, self._stages = state["progress"]
        except (UnpicklingError, EOFError, RuntimeError, OSError, KeyError) as error:
            cause = "is damaged, not a chase's, or from another kind of device"
            raise ConflictError(f"out: {self._checkpoint} {cause}. Choose another.") from error
