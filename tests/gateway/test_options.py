"""An option means the same in the body and in a header."""

import pytest

from tests.gateway.chats import complete, user

HEADER = "X-Actio-Confidential"


def tell(place, stated, header, **fields):
    options = {"space": place.name, "conversation": "c", "person": "ann", "confidential": stated}
    headers = {} if header is None else {HEADER: header}
    secret = user("The locker code is 4417.")
    return complete(place.http, secret, actio=options, headers=headers, **fields)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("stated", "header", "kept"),
    [
        (None, None, False),
        (True, None, True),
        (None, "true", True),
        (None, "True", True),
        (None, "1", True),
        (None, "false", False),
        (True, "false", True),
        (False, "true", False),
    ],
)
def test_confidential_keeps_a_message_from_a_later_member(place, stated, header, kept, stream):
    place.room("c", "ann", kind="channel")
    assert tell(place, stated, header, stream=stream).status_code == 200

    place.room("c", "ann", "bo")

    assert ("4417" in place.prompt("c", "bo", "What is the locker code?")) is not kept


@pytest.mark.parametrize(("stated", "header"), [("maybe", None), (None, "ture")])
def test_a_garbled_confidential_never_passes_for_open_talk(place, stated, header):
    response = tell(place, stated, header)

    assert (response.status_code, response.json()["error"]["param"]) == (400, "actio.confidential")
    assert place.heard("ann") == []
