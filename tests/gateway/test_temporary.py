"""A temporary chat neither uses memory nor leaves words behind."""

import pytest

from tests.gateway.chats import complete, say, trace_of, user

ASKED = "My pin is 9035. What is the locker code?"


@pytest.mark.parametrize(
    ("options", "headers"),
    [
        ({"temporary": True, "conversation": "c"}, {}),
        ({"conversation": "c"}, {"X-Actio-Temporary": "true"}),
        ({}, {"X-OpenWebUI-Chat-Id": "local:Xq3"}),
    ],
)
def test_nothing_is_recalled_or_kept(place, options, headers):
    place.post("c", say("ann", "The locker code is 4417."))
    options = {"space": place.name, "person": "ann", **options}

    response = complete(place.http, user(ASKED), actio=options, headers=headers)

    assert response.status_code == 200
    assert "4417" not in place.upstream.prompt
    assert "9035" not in str([trace_of(place.http, response), place.call("GET", "export")])
