import pytest

from tests.gateway.chats import move, say


def narrate(text):
    return {"type": "narrate", "text": text}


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


def keys_of(place, **query):
    return [event["key"] for event in place.call("GET", "grid", params=query)["events"]]


def audience(place, key):
    groups = place.call("GET", "audience", params={"event": key})["groups"]
    return {
        person["id"]: (group["heard"], group["may_be_told"], group["why_told"])
        for group in groups
        for person in group["people"]
    }


def timeline(place, key):
    lines = place.call("GET", "timeline", params={"event": key})["lines"]
    return [(e["event"]["id"], [p["id"] for p in e["last_heard_by"]["named"]]) for e in lines]


def test_pages_reach_the_start_and_filters_reach_all_of_them(place):
    place.put("people", "U2", name="Bo Lind")
    place.post("hall", *(say(f"U{n % 3}", f"crate {n} is in", id=n) for n in range(250)))
    place.post("hall", say("U1", "psst", to=["U2"], id="w"))
    seen, query = [], {"speaker": "U0", "limit": 30}
    while query.get("cursor", 1):
        page = place.call("GET", "grid", params=query)
        seen, query["cursor"] = [e["id"] for e in page["events"]] + seen, page["next_cursor"]

    assert seen == [str(n) for n in range(0, 250, 3)]
    assert keys_of(place, q="LIND 17 crate ") == [
        "hall/17",
        "hall/170",
        "hall/173",
        "hall/176",
        "hall/179",
    ]
    assert (
        keys_of(place, only="private")
        == keys_of(place, only="missed", chain="U0")[-1:]
        == ["hall/w"]
    )
    assert keys_of(place, after=0, speaker="U1", limit=2) == ["hall/1", "hall/4"]
    assert "hall/9" in keys_of(place, around="hall/9", limit=8)


def test_beliefs_do_not_depend_on_the_rows_that_are_shown(office):
    office.post("lobby", *(say("Cy", f"lol {n}") for n in range(5)))

    whole = office.call("GET", "grid", params={"chain": "Bo", "about": "key"})["beliefs"]
    few = {"chain": "Bo", "about": "key", "limit": 1, "conversation": "lobby"}

    assert office.call("GET", "grid", params=few)["beliefs"] == whole
    assert [belief["held"]["value"] for belief in whole] == ["drawer"]


def test_beliefs_follow_an_edit_and_an_erasure(place):
    place.post("a", say("Ann", "The launch is on Tuesday.", id="1"))
    assert beliefs(place) == {"launch": ("Tuesday", False)}
    place.post("a", {"type": "edit", "event": "1", "text": "The launch is on Monday."})
    assert beliefs(place) == {"launch": ("Monday", False)}
    place.post("a", {"type": "delete", "event": "1"})
    assert beliefs(place) == {}


@pytest.mark.parametrize("kind", ["group", "channel", "scene"])
def test_who_may_be_told_is_what_a_direct_reply_is_told(place, kind):
    place.put(kind="channel")
    place.put("people", "guest", role="guest")
    place.room("room", "ann", "away", "left", kind=kind)
    place.post("room", *move("away", "away"), say("ann", "The depot code is 4417.", id="m"))
    place.post("room", *move("leave", "left"), *move("join", "late"))

    for person, (heard, may_be_told, _) in audience(place, "room/m").items():
        place.room(f"dm-{person}", person, kind="direct")
        question = {"person": person, "conversation": f"dm-{person}", "text": "the depot code?"}
        assert may_be_told == ("4417" in place.call("POST", "recall", json=question)["note"]), (
            person
        )
        assert heard == (person in ("ann", "left"))


def test_a_whisper_in_a_crowd_names_its_hearers(place):
    place.room("hall", *(f"p{n:02}" for n in range(30)))
    place.post("hall", *(say(f"p{n:02}", "hi") for n in range(28)))
    place.post("hall", say("p00", "Meet by the gate.", to=["p28", "p29"], id="w"))

    row = place.call("GET", "grid")["events"][-1]

    assert (row["witnesses"], row["witness_count"]) == (["p00", "p28", "p29"], 3)
    assert audience(place, "hall/w")["p07"] == (False, False, "a whisper is only for its hearers")


