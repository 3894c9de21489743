"""kill -9, under load."""

import json
import shutil

import pytest

from actio.runtime.jobs import queues
from tests.faults.load import Load, events_of
from tests.faults.processes import Service
from tests.gateway.chats import say
from tests.scripted import STALL
from tests.services import wait_for


def waiting(fleet, queue):
    return fleet.a.metric(f'queue_depth{{queue="{queue}"}}')


def test_a_gateway_on_sqlite(alone, space):
    with Load(space, alone) as load:
        for _ in range(2):
            load.go_on()
            alone.kill()
            load.meet_failure()
            alone.start()
        load.go_on()

    load.assert_nothing_lost_or_doubled(alone)


def test_a_gateway_then_a_worker_then_redis(fleet, workers, space):
    with Load(space, fleet.a, fleet.b) as load:
        for victim in (fleet.a, workers[0], fleet.redis, fleet.redis):
            load.go_on()
            victim.kill()
            if victim is not workers[0]:
                load.meet_failure()
            victim.start()
        load.go_on(30)

    load.assert_nothing_lost_or_doubled(fleet.a.ready())
    events = events_of(fleet.b, space)
    assert events == events_of(fleet.a, space)
    wait_for(lambda: waiting(fleet, queues.EMBED) == 0, 90)
    vectors = [f"vector/{event['position']}" for event in events if event["type"] == "say"]
    assert all(fleet.redis.client.hmget(f"actio:rows:space/{space}", vectors))
    assert all(worker.process.is_alive() for worker in workers)


def test_a_worker_in_the_middle_of_a_job(fleet, here, upstream, tmp_path):
    trace = here.chat("c", "ann", "Where will Jo look for the key?")["trace_id"]
    upstream.answer(STALL)
    upstream.default = json.dumps({"when": "A thing was moved", "advice": "Ask who saw it move."})
    here.http.post("/v1/feedback", json={"trace_id": trace, "score": 0, "correction": "The box."})

    with Service(tmp_path, **fleet.settings):
        assert upstream.stalled.wait(60)
    with Service(tmp_path, **fleet.settings) as heir:
        wait_for(lambda: waiting(fleet, queues.REFLECT) + waiting(fleet, queues.TRIAL) == 0, 90)
        heir.process.terminate()
        assert heir.exit_code() == 0

    lessons = here.http.get("/v1/lessons", params={"space": here.name}).json()["lessons"]
    assert [lesson["text"] for lesson in lessons] == ["Ask who saw it move."]


@pytest.mark.parametrize("written_since", [1, 3])
def test_a_gateway_that_knows_more_than_the_redis_that_came_back(
    fleet, here, there, tmp_path, written_since
):
    """Redis gives the lost write's number to another row, so the numbers alone would agree."""
    here.post("c", say("ann", "Kept."))
    fleet.redis.kill()
    shutil.copytree(fleet.redis.folder, tmp_path / "older")
    fleet.redis.start()
    here.post("c", say("ann", "Lost."))
    fleet.redis.kill()
    shutil.rmtree(fleet.redis.folder)
    shutil.copytree(tmp_path / "older", fleet.redis.folder)
    fleet.redis.start()
    since = [f"New {number}." for number in range(written_since)]

    there.post("c", *(say("ann", text) for text in since))
    here.post("c", say("ann", "Last."))

    assert here.heard("ann") == there.heard("ann") == ["Kept.", *since, "Last."]
