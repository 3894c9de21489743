"""Recurrent PPO for all agents at once.

Libraries train one agent at a time. For networks this small that is nearly all overhead.
"""

import torch
from torch import Tensor

from actio.lab.chasing.players import Games, Players, play

GAMES, STEPS = 40, 100
LEARNING_RATE = 1e-3

_SEQUENCE = 20
_CLIP = 0.3
# With a longer trace and less entropy, values run away and an agent walks into one wall for good.
_DISCOUNT, _TRACE = 0.95, 0.5
_EPOCHS, _BATCHES = 2, 4
_VALUE_WEIGHT, _ENTROPY_WEIGHT = 0.05, 0.05
_LONGEST_GRADIENT = 1.0


def improve(
    players: Players, optimizer: torch.optim.Optimizer, social: Tensor, dice: torch.Generator
) -> None:
    """One iteration: 4,000 steps for each pair, and then its updates."""
    games = play(players, social, GAMES, STEPS, dice)
    advantages = _advantages(games)
    returns = advantages + games.values
    spread, mean = torch.std_mean(advantages, (0, -1), keepdim=True)
    scaled = (advantages - mean) / (spread + 1e-6)
    parts = [*map(_sequences, (games.sights, games.actions, games.log_chances, scaled, returns))]
    ends = games.states[_SEQUENCE - 1 :: _SEQUENCE]
    starts = torch.cat([torch.zeros_like(ends[0]), *ends[:-1]], 2)
    for _ in range(_EPOCHS):
        order = torch.randperm(starts.shape[2], generator=dice, device=dice.device)
        for batch in order.chunk(_BATCHES):
            optimizer.zero_grad()
            loss = _loss(players, starts[:, :, batch], *(part[:, :, :, batch] for part in parts))
            torch.autograd.backward(loss)
            _clip_each_agents_gradient(players)
            optimizer.step()


def _advantages(games: Games) -> Tensor:
    """No agent sees the clock, so the last step's value stands in for what would have followed."""
    following = torch.cat([games.values[1:], games.values[-1:]])
    advantages = games.rewards + _DISCOUNT * following - games.values
    for step in reversed(range(len(advantages) - 1)):
        advantages[step] += _DISCOUNT * _TRACE * advantages[step + 1]
    return advantages


def _sequences(by_step: Tensor) -> Tensor:
    return torch.cat(torch.split(by_step, _SEQUENCE), 3)


def _loss(
    players: Players,
    states: Tensor,
    sights: Tensor,
    actions: Tensor,
    old_chances: Tensor,
    advantages: Tensor,
    returns: Tensor,
) -> Tensor:
    judged = []
    for drive in players.drive(sights).unbind():
        states = players.advance(states, drive)
        judged.append(players.judge(states))
    chances, values = map(torch.stack, zip(*judged, strict=True))
    ratios = (chances.gather(-1, actions[..., None])[..., 0] - old_chances).exp()
    gains = torch.minimum(ratios * advantages, ratios.clamp(1 - _CLIP, 1 + _CLIP) * advantages)
    entropy = -(chances.exp() * chances).sum(-1)
    losses = _VALUE_WEIGHT * (values - returns).square() - gains - _ENTROPY_WEIGHT * entropy
    return losses.mean((0, -1)).sum()


def _clip_each_agents_gradient(players: Players) -> None:
    gradients = [weights.grad for weights in players.parameters() if weights.grad is not None]
    squares = torch.stack([each.square().sum((-2, -1), keepdim=True) for each in gradients])
    shrink = (_LONGEST_GRADIENT / squares.sum(0).sqrt()).clamp(max=1)
    for gradient in gradients:
        gradient *= shrink
