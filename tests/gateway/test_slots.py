"""A full gateway says so at once, and a slot comes back however its request ends."""

import json
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from actio.keys import add_key
from actio_gateway import slots
from actio_gateway.shares import Shares
from tests.gateway.chats import complete, user
from tests.gateway.serving import OPERATOR, bearer, new_app, refusal_of, refusals, serving
from tests.scripted import CUT, STALL, Packets, chunk, error, event
from tests.services import wait_for

BODY = {"model": "scripted", "messages": [user("Hi.")], "actio": {"supports": "none"}}


def open_request(http, body=b"", length=None):
    """A connection that has sent a request, or only the start of one."""
    connection = socket.create_connection((http.base_url.host, http.base_url.port), timeout=60)
    head = b"POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    connection.sendall(head % (length or len(body)) + body)
    return connection


def has_room(http):
    return http.get("/v1/spaces").status_code == 200


@pytest.mark.parametrize("stream", [False, True])
def test_a_full_gateway_refuses_at_once_and_still_answers_probes(upstream, tmp_path, stream):
    app = new_app(upstream=upstream.url, data=tmp_path, max_in_flight=1)
    app.state.not_ready = None
    upstream.answer(Packets([event(chunk({"content": "a"})), STALL]))

    with serving(app) as http:
        with open_request(http, json.dumps(BODY | {"stream": stream}).encode()):
            assert upstream.stalled.wait(60)
            response = complete(http, user("Hi."))
            assert refusal_of(response) == (429, "overloaded")
            assert response.headers["Retry-After"] == "1"
            assert [http.get(path).status_code for path in ("/health", "/ready")] == [200, 200]
            assert (refusals(http, "overloaded"), len(upstream.requests)) == (1, 1)
        wait_for(lambda: has_room(http))


def test_a_slot_comes_back_after_every_kind_of_failure(upstream, tmp_path):
    app = new_app(upstream=upstream.url, data=tmp_path, max_in_flight=1, max_body_mb=0.01)
    app.post("/crash")(lambda: 1 / 0)
    upstream.answer(error(500, "Broken."), Packets([event(chunk({"content": "a"})), CUT]))

    with serving(app) as http:
        for path, body, status in [
            ("/v1/chat/completions", json.dumps(BODY), 500),
            ("/v1/chat/completions", json.dumps(BODY | {"stream": True}), 200),
            ("/v1/chat/completions", "{", 400),
            ("/v1/chat/completions", "[" * 200, 400),
            ("/v1/chat/completions", iter([b" " * 20_000]), 413),
            ("/nowhere", "", 404),
            ("/crash", "", 500),
        ]:
            response = http.post(path, content=body, headers={"Connection": "close"})
            assert response.status_code == status
            wait_for(lambda: has_room(http))

        def hang_up_in_mid_body():
            # It is refused if the last probe still has the slot, so it may need another try.
            with open_request(http, b"{", length=100):
                time.sleep(0.2)
                return not has_room(http)

        wait_for(hang_up_in_mid_body)
        wait_for(lambda: has_room(http), 20)


@pytest.mark.parametrize("drips", [False, True])
def test_a_body_that_stalls_or_drips_gets_a_408(serve, monkeypatch, drips):
    monkeypatch.setattr(slots, "PATIENCE_SECONDS", 0.3)
    http = serve(max_in_flight=1)

    with open_request(http, b"{", length=100_000) as connection:
        with suppress(ConnectionError):
            while drips and not refusals(http, "body_too_slow"):
                connection.sendall(b" ")
                time.sleep(0.05)
        assert connection.recv(4096).startswith(b"HTTP/1.1 408")

    assert has_room(http)


def test_a_slow_upstream_is_not_taken_for_a_slow_client(serve, upstream, monkeypatch):
    monkeypatch.setattr(slots, "PATIENCE_SECONDS", 0.3)
    http = serve(upstream_timeout=1)
    upstream.answer(Packets([event(chunk({"content": "a"})), STALL]))

    assert (
        "upstream_timeout" in http.post("/v1/chat/completions", json=BODY | {"stream": True}).text
    )


