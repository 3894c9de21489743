"""Many games of the chaser and the explorer at once (Zhang et al., Nature 645, 2025)."""

from typing import NamedTuple

import torch
from torch import Tensor

SIDE = 10
CELLS = SIDE * SIDE
UNSEEN = 2 * CELLS
MOVES = ((0, 1), (1, 0), (0, -1), (-1, 0))
SIGHT = 3
"""A window of 7 by 7."""

# For the chaser, and for the explorer.
_COLLISION, _FIRST_VISIT, _OTHERWISE = (1.0, -1.0), (0.1, 1.0), (-0.1, -0.5)


class Step(NamedTuple):
    rewards: Tensor
    collided: Tensor
    first_visits: Tensor


class Arena:
    """Tensors are indexed by role (the chaser first), pair and game."""

    def __init__(self, social: Tensor, games: int, dice: torch.Generator) -> None:
        shape, device = (len(social), games), social.device
        chaser = torch.randint(CELLS, shape, generator=dice, device=device)
        apart = torch.randint(1, CELLS, shape, generator=dice, device=device)
        self.cells = torch.stack([chaser, (chaser + apart) % CELLS])
        self.visited = torch.nn.functional.one_hot(self.cells, CELLS).bool()
        self._social = social[:, None]
        places = torch.cartesian_prod(*[torch.arange(SIDE, device=device)] * 2)
        moved = (places[:, None] + torch.tensor(MOVES, device=device)).clamp(0, SIDE - 1)
        self._after = moved[..., 0] * SIDE + moved[..., 1]
        self._offsets = (places[:, None] - places).abs()
        self._rewards = torch.tensor([_COLLISION, _FIRST_VISIT, _OTHERWISE], device=device)

    @property
    def distance(self) -> Tensor:
        distance: Tensor = self._offsets[self.cells[0], self.cells[1]].float().norm(dim=-1)
        return distance

    @property
    def in_view(self) -> Tensor:
        return self._offsets[self.cells[0], self.cells[1]].amax(-1) <= SIGHT

    def sights(self) -> Tensor:
        """In a last axis, which two of an agent's inputs are on: its cell, and its partner's."""
        partner = torch.where(self.in_view & self._social, CELLS + self.cells.flip(0), UNSEEN)
        return torch.stack([self.cells, partner], -1)

    def step(self, actions: Tensor) -> Step:
        cells, collided = [*self.cells], torch.zeros_like(self.in_view)
        for role in (0, 1):
            wanted = self._after[cells[role], actions[role]]
            blocked = wanted == cells[1 - role]
            cells[role] = torch.where(blocked, cells[role], wanted)
            collided |= blocked
        self.cells = torch.stack(cells)
        first = ~self.visited.gather(-1, self.cells[..., None])[..., 0]
        self.visited.scatter_(-1, self.cells[..., None], True)
        collision, visit, otherwise = self._rewards[..., None, None]
        collision = torch.where(self._social, collision, otherwise)
        rewards = torch.where(collided, collision, torch.where(first, visit, otherwise))
        return Step(rewards, collided, first)
