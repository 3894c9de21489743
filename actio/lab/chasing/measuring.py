"""What trained pairs do, what their states share, and what the chaser does without that."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from actio.errors import InvalidRequestError
from actio.lab.ablation.removal import Matched, matched
from actio.lab.chasing.players import Edit, Games
from actio.lab.estimate import Floats
from actio.lab.subspaces.analysis import Analysis, Found
from actio.lab.subspaces.plsc import standardised
from actio.lab.subspaces.recording import read_recording

GAMES, STEPS = 25, 500
REMOVED = 10

_FEWEST_CELLS = 10
_DRAWS = 400


class Sharing(NamedTuple):
    found: Found
    columns: list[int]
    """The chaser's units that vary."""
    states: Floats
    """Those units', in the games that were used."""


def behaviour(games: Games) -> dict[str, list[float]]:
    """By pair. Counts are for 100 steps."""
    measures = {
        "collisions": 100 * games.collided.float(),
        "time_in_view": games.in_view.float(),
        "distance": games.distance,
        "explorer_new_cells": games.first_visits[:100, 1] * 100.0,
    }
    return {name: values.mean((0, -1)).tolist() for name, values in measures.items()}


def sharing(games: Games, pair: int, seed: int) -> Sharing | None:
    """Games in which an agent got stuck are left out. None if that is all of them."""
    roams = games.first_visits[:, :, pair].sum(0).amin(0) >= _FEWEST_CELLS
    if not roams.any():
        return None
    by_role = games.states[:, :, pair, roams].permute(1, 2, 0, 3).flatten(1, 2).cpu().numpy()
    chaser, explorer = map(read_recording, by_role, ("chaser", "explorer"))
    found = Analysis.of_recordings(chaser, explorer).run(None, _DRAWS, seed)
    return Sharing(found, [*chaser.columns], chaser.values)


def removals(shared: dict[int, Sharing]) -> dict[int, Matched]:
    """For the pairs in which a control can be matched."""
    found = {}
    for pair, each in shared.items():
        with suppress(InvalidRequestError):
            found[pair] = matched(standardised(each.states), each.found.loadings[0][:, :REMOVED])
    return found


def without(directions: dict[int, Floats], shared: dict[int, Sharing], like: Tensor) -> Edit:
    """Projects directions out of each chaser's z-scored state. `like` is the recurrent weights."""
    taken, means = np.zeros(like.shape), np.zeros((*like.shape[:2], 1, like.shape[-1]))
    for pair, axes in directions.items():
        _, columns, states = shared[pair]
        spread, means[0, pair, 0, columns] = states.std(0), states.mean(0)
        taken[0, pair][np.ix_(columns, columns)] = axes @ axes.T * spread / spread[:, None]
    matrix, mean = (torch.from_numpy(each).to(like) for each in (taken, means))
    return lambda states: states - (states - mean) @ matrix
