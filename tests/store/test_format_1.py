"""Data that the first release stored opens whole. Mend the code, never these files."""

import gzip
import json
from pathlib import Path

import httpx
import pytest
import redis

from actio.runtime.jobs.worker import Worker
from actio.runtime.runtime import Runtime
from actio.settings import Settings
from actio.store.backup import import_store
from actio_gateway.app import create_app

STORED = Path(__file__).with_name("format_1")


def unpacked(name):
    return gzip.decompress((STORED / name).read_bytes())


@pytest.fixture(params=["sqlite", "redis", "export"])
async def runtime(request, tmp_path, upstream, embedder, monkeypatch):
    monkeypatch.setattr("actio.runtime.runtime.Embedder", lambda _: embedder)
    monkeypatch.setattr(embedder, "close", lambda: None)
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    settings = {"trace_days": 0, "support_deadline": 600, "model_reader": False}
    opened = Runtime(Settings(upstream=upstream.url, data=tmp_path, redis=url, **settings))
    if request.param == "sqlite":
        (tmp_path / "actio.sqlite3").write_bytes(unpacked("actio.sqlite3.gz"))
    elif request.param == "export":
        await import_store(opened.store, STORED / "export.jsonl.gz")
    else:
        with redis.Redis.from_url(url, encoding="latin-1") as client:
            for command in json.loads(unpacked("redis.json.gz")):
                client.execute_command(*command)
    yield opened
    await opened.close()


@pytest.fixture
async def call(runtime):
    transport = httpx.ASGITransport(create_app(runtime))
    async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1/v1/") as http:

        async def call(route, body=None, method=None):
            response = await http.request(method or ("POST" if body else "GET"), route, json=body)
            assert response.status_code == 200, response.text
            return response.json()

        yield call


async def test_spaces_people_and_events(call):
    assert set((await call("spaces"))["spaces"]) == {"office", "酒馆"}
    tavern, office = await call("spaces/酒馆"), await call("spaces/office")
    assert (tavern["disclosure"], tavern["kind"]) == ("discreet", "scene")
    ann = {"id": "ann", "name": "Annabel", "aliases": ["Annie"], "role": "member"}
    assert ann in office["people"]
    assert [(c["id"], c["kind"], c["parent"]) for c in office["conversations"]] == [
        ("dm", "direct", None),
        ("team", "group", None),
        ("team-thread", "group", "team"),
    ]

    log = await call("spaces/office/conversations/team/events")
    events = {event["id"]: event for event in log["events"]}
    assert (events["lunch"]["text"], events["lunch"]["edited"]) == ("Lunch is at one.", True)
    assert [(events[id]["text"], events[id]["erased"]) for id in ("slip", "address")] == [
        ("", True)
    ] * 2
    assert events["moved"]["witnesses"] == ["ann", "bo", "dee"]
    assert (events["twins"]["confidential"], events["lisbon"]["released_to"]) == (True, ["cy"])
    assert (events["chinese"]["text"], events["lights"]["type"]) == ("会议改到周五了。", "narrate")


async def test_claims_by_the_rules_and_by_the_model(call):
    async def beliefs(person):
        claims = (await call(f"spaces/office/minds/{person}"))["claims"]
        return " ".join(claim["value"] for claim in claims if not claim["superseded"])

    assert "garage" in await beliefs("cy")
    assert "attic" in await beliefs("ann")
    assert "Schuppen" in [c["value"] for c in (await call("spaces/office/minds/ann"))["claims"]]


async def test_confidences_releases_and_erasures_still_hold(call, upstream):
    resent = [{"type": "say", "person": "bo", "text": "My locker code is 7731.", "id": "slip"}]
    await call("spaces/office/conversations/team/events", resent)
    question = "Where is Annabel moving, is she expecting, and what is Bo's locker code?"

    first = await call(
        "spaces/office/conversations/dm/chat", {"text": "?", "person": "cy", "id": "q"}
    )
    await call("spaces/office/conversations/dm/chat", {"person": "cy", "text": question})

    assert (first["reply"], len(upstream.requests)) == ("At noon, I think.", 1)
    assert [word in upstream.prompt for word in ("Lisbon", "twins", "7731")] == [True, False, False]


async def test_norms_lessons_traces_and_feedback(call):
    async def best(query):
        return (await call(f"norms/search?space=office&q={query}"))["norms"][0]["text"]

    assert "peanuts" in await best("May I bring peanuts into the kitchen?")
    assert "shoes" in str(await call("norms/search?q=Do I take off my shoes at my host's door?"))
    taught, given = (await call("lessons"))["lessons"]
    assert (given["text"], given["status"]) == ("Say which time zone you mean.", "active")
    assert (taught["status"], taught["source"]["person"]) == ("trial", "cy")
    _, lunch, story = [await call(f"traces/{t['id']}") for t in (await call("traces"))["traces"]]
    assert (lunch["preview"], lunch["reply"]) == ("When is lunch?", "At noon, I think.")
    assert "starling" in story["supports"]
    assert (await call(f"feedback/{lunch['id']}"))["lesson"] == taught["id"]

    assert (await call("spaces/office/minds/cy", method="DELETE"))["traces"] == 2
    assert (await call("lessons"))["lessons"] == [given]


async def test_vectors_are_kept_and_pending_jobs_are_done(runtime):
    space = await runtime.ledger.space("office")
    assert [space.at[position].text for position in sorted(space.index.unstored)] == [
        "Is the printer fixed?",
        "At noon, I think.",
    ]
    pending = ("embed", "read", "reflect")
    assert [await runtime.store.depth(queue) for queue in pending] == [1, 1, 1]

    worker = Worker(runtime.store, runtime.worker()._handlers, lease=0)
    for queue in pending:
        while await worker.work_once(queue):
            pass

    assert (space.index.unstored, await runtime.store.tables("failed-jobs")) == ({}, [])