def test_an_operator_marks_a_line_corrects_the_mark_and_restores_it(place):
    def told():
        return sorted(person for person, (_, may, _) in audience(place, "c/m").items() if may)

    place.room("c", "ann", "bo", kind="channel")
    place.post("c", say("ann", "The depot opens at six.", id="m"), *move("join", "cy"))
    assert told() == ["ann", "bo", "cy"]

    place.call("POST", "withheld", json={"event": "c/m"})
    assert told() == ["ann", "bo"]
    mark = {"event": "c/m", "audience": "anyone", "kept_from": ["bo"]}
    kept = place.call("POST", "withheld", json=mark)
    assert (told(), kept["reader"]) == (["ann", "cy"], "operator")
    place.call("POST", "withheld", json={**mark, "kept_from": ["Bo"]}, status=404)
    place.call("POST", "withheld", kept["id"], "restore")
    assert told() == ["ann", "bo", "cy"]


def test_one_line_is_restored_and_the_secret_stays(place):
    place.room("c", "Ann", "Bo", "Cy", kind="channel")
    secret = say("Ann", "Don't tell Cy, but we are throwing him a surprise party.", id="s")
    [posted, _] = place.post("c", secret, say("Bo", "btw bins go out today", id="r", reply_to="s"))
    assert not audience(place, "c/r")["Cy"][1]

    place.call("POST", "withheld", posted["withheld"][0], "restore", params={"event": "c/r"})

    assert (audience(place, "c/r")["Cy"][1], audience(place, "c/s")["Cy"][1]) == (True, False)


def test_a_timeline_says_who_is_up_to_date_and_takes_an_operators_word(place):
    place.room("a", "Ann", "Bo", "Cy", kind="scene")
    place.post("a", say("Ann", "The launch is on Tuesday.", id="1"), *move("away", "Bo"))
    place.post("a", say("Ann", "The launch has moved to Friday.", id="2"), *move("away", "Cy"))
    place.post("b", say("Ann", "purple monkey", id="3"))
    before = [("1", ["Bo"]), ("2", ["Ann", "Cy"])]
    assert timeline(place, "a/1") == before

    link = {"earlier": "a/2", "later": "b/3"}
    place.put("links", **link, changes=True)
    assert timeline(place, "a/1") == [("1", ["Bo"]), ("2", ["Cy"]), ("3", ["Ann"])]
    place.put("links", **link, changes=False)
    assert timeline(place, "a/1") == before
    place.put("links", earlier="b/3", later="a/1", changes=True, status=400)


def test_a_person_and_a_space_say_what_an_erasure_would_take(place):
    place.post("a", say("ann", "I'm allergic to peanuts."), say("bo", "ok"))
    place.chat("a", "ann", "Any lunch ideas?")

    person, status = place.call("GET", "people", "ann"), place.call("GET", "status")

    assert [fact["text"] for fact in person["profile"]] == ["I'm allergic to peanuts."]
    assert (status["messages"], status["people"], status["traces"]) == (4, 2, 1)
    erased = place.call("DELETE", "minds", "ann")["events"]
    assert (person["messages"], person["replies"], erased) == (2, 1, 3)


def test_an_operator_links_lines_that_state_nothing(place):
    place.post("a", say("Ann", "can we meet tues?", id="1"), say("Bo", "lol", id="2"))
    place.post("a", say("Bo", "hm", id="3"))

    for earlier in ("a/1", "a/2"):
        place.put("links", earlier=earlier, later="a/3", changes=True)

    assert [line for line, _ in timeline(place, "a/1")] == ["1", "2", "3"]


def test_whoever_heard_only_the_start_of_a_long_matter_is_out_of_date(place):
    place.room("a", "Ann", "Bo", kind="scene")
    place.post("a", say("Ann", "The launch is on Monday.", id="first"), *move("away", "Bo"))
    days = ["Tuesday", "Friday"] * 30
    place.post("a", *(say("Ann", f"The launch is on {day}.", id=n) for n, day in enumerate(days)))

    lines = timeline(place, "a/59")

    assert (lines[0], lines[-1], len(lines)) == (("first", ["Bo"]), ("59", ["Ann"]), 51)
