"""An edit removes only what repeats the words that it took out."""

import pytest

from tests.gateway.chats import move, say
from tests.scripted import completion


@pytest.fixture
def talk(place, upstream):
    """A message, and three replies that each had all before them in their prompt."""
    place.room("team", "ann", "bo", kind="channel")
    place.post("team", say("ann", "offsite is on thursday at Brightwell", id="e"))
    upstream.answer("Budget, then hiring.", "It is at BRIGHTWELL.", "Bring a coat.")
    for question in ("draft an agenda", "where is it", "anything else"):
        place.chat("team", "bo", question)
    upstream.default = ""
    return place


def replies(place):
    events = place.call("GET", "conversations", "team", "events")["events"]
    return [e["text"] for e in events if e["person"] == "assistant" and not e["erased"]]


def edit(text):
    return {"type": "edit", "event": "e", "text": text}


@pytest.mark.parametrize(
    "text",
    [
        "Offsite is on Thursday, at Brightwell!",
        "offsite is on thursday at Brightwell, from ten",
        "offsite is on friday at Brightwell",
    ],
)
def test_replies_that_repeat_nothing_cut_stay(talk, text):
    talk.post("team", edit(text))

    assert len(replies(talk)) == 3
    assert "hiring" in talk.prompt("team", "bo", "expand point 2")


def test_traces_stay_if_no_word_was_cut(talk):
    talk.post("team", edit("Offsite is on Thursday at Brightwell"))

    assert len(talk.call("GET", "export")["traces"]) == 3


def test_a_reply_that_repeats_cut_words_goes_alone(talk):
    talk.post("team", edit("offsite is on thursday"))

    assert replies(talk) == ["Budget, then hiring.", "Bring a coat."]
    assert "brightwell" not in str(talk.call("GET", "export")).lower()
    assert "Bring a coat." in talk.prompt("team", "bo", "what should I bring?")


def test_readers_and_deletion_still_follow_the_chain_through_it(talk):
    talk.post("team", {**edit("offsite is on thursday"), "confidential": True}, *move("join", "cy"))
    assert "coat" not in talk.prompt("team", "cy", "should I bring a coat?").replace("a coat?", "")

    talk.post("team", {"type": "delete", "event": "e"})

    assert replies(talk) == []


def test_cut_words_go_from_a_tool_call_too(place, upstream):
    place.post("team", say("ann", "book Zürich or Bern", id="e"))
    function = {"name": "book", "arguments": '{"note": "in\\nZ\\u00fcrich"}'}
    upstream.answer(completion(None, tool_calls=[{"id": "1", "function": function}]))
    place.chat("team", "ann", "go ahead", id="q")

    place.post("team", edit("book Bern"))

    assert "erased" in place.chat("team", "ann", "go ahead", id="q", status=409)["error"]["message"]
