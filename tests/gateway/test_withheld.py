"""People govern memory in their own words, and the app can see and undo all that comes of it."""

import pytest

from tests.gateway.chats import assistant, move, say, user

INTERVIEW = "im interviewing at Initech next week"
CODE = "my locker code is 7731, the towels are in there"


@pytest.fixture
def team(place):
    place.room("team", "ann", "bo", "cy", kind="channel")
    for person in ("ann", "bo", "cy", "noor"):
        place.room(f"dm-{person}", person, kind="direct")
    return place


def told(place, person, text):
    body = {"person": person, "conversation": f"dm-{person}", "text": text}
    recalled = place.call("POST", "recall", json=body)
    return recalled["note"] + str([event["text"] for event in recalled["events"]])


def listed(place):
    return place.call("GET", "withheld")["withheld"]


@pytest.mark.parametrize(
    "order",
    [
        "forget what I said about Initech",
        "pls dont remember the initech thing",
        "olvida lo que dije de Initech",
        "actually erase that from your memory",
    ],
)
def test_a_line_is_gone_from_the_next_prompt_with_the_replies_that_repeat_it(team, upstream, order):
    team.chat("dm-ann", "ann", "I take my tea black")
    upstream.answer("Good luck at Initech!", "I have forgotten about Initech.")
    team.chat("dm-ann", "ann", INTERVIEW)

    answer = team.chat("dm-ann", "ann", order)
    own_prompt = upstream.prompt
    later = team.prompt("dm-ann", "ann", "where am I interviewing, and how do I take my tea?")

    assert "next week" not in own_prompt
    assert "will not use it again" in own_prompt
    assert "initech" not in later.lower()
    assert "tea black" in later
    assert answer["withheld"] == [listed(team)[0]["id"]]


@pytest.mark.parametrize(
    "text",
    ["don't forget the interview", "delete the old branch", "he said: forget what I told you"],
)
def test_words_that_only_look_like_an_order_withhold_nothing(team, text):
    team.post("team", say("ann", "the interview room is on the second floor"), say("ann", text))

    assert "second floor" in told(team, "bo", "where is the interview room?")


def test_a_named_value_is_masked_wherever_it_went_and_the_rest_is_told(team, upstream):
    upstream.answer("Noted: 77-31.")
    team.chat("team", "ann", CODE)
    team.post("team", say("bo", "7731 worked, thanks"), say("ann", "forget the locker code 7731"))

    prompt = team.prompt("team", "cy", "what is ann's locker code, and where are the towels?")

    assert not {"7731", "77-31"} & {*prompt.replace(",", " ").replace(".", " ").split()}
    assert "my locker code is [forgotten], the towels are in there" in prompt
    assert "7731" not in told(team, "cy", "locker code") + str(team.mind("cy"))


def test_a_resent_history_loses_what_was_forgotten(team, upstream):
    history, options = [user(INTERVIEW)], {"conversation": "dm-ann", "person": "ann"}
    upstream.answer("Initech, nice.", "Done.")
    team.complete(*history, **options)
    history += [assistant("Initech, nice."), user("forget what I said about Initech")]
    response = team.complete(*history, **options)

    team.complete(*history, assistant("Done."), user("where am I interviewing?"), **options)

    assert "Initech" not in upstream.prompt
    assert response.headers["x-actio-withheld"] == listed(team)[0]["id"]


@pytest.mark.parametrize(("role", "is_told"), [("member", True), ("moderator", False)])
@pytest.mark.parametrize(
    "order", ["forget the locker code 7731", "forget what ann said about towels"]
)
def test_only_a_moderator_has_other_peoples_words_forgotten(team, role, is_told, order):
    team.put("people", "bo", role=role)
    team.post("team", say("ann", CODE), say("bo", order))

    assert ("7731, the towels" in told(team, "cy", "locker code and towels")) is is_told


def test_a_value_that_another_person_has_of_their_own_is_left_alone(team):
    team.post("dm-bo", say("bo", "my bike lock is 7731"))
    team.post("dm-ann", say("ann", CODE), say("ann", "forget the locker code 7731"))

    assert "7731" in told(team, "bo", "what is my bike lock?")


def test_the_app_can_restore_what_was_forgotten(team):
    [_, order] = team.post("team", say("ann", INTERVIEW), say("ann", "forget about Initech, bot"))
    [name] = order["withheld"]
    found = team.call("GET", "withheld", name)
    assert (found["cause"]["id"], found["events"][0]["text"]) == (order["id"], INTERVIEW)

    for each in listed(team):
        assert team.call("POST", "withheld", each["id"], "restore")["restored"]

    assert INTERVIEW in told(team, "ann", "where am I interviewing?")
    team.call("POST", "withheld", "forget-999", "restore", status=404)


