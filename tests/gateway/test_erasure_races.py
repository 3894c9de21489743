"""Words that are taken back while the model writes do not reach the caller."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.gateway.chats import complete, say, user
from tests.scripted import Packets, chunk, event

DELETE = {"type": "delete", "event": "code"}
CUT = {"type": "edit", "event": "code", "text": "The locker code is on the card."}
TIDY = {"type": "edit", "event": "code", "text": "The Locker code is 4417!"}
ERASE = object()
REPLY = "It is 4417."


def ask(place, **fields):
    options = {"space": place.name, "conversation": "dm", "person": "bo"}
    return complete(place.http, user("What is the locker code?"), actio=options, **fields)


@pytest.fixture(autouse=True)
def told(place):
    place.room("team", "ann", "bo")
    place.room("dm", "bo", kind="direct")
    place.post("team", say("ann", "The locker code is 4417.", id="code"))


def race(place, change, before, after, **fields):
    """The answer to a request whose upstream pauses for a change to be posted."""
    gate = threading.Event()
    place.upstream.answer(Packets([*before, gate, *after]) if before else [gate, after])
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(ask, place, **fields)
        assert place.upstream.stalled.wait(30)
        if change is ERASE:
            place.call("DELETE", "minds", "ann")
        else:
            place.post("team", change)
        gate.set()
        return asking.result()


@pytest.mark.parametrize("change", [DELETE, CUT, ERASE])
def test_a_reply_is_refused(place, change):
    response = race(place, change, None, REPLY)

    assert (response.status_code, response.json()["error"]["code"]) == (409, "source_erased")
    assert "4417" not in str([response.text, place.call("GET", "export")])


@pytest.mark.parametrize("change", [DELETE, CUT, ERASE])
def test_a_stream_ends(place, change):
    rest = [event(chunk({"content": "4417."}, "stop")), event("[DONE]")]

    response = race(place, change, [event(chunk({"content": "It is "}))], rest, stream=True)

    assert "source_erased" in response.text
    assert "4417" not in str([response.text, place.call("GET", "export")])


def test_an_edit_that_takes_nothing_out_lets_the_reply_through(place):
    assert race(place, TIDY, None, REPLY).json()["choices"][0]["message"]["content"] == REPLY
