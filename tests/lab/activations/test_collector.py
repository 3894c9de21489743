"""A gateway, an engine and a collector, all real, around a tiny model."""

import asyncio
import sys
from contextlib import suppress

import httpx
import numpy as np
import pytest
import safetensors.numpy
import torch
from safetensors import safe_open

from actio.errors import ConflictError, InvalidRequestError
from actio.lab.activations.collector import Collector
from actio.lab.state_reader import StateReader
from actio.models.local.engine import Engine, best_runner
from actio.models.local.model import Model
from actio.runtime.jobs import queues
from actio.runtime.jobs.worker import Worker
from actio.runtime.runtime import Runtime
from actio.settings import Settings
from actio_engine.app import create_app
from tests import services
from tests.gateway.serving import OPERATOR, new_app, serving

NOTHING = {"supports": "none"}


def load(folder):
    return Model.load(folder, dtype="float32")


@pytest.fixture(scope="module")
def engine(tiny_model):
    model = load(tiny_model)
    app = create_app(Engine(model, best_runner(model, 2**26)))
    app.state.not_ready = None
    with serving(app, loaded=True) as client:
        yield str(client.base_url.join("/v1"))


@pytest.fixture
def settings(engine, tmp_path):
    return {"upstream": engine, "data": tmp_path}


@pytest.fixture
def actio(settings):
    with serving(new_app(api_key=OPERATOR, **settings)) as client:
        yield client


@pytest.fixture
async def collector(settings, tiny_model):
    runtimes = []

    def make(model=None, **changes):
        runtimes.append(Runtime(Settings(**settings | changes)))
        return Collector(runtimes[-1], StateReader(model or load(tiny_model)))

    yield make
    for runtime in runtimes:
        await runtime.close()


def ask(actio, text="Where is the key?", options=None, **fields):
    options = {**NOTHING, "activations": True, **(options or {})}
    body = {"messages": [{"role": "user", "content": text}], "max_tokens": 5, "actio": options}
    response = actio.post("/v1/chat/completions", json=body | fields).raise_for_status()
    return response.headers["x-actio-trace"]


def report_of(actio, trace):
    return actio.get(f"/v1/traces/{trace}/activations").json()


async def finish(collector, actio, *traces, lease=20):
    """Run a collector until these jobs are done, and return their reports."""
    working = asyncio.create_task(collector.run(lease))

    def reports():
        found = [report_of(actio, trace) for trace in traces]
        return all(report["status"] != "waiting" for report in found) and found

    try:
        return await asyncio.to_thread(services.wait_for, reports, 120)
    finally:
        working.cancel()
        with suppress(asyncio.CancelledError):
            await working


def download(actio, report):
    return safetensors.numpy.load(actio.get(report["file"]).raise_for_status().content)


def plain(folder, tokens):
    """The outputs of the first two of the three blocks."""
    ids = torch.tensor(np.array([tokens]))
    hidden = load(folder).network(ids, output_hidden_states=True).hidden_states
    return torch.cat(hidden[1:3]).numpy()


async def test_the_states_are_those_of_a_plain_pass_over_the_upstreams_tokens(
    actio, collector, tiny_model, tmp_path
):
    story = "Ann puts the key in the drawer, and leaves the room for a long while. "
    traces = [ask(actio, f"{story}Question {n}?", stream=n % 2 == 0) for n in range(5)]

    reports = await finish(collector(activation_layers="1, -3"), actio, *traces)

    tokenizer = load(tiny_model).tokenizer
    for number, report in enumerate(reports):
        assert (report["layers"], report["shape"]) == ([0, 1], [2, 1, 32])
        with safe_open(tmp_path / "activations" / f"{traces[number]}.safetensors", "np") as file:
            length = int(file.metadata()["prompt_tokens"])
        saved = download(actio, report)
        prompt = saved["token_ids"][:length]
        assert tokenizer.decode(prompt) == f"user: {story}Question {number}?<end>assistant: "
        np.testing.assert_allclose(saved["states"], plain(tiny_model, prompt)[:, -1:], atol=1e-3)


async def test_all_tokens_include_the_reply(actio, collector, tiny_model):
    trace = ask(actio, stream=True, ignore_eos=True)

    [report] = await finish(collector(activation_tokens="all"), actio, trace)

    saved = download(actio, report)
    assert len(saved["token_ids"]) == len("user: Where is the key?.assistant: ") + 5
    expected = plain(tiny_model, saved["token_ids"])
    np.testing.assert_allclose(saved["states"][:2], expected, atol=1e-3)


