import json
import socket
from contextlib import contextmanager

import httpx
import pytest

from tests.gateway.chats import SALLY_ANNE, complete, steps_of, trace_of, user
from tests.scripted import CUT, MODEL, STALL, USAGE, Packets, chunk, completion, event
from tests.services import wait_for

DONE = event("[DONE]")


def events_of(response):
    lines = response.content.split(b"\n\n")
    data = [line.removeprefix(b"data: ") for line in lines if line]
    return [text.decode() if text == b"[DONE]" else json.loads(text) for text in data]


def call(index, **function):
    return {"tool_calls": [{"index": index, "function": function}]}


@contextmanager
def open_request(gateway, route, body):
    """Sends a request on a bare socket, and hangs up on leaving."""
    raw = json.dumps(body).encode()
    head = f"POST {route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(raw)}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", httpx.URL(gateway).port), timeout=30) as connection:
        connection.sendall(head.encode() + raw)
        yield connection


def test_choices_and_call_fragments_are_relayed_as_they_come_and_gathered(http, upstream):
    chunks = [
        chunk({"reasoning": "Hm"}),
        chunk(call(0, name="a", arguments='{"x"')),
        chunk({"content": "Second"}, index=1, vendor=1),
        chunk(call(1, name="b", arguments="{")),
        chunk(call(0, arguments=":1}")),
        chunk(call(1, arguments="}"), "tool_calls"),
        chunk(finish_reason="stop", index=1),
    ]
    upstream.answer(Packets([*map(event, chunks), DONE]))

    response = complete(http, user("ping"), stream=True, n=2)

    assert events_of(response) == [*chunks, "[DONE]"]
    [generated] = steps_of(trace_of(http, response), "generate")
    first, second = (choice["message"] for choice in generated["response"]["choices"])
    assert [c["function"]["arguments"] for c in first["tool_calls"]] == ['{"x":1}', "{}"]
    assert (first["reasoning"], second["content"]) == ("Hm", "Second")


def test_text_arrives_intact_however_it_is_cut(client, upstream):
    text = "a\u2028好\u2029😀\x85b"
    stream = (event(chunk({"content": text}, "stop")) + DONE).replace(b"\n", b"\r\n")
    upstream.answer(Packets(stream[i : i + 3] for i in range(0, len(stream), 3)))

    chunks = client.chat.completions.create(model=MODEL, messages=[user("ping")], stream=True)

    assert [piece.choices[0].delta.content for piece in chunks] == [text]


@pytest.mark.parametrize("text", ["ping", SALLY_ANNE])
@pytest.mark.parametrize("asked", [True, False, None])
def test_usage_reaches_only_a_client_that_asked(http, upstream, text, asked):
    fields = {} if asked is None else {"stream_options": {"include_usage": asked}}

    response = complete(http, user(text), stream=True, **fields)

    counts = [piece["usage"] for piece in events_of(response)[:-1] if "usage" in piece]
    assert counts == ([USAGE] if asked else [])
    assert trace_of(http, response)["usage"]["completion_tokens"] > 0
    if text == "ping":
        assert upstream.requests[0].get("stream_options") == fields.get("stream_options")


def test_an_upstream_that_does_not_stream_is_made_to(http, upstream):
    upstream.answer(completion("Whole."))

    first, done = events_of(complete(http, user("ping"), stream=True))

    assert (first["choices"][0]["delta"]["content"], done) == ("Whole.", "[DONE]")


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ([event({"error": {"message": "Out of memory.", "code": 500}}), DONE], 500),
        ([CUT], "upstream_disconnected"),
        ([], "upstream_disconnected"),
        ([event("{not json")], "upstream_invalid"),
    ],
)
def test_a_stream_that_fails_says_so_and_nothing_is_learned(http, upstream, place, ending, code):
    upstream.answer(Packets([event(chunk({"content": "Half"})), *ending]))
    options = {"space": place.name, "conversation": "c", "person": "ann"}

    response = complete(http, user("ping"), stream=True, actio=options)

    first, last = events_of(response)
    assert (first["choices"][0]["delta"], last["error"]["code"]) == ({"content": "Half"}, code)
    assert trace_of(http, response)["status"] == "failed"
    assert place.heard("ann") == ["ping"]
    place.complete(user("ping"), **options)
    assert place.heard("ann") == ["ping", "Fine."]


@pytest.mark.parametrize(
    ("stream", "answer"),
    [(False, STALL), (True, STALL), (True, Packets([event(chunk({"content": "So"})), STALL]))],
)
def test_a_hang_up_closes_the_upstream_call(gateway, http, upstream, space, stream, answer):
    upstream.answer(answer)
    body = {"model": space, "messages": [user(SALLY_ANNE)], "stream": stream}

    with open_request(gateway, "/v1/chat/completions", body) as connection:
        assert upstream.stalled.wait(30)
        if answer is not STALL:
            received = b""
            while b'"So"' not in received:
                received += connection.recv(4096)

    assert upstream.hung_up.wait(10)
    [trace] = wait_for(lambda: http.get("/v1/traces", params={"model": space}).json()["traces"])
    assert trace["status"] == "cancelled"


def test_a_hang_up_closes_a_call_of_our_own(gateway, upstream):
    upstream.answer(STALL)
    body = {"text": "Ann left. Bo hid the key.", "reader": "model"}

    with open_request(gateway, "/v1/read", body):
        assert upstream.stalled.wait(30)

    assert upstream.hung_up.wait(10)
