"""Actio from Python, with no server."""

import asyncio
import subprocess
import sys

import pytest
import pytest_asyncio
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from actio import Actio, ActioError
from tests.gateway.chats import SALLY_ANNE, steps_of, user
from tests.scripted import STALL, Packets, chunk, event
from tests.services import free_port

pytestmark = pytest.mark.asyncio(loop_scope="module")

UNREADABLE = (
    "Ann legt den Ball in den Korb und geht. Bo nimmt ihn. Where does Ann think the ball is?"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def actio(scripted, folder):
    settings = {"workers": 0, "support_deadline": 60, "inline_reader": True}
    async with Actio(scripted.url, data=folder, **settings) as running:
        yield running


async def test_a_completion_its_plan_and_its_trace(actio, upstream):
    upstream.answer("In the basket.")

    plan = await actio.plan([user(SALLY_ANNE)], temperature=0)
    completion = await actio.complete([user(SALLY_ANNE)], temperature=0)

    assert (completion.text, upstream.requests) == ("In the basket.", [plan["request"]])
    assert "starling" in (await actio.trace(completion.trace_id))["supports"]


async def test_a_handbook_reaches_a_plain_request_outside_a_space(actio):
    async def prompt(text):
        return (await actio.plan([user(text)]))["request"]["messages"][-1]["content"]

    assert await prompt("when's payday") == "when's payday"
    await actio.put_handbook("pay.txt", b"Salaries are paid on the 26th of each month.")

    assert await actio.handbooks() == [{"name": "pay.txt", "space": None, "norms": 1}]
    assert "26th" in await prompt("when's payday")
    assert await prompt("Sort a list in Python") == "Sort a list in Python"
    assert await actio.remove_handbook("pay.txt") == 1
    assert await prompt("when's payday") == "when's payday"


async def test_a_role_is_set_kept_and_read(actio):
    assert (await actio.put_person("roles", "bo", role="guest"))["role"] == "guest"
    await actio.put_person("roles", "bo", name="Bo")

    bo = await actio.person("roles", "bo")

    assert bo == {"id": "bo", "name": "Bo", "aliases": [], "role": "guest"}
    for call, status, param in [
        (actio.put_person("roles", "bo", role="admin"), 400, "role"),
        (actio.put_person("roles", "bo", rol="member"), 400, "rol"),
        (actio.put_person("", "bo"), 400, "space"),
        (actio.person("roles", "cy"), 404, "person"),
    ]:
        with pytest.raises(ActioError) as raised:
            await call
        assert (raised.value.status, raised.value.param) == (status, param)


@pytest.mark.parametrize("confidential", [False, True])
async def test_a_confidence_is_kept_from_a_later_member(upstream, tmp_path, confidential):
    def options(person, **more):
        return {"conversation": "c", "person": person, "supports": ["starling"], **more}

    settings = {"space": "s", "kind": "channel", "workers": 0, "support_deadline": 60}
    async with Actio(upstream.url, data=tmp_path, **settings) as actio:
        told = options("ann", confidential=confidential)
        await actio.complete([user("The locker code is 4417.")], actio=told)
        await actio.complete([user("What is the locker code?")], actio=options("bo"))

    assert ("4417" in upstream.prompt) is not confidential


async def test_leaving_a_stream_closes_the_upstream_call(actio, upstream):
    upstream.answer("One two.", Packets([event(chunk({"content": "So"})), STALL]))
    pieces = [
        c["choices"][0]["delta"].get("content", "") async for c in actio.stream([user("ping")])
    ]
    assert "".join(pieces) == "One two."

    async for _ in actio.stream([user("ping")]):
        assert await asyncio.to_thread(upstream.stalled.wait, 10)
        break

    assert await asyncio.to_thread(upstream.hung_up.wait, 10)


async def test_as_a_node_of_a_graph_with_its_own_checkpointer(actio, upstream):
    builder = StateGraph(MessagesState)
    builder.add_node("reply", actio.node)
    builder.add_edge(START, "reply")
    graph = builder.compile(checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    upstream.answer("Hello.", "In the basket.")

    await graph.ainvoke({"messages": [("user", "ping")]}, thread)
    state = await graph.ainvoke({"messages": [("user", SALLY_ANNE)]}, thread)

    assert [m.content for m in state["messages"]] == [
        "ping",
        "Hello.",
        SALLY_ANNE,
        "In the basket.",
    ]
    assert "Sally thinks" in upstream.prompt
    assert await actio.trace(state["messages"][-1].response_metadata["actio_trace"])


async def test_an_unusable_model_reading_is_noted_and_the_user_is_answered(actio, upstream):
    upstream.answer("Well, Ann went out, I suppose.", "In the basket.")

    completion = await actio.complete([user(UNREADABLE)], actio={"supports": ["starling"]})

    [step] = steps_of(await actio.trace(completion.trace_id), "gather")
    assert (completion.text, step["notes"]) == ("In the basket.", [])
    assert "is not JSON" in step["remarks"][-1]


async def test_a_model_reading_has_the_salt_of_its_reply(actio, upstream):
    async def salts(options, **fields):
        options = {"supports": ["starling"], "person": "ann", **options}
        upstream.reset()
        await actio.complete([user(UNREADABLE)], actio=options, **fields)
        return [request.get("cache_salt") for request in upstream.requests]

    [reading, reply], [other, _] = await salts({"space": "a"}), await salts({"space": "b"})

    assert reading == reply != other
    assert await salts({"space": "c"}, cache_salt="own") == ["own", "own"]
    assert await salts({}) == [None, None]


async def test_memory_lasts_across_a_restart(actio, upstream, folder):
    options = {"space": "home", "person": "ann"}
    await actio.complete([user("My bike lock code is 4417.")], actio=options)

    async with Actio(upstream.url, data=folder, workers=0, support_deadline=60) as later:
        await later.complete([user("What is my bike lock code?")], actio=options)

    assert "4417" in upstream.prompt


async def test_failures_are_actio_errors(actio, folder):
    with pytest.raises(ActioError, match="upstrem: there is no such setting"):
        Actio(upstrem="http://127.0.0.1:1/v1")
    with pytest.raises(ActioError, match="expected an OpenAI base URL"):
        Actio("localhost:8000")
    with pytest.raises(ActioError, match=r"messages\[0\].role"):
        await actio.complete([{"content": "ping"}])
    async with Actio(f"http://127.0.0.1:{free_port()}/v1", data=folder, workers=0) as cut_off:
        with pytest.raises(ActioError, match="Cannot reach the upstream"):
            await cut_off.complete([user("ping")])


async def test_importing_the_package_loads_nothing_heavy():
    heavy = "{'torch', 'faiss', 'langgraph', 'fastapi', 'transformers'}"
    code = f"import sys; from actio import Actio, Client; print({heavy} & sys.modules.keys())"

    done = await asyncio.to_thread(
        subprocess.run, [sys.executable, "-c", code], capture_output=True
    )

    assert done.stdout.strip() == b"set()"
