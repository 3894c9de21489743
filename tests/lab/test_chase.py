import subprocess

import numpy as np
import pytest
import torch

from actio import lab
from actio.errors import ConflictError
from actio.lab.chasing import measuring, ppo
from actio.lab.chasing.arena import UNSEEN, Arena
from actio.lab.chasing.players import Players, play
from actio.lab.subspaces.plsc import standardised
from tests import services
from tests.cli.running import ACTIO

BOTH = torch.tensor([True, False])
UP, RIGHT, DOWN, LEFT = range(4)


def dice():
    return torch.Generator().manual_seed(0)


def arena_with(chaser, explorer):
    arena = Arena(BOTH, 1, dice())
    arena.cells[0], arena.cells[1] = chaser, explorer
    arena.visited = torch.nn.functional.one_hot(arena.cells, 100).bool()
    return arena


def moves(chaser, explorer):
    return torch.tensor([chaser, explorer])[:, None, None].expand(2, 2, 1)


def test_the_chaser_moves_first_and_only_a_social_collision_pays():
    arena = arena_with(0, 1)

    step = arena.step(moves(UP, UP))

    assert arena.cells[:, 0, 0].tolist() == [0, 2]
    assert step.rewards.flatten().tolist() == pytest.approx([1, -0.1, -1, -0.5])


def test_a_new_cell_pays_and_a_wall_does_not():
    step = arena_with(0, 55).step(moves(LEFT, RIGHT))

    assert step.rewards[:, 0, 0].tolist() == pytest.approx([-0.1, 1])


@pytest.mark.parametrize(("explorer", "seen"), [(33, 133), (34, UNSEEN), (9, UNSEEN)])
def test_a_partner_is_seen_only_nearby_and_in_the_social_task(explorer, seen):
    assert arena_with(0, explorer).sights()[0, :, 0].tolist() == [[0, seen], [0, UNSEEN]]


def test_explorers_learn_to_find_new_cells():
    players, draws = Players(2, 32, dice()), dice()
    optimizer = torch.optim.Adam(players.parameters(), ppo.LEARNING_RATE)

    def new_cells():
        return np.array(
            measuring.behaviour(play(players, BOTH, 40, 100, dice()))["explorer_new_cells"]
        )

    before = new_cells()
    for _ in range(50):
        ppo.improve(players, optimizer, BOTH, draws)

    assert (new_cells() > before + 8).all()


def test_a_removal_empties_its_directions_in_that_chaser_alone():
    players = Players(2, 24, dice())
    games = play(players, BOTH, 4, 200, dice())
    shared = {0: measuring.sharing(games, 0, 0)}
    axes, states = measuring.removals(shared)[0].shared, shared[0].states

    edit = measuring.without({0: axes}, shared, players.recurrent.detach())

    edited = edit(games.states)
    scores = (
        edited[:, 0, 0].flatten(0, 1)[:, shared[0].columns].numpy() - states.mean(0)
    ) / states.std(0)
    assert np.abs(scores @ axes).max() < 1e-3 < np.abs(standardised(states) @ axes).max()
    assert torch.equal(edited[:, 1], games.states[:, 1])
    assert torch.equal(edited[:, 0, 1], games.states[:, 0, 1])


def test_a_stopped_study_carries_on_to_the_same_result(tmp_path, monkeypatch):
    def stop(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(measuring, "GAMES", 2)
    monkeypatch.setattr(measuring, "STEPS", 120)
    small = {"pairs": 2, "iterations": 2, "units": 24, "data": tmp_path}
    unbroken = lab.chase(**small)
    with pytest.raises(KeyboardInterrupt):
        lab.chase(**small, out=tmp_path / "run", progress=stop)

    resumed = lab.chase(**small, out=tmp_path / "run")

    assert (resumed.curves, resumed.ablation) == (unbroken.curves, unbroken.ablation)
    assert (tmp_path / "run" / "chase.png").exists()
    assert "shared directions: no control could match 10" in resumed.remarks[0]
    with pytest.raises(ConflictError, match="seed 0"):
        lab.chase(**small, seed=1, out=tmp_path / "run")


@pytest.mark.parametrize("theirs", [{"model": 1}, [1], torch.ones(2)])
def test_another_programs_checkpoint_is_left_alone(tmp_path, theirs):
    torch.save(theirs, tmp_path / "checkpoint.pt")

    with pytest.raises(ConflictError, match="is not a chase's"):
        lab.chase(units=24, out=tmp_path, data=tmp_path / "data")


def test_a_run_in_a_shells_background_stops_when_it_is_told_to(tmp_path):
    ignoring_interrupts = ("sh", "-c", 'trap "" INT; exec "$@"', "sh")
    command = ("lab", "chase", "--pairs=2", "--units=24", f"--data={tmp_path}")
    options = {"env": services.environment(), "stderr": subprocess.PIPE, "text": True}
    with services.process(*ignoring_interrupts, *ACTIO, *command, **options) as run, run.stderr:
        services.wait_for(lambda: any(tmp_path.glob("lab/*/checkpoint.pt")), 120)
        run.terminate()

        assert run.wait(30) == 130
        assert "The same command carries on" in run.stderr.read()
