import pytest

from tests.gateway.chats import assistant, say, user
from tests.services import wait_for


@pytest.fixture
def word(space):
    """A word that no other test uses, so that it can be looked for in the store's files."""
    return "zq" + space.removeprefix("space-")


@pytest.fixture
def told(place, upstream, word):
    """Ann has told the team something, and the assistant has repeated it to Bo."""
    place.room("team", "ann", "bo")
    place.room("dm", "bo", kind="direct")
    place.put("people", "ann", name="Annabel")
    place.post(
        "team", say("ann", f"My password is {word}.", id="e"), say("bo", "Lunch is at noon.")
    )
    upstream.answer(f"It is {word}.")
    return place.chat("dm", "bo", "What is the password?", id="q")


def leaves_the_disk(folder, word):
    """In a large store, stale copies in pages' free space are cleared in the background."""
    files = [folder / "actio.sqlite3", folder / "actio.sqlite3-wal"]
    return wait_for(lambda: not any(word.encode() in file.read_bytes() for file in files), 120)


@pytest.mark.parametrize(
    "take_back",
    [
        lambda place: place.post("team", {"type": "delete", "event": "e"}),
        lambda place: place.post("team", {"type": "edit", "event": "e", "text": "Never mind."}),
        lambda place: place.call("DELETE", "minds", "ann"),
    ],
    ids=["delete", "edit", "erase"],
)
def test_words_go_with_all_that_derives_from_them(place, http, gateway_data, told, word, take_back):
    assert word in http.get(f"/v1/traces/{told['trace_id']}").text

    take_back(place)

    assert leaves_the_disk(gateway_data, word)
    assert http.get(f"/v1/traces/{told['trace_id']}").status_code == 404
    place.post("team", say("ann", f"My password is {word}.", id="e"))
    place.chat("dm", "bo", "What is the password?", id="q", status=409)
    assert word not in place.prompt("dm", "bo", "Remind me of the password?")
    assert word not in str(place.call("GET", "export"))
    assert "Lunch is at noon." in place.heard("bo")


def test_an_edit_that_changes_nothing_erases_nothing(place, told, word):
    place.post("team", {"type": "edit", "event": "e", "text": f"My password is {word}."})

    assert f"It is {word}." in place.heard("bo")


def test_an_erased_member_still_limits_what_the_group_is_told(place, told):
    place.post("dm", say("bo", "My salary is 4417."))
    place.call("DELETE", "minds", "ann")

    assert "4417" not in place.prompt("team", "bo", "What is my salary?")
    assert "Annabel" not in str(place.call("GET", "export"))


def test_a_resent_history_brings_nothing_back(place, http, gateway_data, word):
    history = [user(f"My password is {word}.")]
    place.complete(*history, person="ann", conversation="c")
    place.call("DELETE", "minds", "ann")

    place.complete(*history, assistant("Fine."), user("ping"), person="ann", conversation="c")

    assert place.heard("ann") == ["ping"]
    [trace] = place.call("GET", "export")["traces"]
    assert trace["redacted"]
    assert leaves_the_disk(gateway_data, word)


def test_a_whole_space_goes_and_others_stay(place, http, gateway_data, told, word):
    http.post("/v1/norms", params={"space": place.name}, json=[{"text": f"Never say {word}."}])
    other = f"/v1/spaces/{place.name}x"
    http.post(f"{other}/conversations/c/events", json=[say("ann", "Elsewhere.")])

    assert place.call("DELETE")["traces"] == 1

    assert leaves_the_disk(gateway_data, word)
    place.call("DELETE", "minds", "ann", status=404)
    assert (place.call("GET", "export")["events"], place.call("DELETE")["events"]) == ([], 0)
    assert place.name not in http.get("/v1/spaces").json()["spaces"]
    place.post("new", say("cy", "Anyone here?"))
    export = place.call("GET", "export")
    assert [person["id"] for person in export["space"]["people"]] == ["cy"]
    assert ([e["text"] for e in export["events"] if e["text"]], export["traces"]) == (
        ["cy joined.", "Anyone here?"],
        [],
    )
    assert http.get(f"{other}/minds/ann").json()["events"][0]["text"] == "Elsewhere."


def test_a_persons_export_has_their_words_and_nobody_elses(place, told, word):
    export = place.call("GET", "minds", "ann", "export")

    assert [event["text"] for event in export["events"]] == [f"My password is {word}."]
    assert {claim["holder"] for claim in export["claims"]} <= {"ann"}
    [ann] = export["space"]["people"]
    assert ann == {"id": "ann", "name": "Annabel", "aliases": [], "role": "member"}


