"""Limits on what one request may hold."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio_gateway import limits
from actio_gateway.refusal import RefusalError
from actio_gateway.roles import ROLES
from tests.gateway.chats import move, say, user
from tests.gateway.serving import refusal_of, refusals

SETTINGS = {"max_body_mb": 0.01, "max_messages": 6, "max_people": 3}
ROOM = "/v1/spaces/s/conversations/c"
COMPLETE = "POST /v1/chat/completions"
TRICKY = st.text('[]{},"\\a好', max_size=6)
VALUES = st.recursive(
    TRICKY | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner), max_leaves=8
)


def depth_of(value):
    inside = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth_of, inside), default=0) if isinstance(value, dict | list) else 0


@given(VALUES, st.booleans(), st.sampled_from([1, 13, 1000]))
def test_depth_is_exact_whatever_the_strings_hold(monkeypatch, value, escaped, piece):
    monkeypatch.setattr(limits, "_PIECE_BYTES", piece)

    def nested(depth):
        wraps = depth - depth_of(value)
        return f"{'[' * wraps}{json.dumps(value, ensure_ascii=escaped)}{']' * wraps}".encode()

    limits.check_shape(nested(limits.MAX_DEPTH))
    with pytest.raises(RefusalError, match="nests more than 100 deep"):
        limits.check_shape(nested(limits.MAX_DEPTH + 1))


def test_values_are_counted_but_not_commas_in_text():
    limits.check_shape(b'["%b"]' % (b"1," * limits.MAX_VALUES))
    limits.check_shape(b"text\n" + b"[," * limits.MAX_VALUES)
    with pytest.raises(RefusalError, match="more than 2,000,000 values"):
        limits.check_shape(b"[%b1]" % (b"1," * limits.MAX_VALUES))


def test_every_route_refuses_a_deep_or_large_body(own):
    writing = [route.split() for route in ROLES if route.startswith(("POST", "PUT", "PATCH"))]
    deep = b'{"a":' * 101 + b"1" + b"}" * 101

    for method, path in writing:
        assert refusal_of(own.request(method, path, content=deep)) == (400, "body_too_deep")
        for large in (b" " * 11_000, iter([b" " * 6_000] * 2)):
            assert refusal_of(own.request(method, path, content=large)) == (413, "body_too_large")
    assert refusals(own, "body_too_large") == 2 * len(writing)


def people(count):
    return [f"p{n}" for n in range(count)]


def completion(*messages, **options):
    return {"messages": messages, "actio": {"supports": "none", **options}}


@pytest.mark.parametrize(
    ("route", "body_with", "reason"),
    [
        (COMPLETE, lambda n: completion(*[user("Hi.")] * 2 * n), "messages"),
        ("POST /v1/plan", lambda n: completion(*[user("Hi.")] * 2 * n), "messages"),
        (f"POST {ROOM}/events", lambda n: [say("ann", "Hi.")] * 2 * n, "messages"),
        (COMPLETE, lambda n: completion(*(user("Hi.", name=p) for p in people(n))), "people"),
        (COMPLETE, lambda n: completion(user("Hi."), audience=people(n)), "people"),
        (f"POST {ROOM}/events", lambda n: move("join", *people(n)), "people"),
        (f"POST {ROOM}/events", lambda n: [say("p0", "Hi.", to=people(n))] * 2, "people"),
        (f"PUT {ROOM}", lambda n: {"members": people(n)}, "people"),
        (f"POST {ROOM}/chat", lambda n: {"person": "p0", "to": people(n)}, "people"),
    ],
)
def test_messages_and_people_are_allowed_up_to_the_limit(own, route, body_with, reason):
    before = refusals(own, f"too_many_{reason}")

    over, at = (own.request(*route.split(), json=body_with(count)) for count in (4, 3))

    assert refusal_of(over) == (400, f"too_many_{reason}")
    assert f"ACTIO_MAX_{reason.upper()}" in over.json()["error"]["message"]
    assert refusals(own, f"too_many_{reason}") == before + 1
    assert at.status_code == 200, at.text
