import asyncio

import pytest

from actio.errors import UnavailableError
from actio.memory.declarations import NewEvent
from actio.memory.posting import post_events
from actio.runtime.jobs import worker
from actio.runtime.jobs.worker import FAILED_JOBS, Worker
from actio.runtime.runtime import Runtime
from actio.settings import Settings
from tests import services

GERMAN = "Der Schlüssel liegt im Schuppen."


@pytest.fixture
async def runtime(upstream, redis_url):
    running = Runtime(Settings(upstream=upstream.url, redis=redis_url))
    yield running
    await running.close()


async def say(runtime, *texts):
    events = [NewEvent(type="say", person="ann", text=text) for text in texts]
    await runtime.spaces.change("s", lambda change: post_events(change, "c", events))


async def test_a_job_that_always_fails_is_set_aside_and_others_go_on(store):
    seen = []

    async def handle(job):
        seen.append(job["n"])
        assert job["n"] != 1

    await store.enqueue("q", [b'{"n": 1}', b'{"n": 2}'])
    working = Worker(store, {"q": handle}, lease=0)
    while await working.work_once("q"):
        pass

    assert seen == [1, 1, 1, 2]
    assert [row.value for row in await store.latest(FAILED_JOBS, None, 5)] == [b'{"n": 1}']


async def test_an_outage_uses_up_no_attempts(store, monkeypatch):
    monkeypatch.setattr(worker, "_OUTAGE_SECONDS", 0)
    outages = [UnavailableError("Down.")] * 10

    async def handle(job):
        if outages:
            raise outages.pop()

    await store.enqueue("q", [b"{}"])
    await Worker(store, {"q": handle}).work_once("q")

    assert (outages, await store.depth("q"), await store.tables(FAILED_JOBS)) == ([], 0, [])


async def test_a_worker_process_takes_over_work_queued_before_it_started(
    runtime, upstream, redis_url
):
    await say(runtime, "The kettle is broken.", "Lunch is at noon.")
    assert len((await runtime.ledger.space("s")).index.unstored) == 2

    with services.worker(upstream=upstream.url, redis=redis_url, model_reader=False) as process:
        async with asyncio.timeout(200):
            while (await runtime.ledger.space("s")).index.unstored:  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    assert process.returncode == 0


async def test_vectors_of_another_embedder_are_made_again_not_mixed(runtime):
    await say(runtime, "The kettle is broken.")
    await runtime.ledger.embed_new("s")
    space = await runtime.ledger.space("s")
    other = type(space)(runtime.store, "s", "another embedder", space.seal)

    await other.catch_up()

    assert (list(space.index.unstored), list(other.index.unstored)) == ([], [2])