def test_erased_words_do_not_return_alone_or_in_a_copy_of_their_chat(place, word):
    secret = user(f"My password is {word}.")
    place.complete(secret, person="ann")
    place.complete(user("ping"), person="ann")
    place.call("DELETE", "minds", "ann")

    place.complete(secret, person="ann")
    place.complete(secret, assistant("Fine."), user("pong"), person="ann", conversation="copy")

    assert word not in str(place.call("GET", "export"))


def test_a_trace_that_used_no_memory_goes_with_a_message_that_it_repeats(place, word):
    place.post("c", say("ann", f"My password is {word}.", id="e"))
    place.complete(user(f"My password is {word}.", name="ann"), user("ping"), conversation="c")

    place.post("c", {"type": "delete", "event": "e"})

    assert word not in str(place.call("GET", "export"))


def ask_alone(place, text):
    """As the Playground does: the space is named, but there is no speaker and so no memory."""
    return place.complete(user(text)).headers["x-actio-trace"]


def has_trace(place, trace_id):
    return place.http.get(f"/v1/traces/{trace_id}").status_code == 200


TAKING_BACK = {
    "delete": lambda place: place.post("team", {"type": "delete", "event": "e"}),
    "edit": lambda place: place.post("team", {"type": "edit", "event": "e", "text": "Oh well."}),
    "erase": lambda place: place.call("DELETE", "minds", "ann"),
}


@pytest.mark.parametrize("how", TAKING_BACK)
@pytest.mark.parametrize("whisper", ["{}", 'I hid "{}" in the\nshed, dónt tell', "密码是{}，别说"])
def test_a_trace_goes_with_words_that_it_holds_unnamed(place, gateway_data, word, how, whisper):
    whisper = whisper.format(word)
    place.room("team", "ann", "bo")
    before = ask_alone(place, f"bo: Hello.\nann (privately, to bo): {whisper}")
    place.post("team", say("bo", "Hello."), say("ann", whisper, id="e", to=["bo"]))
    after = ask_alone(place, f"{'bo: Hello. ' * 2000}\nann: {whisper.upper()}\nbo: What?")
    other = ask_alone(place, f"{'bo: Hello. ' * 2000}\nbo: What?")

    TAKING_BACK[how](place)

    assert [has_trace(place, each) for each in (before, after, other)] == [False, False, True]
    assert leaves_the_disk(gateway_data, word)


@pytest.mark.parametrize("text", ["No.", "See you at the station"])
def test_words_that_are_too_plain_or_still_stand_take_no_trace(place, text):
    place.post("team", say("ann", text, id="e"), say("bo", "Fine, see you at the station."))
    trace_id = ask_alone(place, "bo: No. Fine, see you at the station.")

    TAKING_BACK["delete"](place)

    assert has_trace(place, trace_id)


@pytest.mark.parametrize("how", TAKING_BACK)
def test_a_request_with_no_memory_that_was_on_its_way_keeps_no_words(place, upstream, word, how):
    place.post("team", say("ann", f"My password is {word}.", id="e"))

    def answer(body):
        TAKING_BACK[how](place)
        return "Fine."

    upstream.answer(answer)
    trace_id = ask_alone(place, f"ann: My password is {word}.\nbo: What?")

    assert place.http.get(f"/v1/traces/{trace_id}").json()["redacted"]


@pytest.mark.parametrize("how", TAKING_BACK)
def test_feedback_goes_with_words_that_only_its_correction_holds(place, gateway_data, word, how):
    trace_id = ask_alone(place, "What is the password?")
    place.post("team", say("ann", f"My password is {word}.", id="e"))
    rating = {"trace_id": trace_id, "score": 0, "correction": f"Ann said: my password is {word}"}
    assert place.http.post("/v1/feedback", json=rating).is_success

    TAKING_BACK[how](place)

    assert place.http.get(f"/v1/feedback/{trace_id}").status_code == 404
    assert leaves_the_disk(gateway_data, word)


def test_an_edit_of_case_or_one_that_only_adds_takes_no_trace(place, told, word):
    for text in (f"my Password is {word}", f"My new password is {word}, by the way."):
        place.post("team", {"type": "edit", "event": "e", "text": text})

    assert has_trace(place, told["trace_id"])


def test_erasing_what_is_unknown_is_refused(place):
    place.call("DELETE", "minds", "ann", status=404)
    assert place.name not in place.http.get("/v1/spaces").json()["spaces"]
    place.post("team", say("ann", "Hello."))

    assert place.call("DELETE", "minds", "anne", status=404)["error"]["param"] == "person"
    assert place.heard("ann") == ["Hello."]


def test_what_only_a_trace_or_a_norm_knows_can_be_erased(place, http):
    place.complete(user("Hello.", name="ann"), user("Who spoke?"))
    assert place.call("DELETE", "minds", "ann") == {"events": 0, "traces": 1}

    http.post("/v1/norms", params={"space": place.name}, json=[{"text": "Knock first."}])
    assert place.call("DELETE") == {"events": 0, "traces": 0}
