"""Each test runs against both clients."""

import inspect
import socket
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from actio import ActioError, AsyncClient, Client
from actio.client import types
from tests import scripted


class Awaitable:
    """The sync client, with the async one's manners."""

    def __init__(self, *arguments, **options):
        self._client = Client(*arguments, **options)

    def __getattr__(self, name):
        method = getattr(self._client, name)

        async def call(*arguments, **named):
            return method(*arguments, **named)

        return method if name.startswith("stream") else call


@pytest.fixture(params=[Awaitable, AsyncClient], ids=["sync", "async"])
async def connect(request):
    opened = []

    def connect(*arguments, **options):
        opened.append(request.param(*arguments, **options))
        return opened[-1]

    yield connect
    for client in opened:
        await client.close()


@pytest.fixture
def actio(connect, gateway, upstream):
    return connect(gateway)


async def pieces(stream):
    return [piece async for piece in stream] if hasattr(stream, "__aiter__") else list(stream)


async def failure(awaitable):
    with pytest.raises(ActioError) as raised:
        await awaitable
    return raised.value


async def test_a_space_from_start_to_erasure(actio, space, upstream):
    assert (await actio.put_space(space, kind="scene"))["kind"] == "scene"
    assert (await actio.put_person(space, "ann", name="Ann"))["name"] == "Ann"
    room = await actio.put_conversation(space, "room", members={"ann", "bo"})
    assert (room["kind"], room["members"]) == ("scene", ["ann", "bo"])
    noon = datetime(2026, 1, 2, 12, tzinfo=UTC)
    said = {"type": "say", "person": "ann", "text": "The key is in the jar.", "time": noon}
    _, posted = await actio.add_events(space, "room", [{"type": "leave", "person": "bo"}, said])
    assert posted["witnesses"] == ["ann"]
    assert (await actio.witnesses(space, "room", posted["id"], limit=5))["witnesses"] == ["ann"]
    [logged] = (await actio.events(space, "room", limit=1))["events"]
    assert datetime.fromisoformat(logged["time"]) == noon

    assert [e["id"] for e in (await actio.mind(space, "ann"))["events"]] == [posted["id"]]
    assert (await actio.mind(space, "ann", via=["bo"]))["events"] == []

    answer = await actio.chat(space, "room", "ann", "Hello.", system="Be kind.", temperature=0)
    assert (answer["reply"], answer["recipients"]) == ("Fine.", ["ann"])
    assert upstream.requests[-1]["temperature"] == 0
    assert (await actio.trace(answer["trace_id"]))["reply"] == "Fine."
    assert (await actio.feedback(answer["trace_id"], 0, "Greet her."))["verdict"] == "bad"
    found = await actio.traces(space=space, since=datetime(2020, 1, 1, tzinfo=UTC), cursor=None)
    assert [trace["id"] for trace in found["traces"]] == [answer["trace_id"]]

    assert space in await actio.spaces()
    assert "jar" in str(await actio.export_person(space, "ann"))
    assert (await actio.erase_person(space, "ann"))["events"] > 0
    assert "jar" not in str(await actio.export_space(space))
    assert (await actio.erase_space(space))["events"] > 0
    assert (await actio.export_space(space))["events"] == []


async def test_a_role_is_set_kept_and_read(actio, space):
    assert (await actio.put_person(space, "ann", name="Ann"))["role"] == "member"
    assert (await actio.put_person(space, "bo", role="guest"))["role"] == "guest"
    await actio.put_person(space, "bo", name="Bo")
    await actio.put_person(space, "ann", role="moderator")

    for view in (await actio.space(space), (await actio.export_space(space))["space"]):
        assert [(p["name"], p["role"]) for p in view["people"]] == [
            ("Ann", "moderator"),
            ("Bo", "guest"),
        ]
    error = await failure(actio.put_person(space, "bo", role="admin"))
    assert (error.status, error.param) == (400, "role")


async def test_a_crowd_is_counted_and_paged(actio, space):
    crowd = [f"p{n:04}" for n in range(1001)]
    await actio.put_conversation(space, "all", members=crowd)

    said = {"type": "say", "person": crowd[0], "text": "Hello.", "id": "1/2"}
    [posted] = await actio.add_events(space, "all", [said])
    first = await actio.witnesses(space, "all", "1/2")
    last = await actio.witnesses(space, "all", "1/2", cursor=first["next_cursor"])

    assert (posted["witnesses"], posted["witness_count"]) == (None, 1001)
    assert (first["witnesses"] + last["witnesses"], last["next_cursor"]) == (crowd, None)


@pytest.mark.parametrize("odd", [".", "..", "a/b", "a%2Fb", "#x?y=1", "李 雷", "export"])
async def test_an_odd_id_stays_one_id(actio, space, odd):
    assert (await actio.put_conversation(space, odd, members=[odd]))["id"] == odd
    assert (await actio.put_person(space, odd, name="Odd"))["id"] == odd
    assert (await actio.mind(space, odd))["chain"] == [odd]
    await actio.put_space(odd)
    assert (await actio.space(odd))["id"] == odd
    await actio.erase_person(space, odd)
    assert (await actio.space(space))["conversations"][0]["id"] == odd


