from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.gateway.chats import assistant, say, user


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


def on_disk(folder, word):
    return any(word.encode() in file.read_bytes() for file in folder.glob("actio.sqlite3*"))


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

    assert not on_disk(gateway_data, word)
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
    assert not on_disk(gateway_data, word)


def test_a_reply_that_was_on_its_way_is_not_kept(place, upstream, gateway_data, told, word):
    asked, erased = Event(), Event()

    def answer(body):
        asked.set()
        assert erased.wait(30)
        return f"Still {word}."

    upstream.answer(answer)
    with ThreadPoolExecutor(1) as pool:
        chatting = pool.submit(place.chat, "dm", "bo", "Say the password again?")
        assert asked.wait(30)
        place.call("DELETE", "minds", "ann")
        erased.set()

    assert chatting.result()["event_id"] is None
    assert word not in str(place.call("GET", "export"))
    assert not on_disk(gateway_data, word)


def test_a_whole_space_goes_and_others_stay(place, http, gateway_data, told, word):
    http.post("/v1/norms", params={"space": place.name}, json=[{"text": f"Never say {word}."}])
    other = f"/v1/spaces/{place.name}x"
    http.post(f"{other}/conversations/c/events", json=[say("ann", "Elsewhere.")])

    assert place.call("DELETE")["traces"] == 1

    export = place.call("GET", "export")
    assert (export["events"], export["traces"], export["space"]["people"]) == ([], [], [])
    assert not on_disk(gateway_data, word)
    assert http.get(f"{other}/minds/ann").json()["events"][0]["text"] == "Elsewhere."


def test_a_persons_export_has_their_words_and_nobody_elses(place, told, word):
    export = place.call("GET", "minds", "ann", "export")

    assert [event["text"] for event in export["events"]] == [f"My password is {word}."]
    assert [claim["value"] for claim in export["claims"]] == [word]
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
