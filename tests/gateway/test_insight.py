import pytest

from tests.gateway.chats import SALLY_ANNE, complete, move, say, user
from tests.scripted import error


def narrate(text):
    return {"type": "narrate", "text": text}


def rerun(http, trace_id, *without):
    return http.post(f"/v1/traces/{trace_id}/rerun", json={"without": without})


def test_a_rerun_sends_the_first_prompt_less_a_supports_notes(http, upstream):
    upstream.answer("She will look in the box.", "She will look in the basket.")
    response = complete(http, user(SALLY_ANNE), actio={"supports": ["starling", "prism"]}, seed=7)
    trace_id = response.headers["x-actio-trace"]

    every = rerun(http, trace_id).json()["notes"]
    assert upstream.requests[-1] == upstream.requests[0]
    assert {note["support"] for note in every} == {"starling", "prism"}

    rerun(http, trace_id, "starling")
    for note in every:
        assert (note["text"] in upstream.prompt) == (note["support"] == "prism")


def test_a_rerun_recalls_nothing_new_and_stores_nothing(http, place, upstream):
    place.room("general", "ann", "bo")
    place.post("general", say("ann", "The vault code is 4417.", to=["assistant"]))
    streamed = complete(
        http,
        user("What is the vault code?"),
        actio={"space": place.name, "conversation": "general", "person": "bo"},
        stream=True,
    )
    first = upstream.requests[-1]
    place.post("general", say("ann", "The vault code is now 9001."))
    before = place.call("GET", "export")

    assert rerun(http, streamed.headers["x-actio-trace"]).json()["reply"] == "Fine."

    assert upstream.requests[-1]["messages"] == first["messages"]
    assert "4417" not in upstream.prompt
    assert place.call("GET", "export") == before


def test_erased_and_unanswered_requests_cannot_be_rerun(http, place, upstream):
    erased = place.chat("general", "ann", "Hello")["trace_id"]
    place.call("DELETE", "minds", "ann")
    upstream.answer(error(400, "No."))
    failed = complete(http, user("Hello")).headers["x-actio-trace"]

    assert [rerun(http, trace).status_code for trace in (erased, failed)] == [404, 409]
    assert len(upstream.requests) == 2


@pytest.fixture
def office(place):
    place.room("office", "Ann", "Bo", "Cy", kind="scene")
    place.post(
        "office",
        narrate("Ann puts the key in the drawer."),
        *move("away", "Bo"),
        narrate("Ann moves the key to the cupboard."),
        say("Cy", "The launch is on Friday.", to=["Ann"]),
    )
    return place


def beliefs(place, *chain):
    found = place.call("GET", "grid", params={"chain": chain})["beliefs"]
    return {b["subject"]: (b["held"] and b["held"]["value"], b["differs"]) for b in found}


def test_the_grid_shows_who_witnessed_what(office):
    grid = office.call("GET", "grid", params={"chain": "Bo", "limit": 2})

    assert [person["id"] for person in grid["people"]] == ["Ann", "Bo", "Cy"]
    rows = [(e["witnesses"], e["away"], e["private"], e["in_view"]) for e in grid["events"]]
    assert rows == [(["Ann", "Cy"], ["Bo"], False, False), (["Ann", "Cy"], [], True, False)]
    assert grid["more_events"]


def test_beliefs_are_set_beside_reality(office):
    assert beliefs(office, "Ann") == {"key": ("cupboard", False), "launch": ("Friday", False)}
    assert beliefs(office, "Ann", "Bo") == {"key": ("drawer", True), "launch": (None, False)}


def test_a_lie_changes_the_listeners_belief_and_not_the_liars(office):
    office.post("office", *move("back", "Bo"), say("Ann", "The key is in the safe."))

    assert beliefs(office, "Bo")["key"] == ("safe", True)
    assert beliefs(office, "Ann")["key"] == ("cupboard", False)


def test_a_crowd_is_cut_to_its_speakers_and_the_chain(place):
    place.room("hall", *(f"p{i:03}" for i in range(500)))
    place.post("hall", say("p400", "Hello."))

    grid = place.call("GET", "grid", params={"chain": "p499"})

    assert {"p400", "p499"} < {person["id"] for person in grid["people"]}
    assert (len(grid["people"]), grid["more_people"]) == (24, 476)


def test_the_grid_holds_no_erased_words(office):
    office.call("DELETE", "minds", "Cy")

    assert "Friday" not in str(office.call("GET", "grid"))


def test_the_overview_counts_one_spaces_traces_until_they_are_erased(http, place, upstream):
    def overview():
        return http.get("/v1/overview", params={"space": place.name, "hours": 1}).json()

    place.chat("a", "ann", "Hello", supports="none")
    upstream.answer(error(400, "No."))
    place.chat("b", "bo", "Hello", supports="none", status=400)

    counted = overview()
    assert counted["statuses"] == {"ok": 1, "failed": 1, "cancelled": 0, "blocked": 0}
    assert (counted["unsupported"], counted["prompt_tokens"]) == (2, 11)
    assert sum(interval["requests"] for interval in counted["intervals"]) == 2

    place.call("DELETE")
    assert (overview()["requests"], overview()["added_ms"]) == (0, None)