async def test_an_empty_id_is_never_sent(actio, space):
    with pytest.raises(ActioError, match="person: is empty"):
        await actio.erase_person(space, "")


async def test_a_handbook(actio, space):
    added = await actio.put_handbook("our rules/v2", b"Knock first.", space=space)
    [handbook] = await actio.handbooks(space=space)
    assert (added["added"], handbook["name"]) == (1, "our rules/v2")
    assert await actio.remove_handbook("our rules/v2", space=space) == 1


async def test_read(actio):
    story = "Ann puts the pen in the box. Ann leaves. Bo moves the pen to the bag."
    read = await actio.read(story, "Where does Ann think the pen is?")
    assert "box" in read["belief"]["value"]


async def test_a_stream_ends_with_the_answer(actio, space, upstream):
    upstream.answer("你好\u2028 there, Ann.")
    stream = actio.stream_chat(space, "room", "ann", "Hi.", as_="greta")
    with pytest.raises(ActioError, match="until it has been read"):
        _ = stream.answer
    got = await pieces(stream)
    assert len(got) > 1
    assert "".join(got) == stream.answer["reply"] == "你好\u2028 there, Ann."
    assert stream.trace_id == stream.answer["trace_id"]
    assert (await actio.events(space, "room"))["events"][-1]["person"] == "greta"
    assert "only once" in (await failure(pieces(stream))).message


async def test_a_refusal_keeps_its_status_and_field(actio, space, upstream):
    error = await failure(actio.chat(space, "room", text="Who am I?"))
    assert (error.status, error.param, error.type) == (400, "person", "invalid_request_error")
    upstream.answer(scripted.error(429, "Slow down."))
    error = await failure(pieces(actio.stream_chat(space, "room", "ann", "Hi.")))
    assert (error.status, error.message) == (429, "Slow down.")


async def test_an_error_in_a_stream_is_raised(actio, space, upstream):
    begun = scripted.event(scripted.chunk({"content": "Hel"}))
    upstream.answer(scripted.Packets([begun, scripted.event({"error": {"message": "No memory."}})]))
    error = await failure(pieces(actio.stream_chat(space, "room", "ann", "Hi.")))
    assert (error.status, error.message) == (502, "No memory.")


@pytest.mark.parametrize("ending", [[], [scripted.CUT]])
async def test_a_stream_that_is_cut_short_is_an_error(connect, upstream, ending):
    upstream.answer(scripted.Packets([scripted.event(scripted.chunk({"content": "Hel"})), *ending]))
    stream = connect(upstream.url).stream("POST", "/v1/chat/completions", {})
    assert (await failure(pieces(stream))).code == "disconnected"


async def test_an_answer_that_is_cut_short_is_an_error(connect, upstream):
    upstream.answer(scripted.Packets([b'{"format":1,"events":[', scripted.CUT]))
    cut = connect(upstream.url).request("POST", "/v1/chat/completions", {})
    assert (await failure(cut)).code == "disconnected"


async def test_other_failures_are_actio_errors_too(connect, upstream):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        error = await failure(connect(f"http://127.0.0.1:{closed.getsockname()[1]}").spaces())
    assert (error.status, error.code) == (503, "unreachable")
    assert "not as Actio does" in (await failure(connect(upstream.url).spaces())).message
    upstream.answer(scripted.STALL)
    impatient = connect(upstream.url, timeout=0.5)
    assert (await failure(impatient.request("POST", "/v1/chat/completions", {}))).code == "timeout"


async def test_the_address_and_key_come_from_the_environment(connect, upstream, monkeypatch):
    monkeypatch.setenv("ACTIO_URL", upstream.url + "/")
    monkeypatch.setenv("ACTIO_API_KEY", "key")
    await connect().request("POST", "/v1/chat/completions", {})
    assert upstream.headers[0]["Authorization"] == "Bearer key"


@pytest.mark.parametrize("url", ["localhost:8400", "http://", "http://x:port", "ftp://x"])
def test_a_bad_address(url):
    with pytest.raises(ActioError, match="url: expected"):
        Client(url)


def test_leaving_a_stream_cancels_the_reply(gateway, upstream, space):
    begun = scripted.event(scripted.chunk({"content": "Hel"}))
    upstream.answer(scripted.Packets([begun, scripted.STALL]))
    with Client(gateway) as actio:
        for _ in actio.stream_chat(space, "room", "ann", "Hi."):
            break
        assert upstream.hung_up.wait(30)


def test_the_types_have_the_gateways_fields(http):
    schemas = http.get("/openapi.json").json()["components"]["schemas"]
    served = {name.partition("-")[0]: set(s.get("properties", ())) for name, s in schemas.items()}
    typed = {
        name: set(kind.__annotations__)
        for name, kind in vars(types).items()
        if inspect.isclass(kind) and issubclass(kind, dict) and name != "TraceFilter"
    }
    assert len(typed) > 15
    assert typed == {name: served.get(name) for name in typed}


def test_the_client_imports_nothing_heavy():
    script = "import sys; from actio import Client; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "httpx" in imported.split()
    assert not {"actio.runtime", "aiohttp", "numpy", "pydantic", "torch"} & set(imported.split())
