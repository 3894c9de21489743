"""What chat UIs and agents send beside a person's words never loses, doubles or pollutes them."""

import pytest

from tests.gateway.chats import assistant, say, user
from tests.scripted import completion

ASK = "where do you keep the ale?"
NOTE = "[Write two sentences at most.]"


@pytest.fixture
def send(place):
    for name in ("inn", "later"):
        place.room(name, kind="direct")
    return lambda *messages, at="inn": place.complete(*messages, person="ann", conversation=at)


def test_a_reply_that_is_continued_is_one_reply(send, place, upstream):
    upstream.answer(completion("Down in the cel", "length"), "lar, love.")
    send(user(ASK))

    send(user(ASK), assistant("Mira: Down in the cel"))

    assert place.heard("ann") == [ASK, "Down in the cellar, love."]


@pytest.mark.parametrize("nudge", [[], [{"role": "system", "content": "Now Tor speaks."}]])
def test_each_character_of_a_group_is_kept_and_only_the_last_is_swiped(
    send, place, upstream, nudge
):
    upstream.answer("In the cellar.", "Mind the rats.", "Mind the step.")
    send(user(ASK))

    for _ in "ab":
        send(user(ASK), assistant("Mira: In the cellar."), *nudge)

    assert place.heard("ann") == [ASK, "In the cellar.", "Mind the step."]


@pytest.mark.parametrize(
    "dressed",
    [
        lambda text: [user(text), user(NOTE)],
        lambda text: [user(NOTE), user(text)],
        lambda text: [user(f"{text}\n\n{NOTE}")],
        lambda text: [user(text), user("Always answer in the third person.")],
        lambda text: [user(f"{text}\n<system-reminder>\nNo todo list.\n</system-reminder>")],
    ],
)
def test_a_direction_on_every_turn_is_not_the_users(send, place, upstream, dressed):
    lines, replies, history = (
        ["my mule is Tansy", ASK, "goodnight"],
        ["Aye.", "Below.", "Sleep."],
        [],
    )
    upstream.answer(*replies)

    for line, reply in zip(lines, replies, strict=True):
        send(*history, *dressed(line))
        history += [user(line), assistant(reply)]

    heard = [text.partition("\n<")[0] for text in place.heard("ann")]
    assert heard == [message["content"] for message in history]
    send(*dressed("what is my mule called?"), at="later")
    assert 'said: "my mule is Tansy"' in upstream.prompt


def test_an_action_in_brackets_is_remembered(send, place):
    send(user(ASK), assistant("Below."), user("[I walk down the stairs]"))

    assert "[I walk down the stairs]" in place.heard("ann")


@pytest.mark.parametrize(
    "template", ["Name this chat.\n\nUser: {}\nAI: Fine.", '||>User:\n"{}"\n||>Response:\n"Fine."']
)
def test_a_call_for_a_title_leaves_no_words(send, place, template):
    send(user(ASK))

    send(user(template.format(ASK)))
    send(user("User: a pasted log\nAI: that she has not said"), at="later")

    assert place.heard("ann")[:3] == [ASK, "Fine.", "User: a pasted log\nAI: that she has not said"]


def test_an_envelope_is_quoted_only_where_it_is_asked_about(send, place, upstream):
    place.post("inn", say("ann", 'Sender:\n```json\n{"gateway": "zq7"}\n```\n\nmy mule is Tansy'))

    send(user("what is my mule called?"), at="later")
    assert 'said: "my mule is Tansy"' in upstream.prompt
    send(user("which gateway was it?"), at="later")
    assert "zq7" in upstream.prompt


def test_a_message_with_no_words_does_not_fail_a_batch(place):
    photo = {"type": "say", "person": "ann", "id": "1", "metadata": {"file": "a.png"}}

    place.post("inn", photo, say("bo", " "), say("bo", "nice", reply_to="1", id="2"))
    assert place.heard("ann") == ["nice"]

    place.post("inn", {"type": "edit", "event": "2", "text": ""})
    assert place.heard("ann") == []
