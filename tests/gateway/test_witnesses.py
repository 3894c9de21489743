"""Above 1,000 people an answer counts the witnesses, and a paged route or the export names them."""

import pytest

from tests.gateway.chats import move, say

CROWD = [f"p{n:04}" for n in range(1001)]


def paged(place, conversation, event, limit=400):
    people, query = [], {"limit": limit}
    while True:
        route = ("conversations", conversation, "events", event, "witnesses")
        page = place.call("GET", *route, params=query)
        people += page["witnesses"]
        if page["next_cursor"] is None:
            assert page["witness_count"] == len(people)
            return people
        query["cursor"] = page["next_cursor"]


def witnesses_in(export):
    """As the docs tell a reader of an export to."""
    found = {None: set()}
    for event in export["events"]:
        if change := event["witness_change"]:
            people = found[change["since"]].union(change["added"]).difference(change["removed"])
        else:
            people = set(event["witnesses"])
        found[event["position"]] = people
        yield event, sorted(people)


def test_a_list_is_whole_or_absent(place):
    place.room("all", *CROWD)
    posted = place.post("all", say("p0000", "One."), *move("away", "p0007"), say("p0000", "Two."))
    listed = place.call("GET", "conversations", "all", "events")["events"][-3:]

    for events in (posted, listed):
        assert [(event["witnesses"], event["witness_count"]) for event in events] == [
            (None, 1001),
            (["p0007"], 1),
            ([person for person in CROWD if person != "p0007"], 1000),
        ]


@pytest.mark.parametrize("limit", [143, 1000, 1001, 10_000])
def test_the_pages_name_each_witness_once(place, limit):
    place.room("a/b", *CROWD)
    place.post("a/b", say("p0000", "One.", id="1/2?"), *move("join", "late"))

    assert paged(place, "a/b", "1/2?", limit) == CROWD


def test_an_event_is_looked_for_only_in_its_own_conversation(place):
    place.post("here", say("ann", "One.", id="1"))

    refused = place.call("GET", "conversations", "there", "events", "1", "witnesses", status=404)

    assert refused["error"]["code"] == "unknown_event"


@pytest.mark.parametrize("whose", [(), ("minds", "p0000")])
def test_who_witnessed_what_follows_from_an_export(place, whose):
    place.room("all", *CROWD, "bo", "cy")
    place.room("other", *CROWD[1:], "di", "ed")
    place.put("conversations", "thread", parent="all")
    place.post("all", say("p0000", "One.", id="1"), *move("away", "bo"), say("p0000", "Two."))
    place.post("other", say("di", "Three."), say("ed", "Four.", to=["di"]))
    place.post("thread", *move("join", "visitor"), say("p0000", "Five."))
    place.post("all", *move("leave", "cy"), *move("back", "bo"), say("p0000", "Six.", id="6"))
    place.post("all", {"type": "edit", "event": "1", "text": "One!", "person": "p0000"})
    place.post("all", say("p0000", "Seven."), {"type": "delete", "event": "6"})

    export = place.call("GET", *whose, "export")

    for event, people in witnesses_in(export):
        assert people == paged(place, event["conversation"], event["id"], 10_000)
    changes = [e["witness_change"] for e in export["events"] if e["witness_change"]]
    assert len(changes) >= 5
    assert sum(len(c["added"]) > 5 for c in changes) == (1 if whose else 2)


def test_a_large_batch_is_answered_whole_and_in_order(place):
    place.room("all", *CROWD)
    events = [say("p0000", f"Line {n}. " * 40, id=str(n)) for n in range(1000)]

    assert [event["id"] for event in place.post("all", *events)] == [e["id"] for e in events]
    refused = place.post("all", *events, {"type": "say", "person": "bo"}, status=400)
    assert refused["message"] == "[1000]: a `say` event needs `text`"