async def test_other_weights_under_the_same_name_are_refused(actio, collector, tiny_model):
    tuned = load(tiny_model)
    torch.manual_seed(1)
    weight = tuned.network.model.layers[1].mlp.down_proj.weight
    weight += 0.2 * torch.randn_like(weight)
    other, trace = collector(tuned), ask(actio)

    with pytest.raises(ConflictError, match="other weights"):
        await other.require_weights(tiny_model)
    [report] = await finish(other, actio, trace)

    assert report["status"] == "refused"
    refusal = actio.get(f"/v1/traces/{trace}/activations.safetensors")
    assert (refusal.status_code, "other weights" in refusal.text) == (404, True)


async def test_a_folder_that_erasure_could_not_reach_is_refused(actio, collector, tmp_path):
    apart = collector(activation_folder=tmp_path / "apart")

    [report] = await finish(apart, actio, ask(actio))

    assert "ACTIO_ACTIVATION_FOLDER" in report["reason"]
    assert not list(tmp_path.rglob("*.safetensors"))


async def test_a_layer_that_the_model_lacks_is_an_error(collector):
    with pytest.raises(InvalidRequestError, match="blocks 0 to 2"):
        collector(activation_layers="3")


async def test_erasure_deletes_a_persons_files_and_no_others(actio, collector, tmp_path):
    ann, bo = (ask(actio, options={"space": "s", "person": name}) for name in ("ann", "bo"))
    await finish(collector(), actio, ann, bo)

    actio.delete("/v1/spaces/s/minds/ann").raise_for_status()

    assert [file.stem for file in tmp_path.rglob("*.safetensors")] == [bo]
    assert actio.get(f"/v1/traces/{ann}/activations").status_code == 404


async def test_an_erasure_during_the_replay_leaves_no_file(actio, collector, tmp_path):
    trace = ask(actio, options={"space": "s", "person": "ann"})
    report_of(actio, trace)
    working = collector()
    read = working._reader.read

    def erase_and_read(*arguments, **named):
        actio.delete("/v1/spaces/s/minds/ann").raise_for_status()
        return read(*arguments, **named)

    working._reader.read = erase_and_read
    folder = working._runtime.activations.files.identity()
    await working.collect({"trace": trace, "folder": folder})

    assert [file.name for file in (tmp_path / "activations").iterdir()] == [".identity"]


async def test_files_expire_with_their_traces(actio, collector, settings, tmp_path):
    await finish(collector(), actio, ask(actio))
    assert list(tmp_path.rglob("*.safetensors"))
    later = Runtime(Settings(**settings, trace_days=1e-9))

    await later.traces.expire()

    await later.close()
    assert not list(tmp_path.rglob("*.safetensors"))


async def test_a_file_is_deleted_though_its_eraser_has_another_folder(
    actio, collector, settings, tmp_path
):
    working = collector()
    await finish(working, actio, ask(actio))
    apart = Runtime(Settings(**settings, trace_days=1e-9, activation_folder=tmp_path / "apart"))
    await apart.traces.expire()
    assert list(tmp_path.rglob("*.safetensors"))

    worker = Worker(apart.store, {queues.ACTIVATIONS: working.collect}, lease=0)
    while await worker.work_once(queues.ACTIVATIONS):
        pass

    await apart.close()
    assert not list(tmp_path.rglob("*.safetensors"))


async def test_a_job_that_keeps_failing_says_so(actio, collector):
    failing = collector()
    failing._reader.read = lambda *_, **__: 1 / 0

    [report] = await finish(failing, actio, ask(actio), lease=0.2)

    assert (report["status"], "every attempt" in report["reason"]) == ("refused", True)


async def test_the_jobs_of_a_killed_worker_are_done_by_another(actio, collector, settings):
    traces = [ask(actio, f"{number} {'long ' * 700}") for number in range(12)]
    command = (sys.executable, "-m", "actio_worker.activations")

    with services.process(*command, env=services.environment(**settings)) as worker:
        services.wait_for(lambda: report_of(actio, traces[0])["status"] != "waiting", 240)
        worker.kill()
    survivor = collector()
    reports = await finish(survivor, actio, *traces, lease=1)

    assert {report["status"] for report in reports} == {"saved"}
    assert all(download(actio, report)["states"].shape == (3, 1, 32) for report in reports)


def test_the_routes_need_an_operators_key(actio):
    link = actio.base_url.join(f"/v1/traces/{ask(actio)}/activations")

    assert httpx.get(link).status_code == httpx.get(f"{link}.safetensors").status_code == 401