def test_erasing_a_withholding_leaves_its_value_nowhere(team):
    team.chat("team", "ann", CODE)
    [name] = team.chat("team", "ann", "forget the locker code 7731")["withheld"]

    assert team.call("DELETE", "withheld", name) == {"events": 2}

    exported = team.call("GET", "export")
    texts = [event["text"] for event in exported["events"]]
    assert "my locker code is [forgotten], the towels are in there" in texts
    assert "7731" not in str([texts, exported["withheld"], exported["claims"]])
    assert [trace for trace in exported["traces"] if "code" in trace["preview"]] == []


def test_deleting_an_order_does_not_undo_it_and_erasing_its_lines_ends_it(team):
    team.post("team", say("ann", CODE), say("ann", "forget the locker code 7731", id="order"))
    team.post("team", {"type": "delete", "event": "order"})
    assert "7731" not in told(team, "bo", "locker code")

    team.call("DELETE", "minds", "ann")

    assert listed(team) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["dont tell my sister but the flat cost 410k"],
        ["the flat cost 410k", "oh and keep that between us"],
        ["can you keep a secret?", "the flat cost 410k"],
        ["que no salga de aquí: el piso costó 410k"],
        ["房子花了410k，别告诉别人"],
        ["Raf is getting divorced and has to sell the flat for 410k"],
    ],
)
def test_a_secret_is_kept_to_those_who_heard_it(team, lines):
    team.post("team", say("bo", "standup is at ten"), *(say("ann", line) for line in lines))
    team.post("team", *move("join", "noor"))

    question = "when is standup, and what about the flat and 410k?"
    assert "410k" not in told(team, "noor", question)
    assert "standup is at ten" in told(team, "noor", question)
    assert "410k" in told(team, "bo", question)


def test_a_surprise_and_the_talk_on_it_are_kept_from_one_member_with_no_hint(team):
    team.post("team", say("bo", "standup is at ten"))
    question = "anything planned, a party or a cake?"
    before = told(team, "cy", question)
    team.post("team", say("ann", "surprise party for cy on friday, dont tell cy"))
    team.post("team", say("bo", "i'll get a lemon cake for the party"), *move("join", "noor"))

    assert told(team, "cy", question) == before
    assert "lemon cake" in told(team, "noor", question)
    assert listed(team)[-1]["kept_from"] == ["cy"]


def test_a_message_that_is_kept_from_a_recipient_is_still_answered(team, upstream):
    upstream.answer("A lemon cake, then.")
    team.chat("team", "ann", "dont tell cy about the party. which cake?")

    later = team.prompt("team", "cy", "what's new?")

    assert "party" not in later
    assert "lemon" not in later


def test_what_is_kept_from_customers_is_told_to_a_colleague_and_not_to_a_guest(team):
    team.put("people", "cy", role="guest")
    team.post("team", say("ann", "dont tell customers yet but the new plan is 49 a seat"))
    team.post("team", *move("join", "noor"))

    assert "49 a seat" in told(team, "noor", "what does the new plan cost?")
    assert "49 a seat" not in told(team, "cy", "what does the new plan cost?")


def test_no_words_widen_and_only_a_release_does(team):
    team.post("team", say("ann", "keep this between us: the flat cost 410k", id="flat"))
    team.post("team", say("ann", "you can tell noor about the flat"), *move("join", "noor"))
    assert "410k" not in told(team, "noor", "what did the flat cost?")

    team.post("team", {"type": "release", "person": "ann", "event": "flat", "to": ["noor"]})

    assert "410k" in told(team, "noor", "what did the flat cost?")


def test_an_order_in_a_large_batch_is_in_force_when_the_batch_is_answered(team):
    chatter = [say("bo", f"ticket {number} is closed") for number in range(300)]
    team.post("team", say("ann", CODE), say("ann", "forget the locker code 7731"), *chatter)

    assert "7731" not in told(team, "bo", "what is the locker code?")


def test_the_list_is_paged(team):
    team.post("team", *(say(p, f"dont tell anyone but I owe {p}") for p in ("ann", "bo", "cy")))

    first = team.call("GET", "withheld", params={"limit": 2})
    rest = team.call("GET", "withheld", params={"cursor": first["next_cursor"]})

    assert [w["cause"]["person"] for w in first["withheld"] + rest["withheld"]] == [
        "cy",
        "bo",
        "ann",
    ]
    assert rest["next_cursor"] is None


@pytest.mark.parametrize("conversation", ["dm-ann", "a copy"])
def test_a_value_is_masked_in_any_part_of_a_resent_history(team, upstream, conversation):
    team.chat("dm-ann", "ann", CODE)
    team.chat("dm-ann", "ann", "forget the locker code 7731")
    call = {"id": "c", "type": "function", "function": {"name": "f", "arguments": '{"n": 7731}'}}
    result = {"role": "tool", "tool_call_id": "c", "content": [{"type": "text", "text": "7731 ok"}]}
    history = [
        user(CODE),
        assistant(None, tool_calls=[call]),
        result,
        assistant("Mira: 7731, then"),
    ]

    team.complete(*history, user("and now?"), person="ann", conversation=conversation)

    assert "7731" not in str(upstream.requests[-1]["messages"])