def test_a_client_that_stops_reading_loses_its_slot(serve, upstream, monkeypatch):
    monkeypatch.setattr(slots, "PATIENCE_SECONDS", 0.3)
    http = serve(max_in_flight=1)
    upstream.answer(Packets([*[event(chunk(padding="a" * 2**20))] * 32, STALL]))

    with open_request(http, json.dumps(BODY | {"stream": True}).encode()):
        wait_for(lambda: upstream.requests)
        wait_for(lambda: has_room(http))


def test_the_bytes_of_open_requests_are_bounded(serve, monkeypatch):
    monkeypatch.setattr(slots, "MOST_BYTES_HELD", 0)
    monkeypatch.setattr(slots, "FREE_BYTES", 100)
    http = serve(max_body_mb=0.01)

    def status():
        return http.post("/v1/read", content=b" " * 6000).status_code

    with open_request(http, b" " * 6000, length=9000):
        assert wait_for(lambda: status() == 429)
    assert wait_for(lambda: status() == 400)


def test_ordinary_bodies_pass_when_large_ones_have_taken_the_bytes(serve, monkeypatch):
    monkeypatch.setattr(slots, "MOST_BYTES_HELD", 0)
    http = serve(max_body_mb=1)

    def status(size):
        return http.post("/v1/read", content=b" " * size).status_code

    with ExitStack() as stack:
        for size in (2**20 - 1, 2 * slots.FREE_BYTES):
            stack.enter_context(open_request(http, b" " * size, length=size + 1))
        wait_for(lambda: status(slots.FREE_BYTES + 2) == 429)
        assert status(slots.FREE_BYTES) == 400


def flood(stack, http, upstream, path, body, headers=None):
    """Opens streams that never end until one is refused, and returns how many there are."""
    for opened in range(100):
        upstream.answer(Packets([event(chunk({"content": "a"})), STALL]))
        stream = http.stream("POST", path, json=body | {"stream": True}, headers=headers)
        if (response := stack.enter_context(stream)).status_code != 200:
            response.read()
            assert refusal_of(response) == (429, "overloaded")
            assert "their share" in response.json()["error"]["message"]
            return opened
    pytest.fail("None was refused.")


def completion_in(space):
    return "/v1/chat/completions", BODY | {"actio": {"supports": "none", "space": space}}


def chat_in(space):
    body = {"model": "scripted", "person": "ann", "text": "Hi.", "supports": "none"}
    return f"/v1/spaces/{space}/conversations/c/chat", body


@pytest.mark.parametrize("request_", [completion_in("a"), chat_in("a"), completion_in(None)])
def test_a_lone_caller_gets_most_slots_and_leaves_some_to_other_spaces(serve, upstream, request_):
    http = serve(max_in_flight=20)

    with ExitStack() as stack:
        assert flood(stack, http, upstream, *request_) == 18
        assert flood(stack, http, upstream, *chat_in("b")) == 1
        assert has_room(http)


def test_a_space_has_one_share_however_it_is_named(serve, upstream):
    http = serve(max_in_flight=10)

    with ExitStack() as stack:
        assert flood(stack, http, upstream, *completion_in("a b")) == 9
        assert flood(stack, http, upstream, *chat_in("a%20b")) == 0
    wait_for(lambda: http.get("/v1/spaces/a%20b/conversations/c/events").status_code == 200)


def test_a_key_with_many_spaces_leaves_slots_to_other_keys(serve, upstream, tmp_path):
    bot = bearer(add_key(tmp_path / "keys", "bot", "app", [], ["game:"]))
    http = serve(max_in_flight=20, api_key=OPERATOR, keys=tmp_path / "keys")

    with ExitStack() as stack:
        opened = [flood(stack, http, upstream, *chat_in(f"game:{n}"), bot) for n in range(4)]
        assert opened == [16, 1, 1, 0]
        assert flood(stack, http, upstream, *chat_in("game:0")) == 1


def test_callers_who_all_want_more_come_to_hold_the_same():
    shares, holding = Shares(), []

    def take_all(holder):
        while shares.held(holder) < shares.limit(holder, 2000):
            shares.add(holder, 1)
            holding.append(holder)

    take_all("first")
    assert shares.held("first") == 1800
    for _ in range(10_000):
        shares.add(holding.pop(0), -1)
        take_all("first")
        take_all("second")

    assert abs(shares.held("first") - shares.held("second")) < 50
    assert shares.limit("third", 2000) > 50
