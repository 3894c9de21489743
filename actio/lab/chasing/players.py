"""Every agent's own recurrent network, held as one batch, and the games that they play."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from actio.lab.chasing.arena import MOVES, UNSEEN, Arena

Edit = Callable[[Tensor], Tensor]
"""Changes the states that actions are chosen from. The networks' memory keeps the true ones."""


class Players(nn.Module):
    """ReLU networks with linear heads, by role and pair. No weight is shared."""

    def __init__(self, pairs: int, units: int, dice: torch.Generator) -> None:
        super().__init__()

        def weights(rows: int, columns: int, spread: float) -> nn.Parameter:
            drawn = torch.randn(2, pairs, rows, columns, generator=dice, device=dice.device)
            return nn.Parameter(spread * drawn)

        self.inputs = weights(UNSEEN + 1, units, 0.3)
        self.recurrent = weights(units, units, 0.5 * units**-0.5)
        self.heads = weights(units, len(MOVES) + 1, 0.01)
        self.head_biases = weights(1, len(MOVES) + 1, 0)

    def drive(self, sights: Tensor) -> Tensor:
        """What the inputs add to each state. `sights` ends in the axes role, pair, game, input."""
        roles, pairs, rows, units = self.inputs.shape
        starts = rows * torch.arange(roles * pairs, device=sights.device).view(roles, pairs, 1, 1)
        table, bags = self.inputs.view(-1, units), (sights + starts).flatten(end_dim=-2)
        return nn.functional.embedding_bag(bags, table, mode="sum").view(*sights.shape[:-1], units)

    def advance(self, states: Tensor, drive: Tensor) -> Tensor:
        return (states @ self.recurrent + drive).relu()

    def judge(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of each move, and the value."""
        outputs = states @ self.heads + self.head_biases
        return outputs[..., :-1].log_softmax(-1), outputs[..., -1]


class Games(NamedTuple):
    """Indexed by step, role where there is one, pair and game."""

    sights: Tensor
    states: Tensor
    actions: Tensor
    log_chances: Tensor
    values: Tensor
    rewards: Tensor
    collided: Tensor
    first_visits: Tensor
    in_view: Tensor
    distance: Tensor


@torch.no_grad()
def play(
    players: Players,
    social: Tensor,
    games: int,
    steps: int,
    dice: torch.Generator,
    edit: Edit | None = None,
) -> Games:
    arena, rows = Arena(social, games, dice), []
    states = players.recurrent.new_zeros(*arena.cells.shape, players.recurrent.shape[-1])
    for _ in range(steps):
        sights = arena.sights()
        states = players.advance(states, players.drive(sights))
        chances, values = players.judge(edit(states) if edit else states)
        actions = torch.multinomial(chances.exp().flatten(end_dim=-2), 1, generator=dice)
        actions = actions.view_as(values)
        chosen = chances.gather(-1, actions[..., None])[..., 0]
        step = arena.step(actions)
        rows.append((sights, states, actions, chosen, values, *step, arena.in_view, arena.distance))
    return Games(*map(torch.stack, zip(*rows, strict=True)))
