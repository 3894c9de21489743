"""Each command from end to end, on a tiny random model that is loaded into this process."""

import json
import os
import random
import shutil
import signal
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from actio import ActioError, lab
from actio.cli.app import app
from actio.lab.dialogue import Dialogue
from actio.lab.estimate import Estimate
from actio.lab.play.judge import DIMENSIONS
from actio.lab.play.result import Run
from actio.lab.replay import replay
from actio.lab.state_reader import StateReader
from actio.lab.sync.recorded import dialogues_in
from actio.memory.declarations import NewEvent
from actio.memory.ledger import Ledger
from actio.memory.posting import post_events
from actio.models.embedder import Embedder
from actio.settings import Settings
from benchmarks.synchrony_planted import recordings
from tests.lab.tiny import save_tiny_model


def actio_lab(*arguments):
    handler = signal.getsignal(signal.SIGTERM)
    try:
        result = CliRunner().invoke(app, ["lab", *map(str, arguments)], catch_exceptions=False)
    finally:
        signal.signal(signal.SIGTERM, handler)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("ACTIO_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """With small weights, so that its states follow the prompt smoothly and can be predicted."""
    return str(save_tiny_model(tmp_path_factory.mktemp("smooth"), initializer_range=0.05))


@pytest.fixture(scope="module")
def run(tiny_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    people = [{"first_name": "Al"}, {"first_name": "Bo"}]
    scenarios = {
        f"s{n}": {"scenario": f"Room {n}.", "agent_goals": ["", ""], "characters": people}
        for n in range(8)
    }
    (folder / "scenarios.json").write_text(json.dumps(scenarios))
    flags = ["--scenarios", folder / "scenarios.json", "--data", folder, "--concurrency", 16]
    flags += ["--turns", 6, "--max-tokens", 4, "--no-judge", "--json"]
    return Path(actio_lab("episodes", "--model", tiny_model, *flags)["folder"])


def test_subspace_of_two_files(data):
    a, b = recordings(np.random.default_rng(0), shared=2)
    np.save(data / "a.npy", a)
    np.savetxt(data / "b.csv", b, delimiter=",", header=",".join("abcdefghijkl"), comments="")

    found = actio_lab("subspace", data / "a.npy", data / "b.csv", "--json")

    assert found["shared_dimensions"] == len(found["correlations"]) == 2
    assert found["shared_variance"]["a"] + found["unique_variance"]["a"] == pytest.approx(1)


def test_names_of_files_need_not_be_utf_8(data):
    folder = data / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    for name, values in zip("ab", recordings(np.random.default_rng(0), shared=1), strict=True):
        np.save(folder / f"{name}.npy", values)
    command = ("subspace", folder / "a.npy", folder / "b.npy", "--draws", 40, "--data", folder)

    found = actio_lab(*command, "--json")

    assert "caf\\xe9" in found["folder"] and "caf\\xe9" in found["a"]["name"]
    assert "Shared dimensions: 1" in actio_lab(*command)


def test_a_local_judge_is_held_to_the_scales(tiny_model):
    flags = ["--limit", 1, "--repeats", 1, "--turns", 2, "--max-tokens", 2]

    printed = actio_lab("episodes", "--model", tiny_model, *flags)

    assert "1 of 1 played, 1 judged" in printed and "believability" in printed


def test_a_local_model_names_a_bad_field_of_the_extra_body(tiny_model):
    plan = {"limit": 1, "repeats": 1, "turns": 2, "max_tokens": 2}

    run = lab.episodes(lab.Agent(tiny_model), extra_body={"repetition_penalty": "high"}, **plan)

    assert run.failed == 1 and "repetition_penalty: must be" in run.remarks[0]


def test_replay_uses_the_stored_tokens_and_keeps_the_states(run, tiny_model, data, monkeypatch):
    episode = Run.read(run, Settings()).episodes[0]
    episode.utterances[3].token_ids.append(7)
    episode.utterances[4].token_ids, tokens = None, [u.token_ids for u in episode.utterances]
    expected = StateReader.load(tiny_model).read(tokens)

    for _ in range(2):
        dialogue = Dialogue.of(episode)
        replay([dialogue], [tiny_model] * 2, ["speaker"], data, lambda *_: None)
        # In bfloat16, how prompts are packed changes the rounding.
        errors = np.subtract([moment.states() for moment in dialogue.moments], expected)
        assert (np.linalg.norm(errors, axis=2) < 0.1 * np.linalg.norm(expected, axis=2)).all()
        monkeypatch.delattr(StateReader, "load", raising=False)


def test_tokens_of_another_model_are_refused(run, tiny_model):
    episode = Run.read(run, Settings()).episodes[0]
    episode.utterances[0].token_ids = [5] * 50

    with pytest.raises(ActioError, match="tokens are not those of"):
        replay([Dialogue.of(episode)], [tiny_model] * 2, ["speaker"], None, lambda *_: None)


def test_synchrony_of_a_run(run):
    printed = actio_lab("synchrony", run, "--controls", "bystander,swapped,lag_5")

    [pair] = lab.Synchrony.model_validate_json((run / "synchrony.json").read_text()).pairs
    assert [control.name for control in pair.controls] == ["bystander", "swapped"]
    assert (pair.rows, np.shape(pair.directions[1].layer_map)) == (80, (3, 3))
    assert f"SyncR² {pair.score.value:.3f} [" in printed and "lag_5 control needs" in printed
    assert (run / "synchrony.png").read_bytes().startswith(b"\x89PNG")


def test_runs_are_cut_to_the_same_rows_and_correlated(run, data):
    for number in range(3):
        summary = Run.read(shutil.copytree(run, data / f"run-{number}"), Settings()).summary
        summary.episodes = summary.episodes[: 12 + 2 * number]
        summary.judge, summary.overall = "judge", Estimate(value=number**2)
        summary.save(data / f"run-{number}")

    found = lab.synchrony(*data.glob("run-?"), controls=[])

    assert [pair.rows for pair in found.pairs] == [60] * 3
    scores = [(pair.score.value, pair.judge_score.value) for pair in found.pairs]
    assert found.correlation.r.value == pytest.approx(np.corrcoef(np.transpose(scores))[0, 1])
    assert found.folder.parent == data / "lab" and (found.folder / "correlation.png").exists()
    assert "only 3 pairs" in found.remarks[-1]


def test_weights_are_remembered_once_they_work_and_from_any_folder(
    run, tiny_model, data, monkeypatch
):
    copy = shutil.copytree(run, data / "copy")
    (data / "empty").mkdir()
    with pytest.raises(ActioError, match="--weights"):
        lab.subspace(copy, weights=[str(data / "empty")], draws=40)
    assert not (copy / "weights.json").exists()

    monkeypatch.chdir(Path(tiny_model).parent)
    lab.subspace(copy, weights=[Path(tiny_model).name], draws=40)

    assert json.loads((copy / "weights.json").read_text())["models"] == [tiny_model] * 2


def test_subspace_of_a_run(run):
    printed = actio_lab("subspace", run, "--layer", -1, "--draws", 50)

    assert "(40 rows, against 50 swapped draws)" in printed and "layer 2" in printed
    with pytest.raises(ActioError, match="layer: expected 0 to 2"):
        lab.subspace(run, layer=3)


def test_ablation_of_a_run(run, upstream):
    scores = {name: -dimension.lowest for name, dimension in DIMENSIONS.items()}
    upstream.default = json.dumps(scores | {"goal": 7})
    flags = ["--limit", 2, "--dimensions", 2, "--judge-upstream", upstream.url]

    printed = actio_lab("ablate", run, *flags)

    assert "overall (social)" in printed
    assert actio_lab("ablate", run, *flags) == printed, "a rerun has nothing left to play or judge"

    found = lab.Ablation.model_validate_json((run / "ablation.json").read_text())
    unchanged, shared, control = found.conditions
    assert (unchanged.change, shared.directions, control.judged) == (0, 2, 2)
    assert len(upstream.requests) == 3 * 2
    assert shared.change > 0 and control.change > 0
    measures = {measure.name: measure for measure in found.measures}
    assert (measures["overall"].shared.value, measures["overall"].effect.value) == (1, 0)
    assert measures["loss"].shared.value != measures["loss"].unchanged.value > 0


async def test_synchrony_of_a_space(store, tiny_model, data):
    people, dice = ["ann", "bo", "cy"], random.Random(0)
    ledger = Ledger(store, Embedder("never loaded"))
    for room in "abcdef":
        events = [NewEvent(type="join", person=person) for person in people]
        events.append(NewEvent(type="say", person="ann", text="A whisper.", to=["bo"]))
        for turn in range(9):
            text = f"{dice.random():.3f}"
            events.append(NewEvent(type="say", person=people[turn % 3], text=text))
        await ledger.change("team", partial(post_events, conversation=room, events=events))

    moments = dialogues_in(await ledger.space("team"))[0].moments
    found = lab.synchrony(space="team", weights=[tiny_model], controls=["swapped", "lag_3"])

    heard = ["whisper" in str(moment.prompts["speaker"].messages) for moment in moments]
    assert heard[1:6] == [True, False, True, True, False]
    assert found.pairs[0].rows == 48
    # Three turns on it is the same person again, who is no partner.
    assert [control.name for control in found.pairs[0].controls] == ["swapped"]
    assert {file.name for file in found.folder.iterdir()} == {"synchrony.json", "synchrony.png"}
    with pytest.raises(ActioError, match="nothing was said in 'other'"):
        lab.synchrony(space="other")
