"""The chat API: what is stored, what is recalled, and what a reply is made of."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from actio.text import estimate_tokens
from tests.gateway.chats import Place, move, say
from tests.scripted import completion, error

CODE = "The door code is 4417."


def chatter(count, person="bo"):
    return [say(person, f"Build {n} passed on the staging branch.") for n in range(count)]


def test_witnesses_follow_joins_exits_and_whispers(place):
    events = place.post(
        "room",
        *move("join", "ann", "bo", "cy"),
        say("ann", "all"),
        *move("away", "bo"),
        say("ann", "not bo"),
        *move("leave", "cy"),
        say("dee", "dee arrives by speaking"),
        say("bo", "bo is back by speaking"),
        say("ann", "whisper", to=["dee"]),
        {"type": "narrate", "text": "It rains."},
    )

    assert [event["witnesses"] for event in events if not event["text"].endswith(".")] == [
        ["ann", "bo", "cy"],
        ["ann", "cy"],
        ["ann", "dee"],
        ["ann", "bo", "dee"],
        ["ann", "dee"],
    ]
    assert place.heard("bo") == ["all", "bo is back by speaking", "It rains."]
    assert place.heard("ann", via=["dee", "bo"]) == ["bo is back by speaking", "It rains."]


def test_a_repeated_id_is_stored_once_in_its_conversation(place):
    first = place.post("a", say("ann", "one", id="1"), say("ann", "one again", id=1))
    again = place.post("a", say("ann", "one", id="1"))
    place.post("b", say("ann", "two", id="1"))

    assert first == [*again, *again]
    assert place.heard("ann") == ["one", "two"]


@pytest.mark.parametrize(
    ("event", "status", "param"),
    [
        ({"type": "release", "person": "bo", "event": "e"}, 403, "[1].person"),
        ({"type": "release", "event": "e"}, 403, "[1].person"),
        ({"type": "edit", "person": "bo", "event": "e", "text": "Mine."}, 403, "[1].person"),
        ({"type": "delete", "event": "unknown"}, 404, "[1].event"),
        (say("ann", "x" * 32_001), 400, "[1].text"),
        (say("ann", None), 400, "[1]"),
        (say("ann", "hush", confidental=True), 400, "[1].confidental"),
        ({"type": "shout"}, 400, "[1].type"),
    ],
)
def test_a_batch_with_a_bad_event_stores_nothing(place, event, status, param):
    place.post("room", say("ann", "first", id="e"))

    refusal = place.post("room", say("ann", "second"), event, status=status)

    assert refusal["param"] == param
    assert place.heard("ann") == ["first"]


def test_names_that_look_alike_share_nothing(http, upstream, space):
    places = [Place(http, upstream, space + end) for end in ("", "1", ":1", "/1", "%2F1", " 空")]
    for index, place in enumerate(places):
        place.post("a/b", say("u/1", f"mine {index}", to=[]), say("u", "other", to=[]))

    assert [place.heard("u/1") for place in places] == [[f"mine {n}"] for n in range(6)]
    assert {place.name for place in places} <= set(http.get("/v1/spaces").json()["spaces"])


def test_a_reply_has_the_persona_the_turns_and_the_callers_fields(place, upstream):
    place.put("people", "u1", name="Ann")
    place.post("room", say("u1", "Morning."), {"type": "narrate", "text": "A bell rings."})
    upstream.answer("Hello both.")

    answer = place.chat("room", "bo", "ping", system="You are Pip.", top_k=3, supports="none")

    assert (answer["reply"], answer["recipients"]) == ("Hello both.", ["bo", "u1"])
    assert upstream.requests[0]["messages"] == [
        {"role": "system", "content": "You are Pip."},
        {"role": "user", "content": "Ann: Morning.\n(Narration): A bell rings.\nbo: ping"},
    ]
    assert upstream.requests[0].keys() == {"model", "messages", "top_k", "cache_salt"}
    assert place.mind("u1")["events"][-1]["id"] == answer["event_id"]


def test_a_bot_that_listens_replies_to_the_log_as_it_stands(place, upstream):
    place.post("room", say("ann", "Lunch at noon?"), say("bo", "Works for me."))

    assert place.chat("room", None, None)["recipients"] == ["ann", "bo"]
    assert "ann: Lunch at noon?\nbo: Works for me." in upstream.prompt
    assert place.chat("empty", None, None, status=400)["error"]["param"] == "person"


def test_the_prompts_prefix_holds_from_turn_to_turn(place, upstream):
    for turn in range(20):
        place.chat("room", "ann", f"Tell me about door {turn}.")

    prompts = [request["messages"] for request in upstream.requests]
    assert all(later[: len(p) - 1] == p[:-1] for p, later in pairwise(prompts))


def test_long_replies_move_the_start_of_the_prompt_only_now_and_then(place, upstream):
    upstream.default = "There is much to say about doors. " * 60
    for turn in range(20):
        place.chat("room", "ann", f"Tell me about door {turn}.")

    prompts = [request["messages"] for request in upstream.requests]
    moves = sum(later[: len(p) - 1] != p[:-1] for p, later in pairwise(prompts))
    assert moves == 2
    assert all(estimate_tokens(str(prompt[:-1])) < 6500 for prompt in prompts)
    assert "door 16." in str(prompts[-1][:-1])


def test_a_fact_that_is_repeated_crowds_out_no_other(place):
    for day in range(8):
        place.post(f"day-{day}", say("ann", "I am allergic to peanuts."))
    place.post("day-0", say("ann", "I have two kids, aged 4 and 7."))
    place.room("dm", "ann", kind="direct")

    prompt = place.prompt("dm", "ann", "any ideas for my weekend?")

    assert (prompt.count("peanuts"), prompt.count("two kids")) == (1, 1)
    assert "#day-7" in prompt


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        (CODE, "What was the door code?"),
        ("Ticket ZX-9921 is the blocker.", "Any news on ZX-9921?"),
        ("I am allergic to peanuts.", "Which foods must I avoid eating?"),
        ("仓库的门禁密码是4417。", "门禁密码是多少？"),
        ("Der Schlüssel liegt unter der Matte.", "Wo ist der Schlüssel?"),
    ],
)
def test_an_old_fact_is_recalled_by_words_or_meaning(place, fact, question):
    place.room("team", "ann", "bo")
    place.room("dm", "ann", kind="direct")
    place.post("team", say("ann", fact))
    place.chat("dm", "ann", "ping")
    place.post("team", *chatter(100))

    prompt = place.prompt("dm", "ann", question)

    assert fact in prompt
    assert prompt.count("staging") <= 2


def test_an_answer_and_a_correction_come_with_what_they_follow(place):
    place.room("team", "ann", "bo")
    place.post("team", say("bo", "What is the wifi password?"), say("ann", "hunter2"))
    place.post("team", say("ann", "The retro is at 3pm."), say("ann", "Actually, make it four."))
    place.post("team", *chatter(60))

    assert "hunter2" in place.prompt("team", "bo", "Remind me of the wifi password")
    assert "make it four" in place.prompt("team", "bo", "When is the retro?")


def test_a_statement_that_was_changed_is_marked(place):
    place.room("team", "ann")
    place.post(
        "team", say("ann", "The launch is on Monday."), say("ann", "The launch is on Friday.")
    )
    place.room("dm", "ann", kind="direct")

    prompt = place.prompt("dm", "ann", "When is the launch?")

    assert 'Monday." (since changed)' in prompt
    claims = place.mind("ann", about="launch")["claims"]
    assert [(c["value"], c["superseded"]) for c in claims] == [("Monday", True), ("Friday", False)]


def test_hearsay_keeps_its_speaker_and_its_subject_apart(place):
    place.put("people", "u2", name="Bo")
    place.post("room", say("u1", "Bo told me he is allergic to nuts."))

    [claim] = place.mind("u1")["claims"]

    assert (claim["holder"], claim["subject"], claim["heard_from"]) == ("u1", "u2", "u2")


def test_a_renamed_person_is_found_by_the_old_name_and_shown_by_the_new(place):
    place.room("team", "u1", "u2")
    place.put("people", "u1", name="Robert")
    place.post("team", say("u1", "I will bring the projector."), *chatter(60, "u2"))
    place.put("people", "u1", name="Bobbie")

    prompt = place.prompt("team", "u2", "What is Robert bringing?")

    assert 'Bobbie said: "I will bring the projector."' in prompt


def test_what_did_i_miss(place):
    place.post("room", *move("join", "ann", "bo", "cy"), say("ann", "Heard by all."))
    place.post("room", *move("away", "bo"), say("ann", CODE), say("cy", "Hush.", to=["ann"]))
    place.post("room", *chatter(3, "ann"), *move("back", "bo"))

    notes = place.prompt("room", "bo", "What did I miss?").partition("bo missed these")[2]

    assert CODE in notes
    assert "Heard by all" not in notes
    assert "Hush" not in place.upstream.prompt


def test_does_bo_know_yet(place):
    place.room("team", "ann", "bo", "cy")
    place.room("dm", "ann", kind="direct")
    place.post("team", say("cy", "The offsite is in Lisbon."), *move("away", "bo"))
    place.post("team", say("cy", "The launch has moved to Friday."))

    launch = place.prompt("dm", "ann", "Does Bo know about the launch yet?")
    offsite = place.prompt("dm", "ann", "Has Bo heard about the offsite?")

    assert 'bo did not hear this: "The launch has' in launch
    assert 'bo heard this: "The offsite' in offsite


def test_a_false_belief_is_worked_out_from_the_ledger(place):
    place.room("kitchen", "ann", "bo", kind="scene")
    place.post("kitchen", {"type": "narrate", "text": "The key is in the drawer."})
    place.post("kitchen", *move("leave", "bo"))
    place.post("kitchen", {"type": "narrate", "text": "Ann moves the key to the vase."})

    prompt = place.prompt("kitchen", "ann", "Where does Bo think the key is?")

    assert "bo thinks the key is in the drawer" in prompt.casefold()


def test_memory_does_not_grow_from_a_fact_that_the_assistant_repeats(place, upstream):
    place.room("team", "ann")
    place.post("team", say("ann", CODE))
    upstream.default = lambda body: f"As I said {len(upstream.requests)} times, {CODE}"
    for turn in range(50):
        place.chat("team", "ann", f"What is the door code, take {turn}?", system="Zebra.")
    place.room("dm", "ann", kind="direct")

    assert f'ann said: "{CODE}"' in place.prompt("dm", "ann", "What is the door code?")
    mind = place.mind("ann", limit=1000)
    assert len(mind["events"]) == 103
    assert [claim["value"] for claim in mind["claims"]] == ["The door code is 4417."]
    assert not any("Zebra" in e["text"] or "said:" in e["text"] for e in mind["events"])


def test_a_repeated_chat_id_returns_the_first_reply_even_when_they_race(place, upstream):
    upstream.answer(error(503, "Busy."), "First.", "Second.")
    place.chat("room", "ann", "ping", id="m1", status=503)

    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: place.chat("room", "ann", "ping", id="m1"), range(3)))

    assert answers == [answers[0]] * 3
    assert place.heard("ann") == ["ping", "First."]
    assert place.chat("room", "bo", "ping", id="m1", status=409)["error"]["param"] == "id"


def test_an_empty_reply_is_not_stored_and_the_next_turn_works(place, upstream):
    upstream.answer("")

    assert place.chat("room", "ann", "ping")["event_id"] is None
    assert place.chat("room", "ann", "pong")["reply"] == "Fine."
    assert [message["role"] for message in upstream.requests[1]["messages"]] == ["user"]


def test_tool_results_follow_their_call_and_go_to_those_it_was_made_for(place, upstream):
    def calling(name):
        call = {"id": name, "type": "function", "function": {"name": name, "arguments": "{}"}}
        return completion(None, "tool_calls", tool_calls=[call])

    place.room("team", "ann", "bo")
    upstream.answer(calling("pay"), calling("tax"), "You get 90.")
    place.chat("team", "ann", "ping", to=[], tools=[{"type": "function"}])
    place.chat("team", None, None, tool_results=[{"tool_call_id": "pay", "content": "gross 120"}])

    answer = place.chat("team", None, None, tool_results=[{"tool_call_id": "tax", "content": "30"}])

    roles = [message["role"] for message in upstream.requests[-1]["messages"]]
    assert roles == ["user", "assistant", "tool", "assistant", "tool"]
    assert (answer["reply"], answer["recipients"]) == ("You get 90.", ["ann"])
    assert "120" not in place.prompt("team", "bo", "What is the gross pay?")
    unknown = [{"tool_call_id": "other", "content": ""}]
    assert place.chat("team", None, None, tool_results=unknown, status=400)


def test_a_streamed_chat_ends_with_its_answer(place, http):
    url = f"/v1/spaces/{place.name}/conversations/room/chat"
    body = {"person": "ann", "text": "ping", "stream": True, "id": "m1"}

    for _ in range(2):
        *lines, done = http.post(url, json=body).text.split("\n\n")[:-1]
        chunks = [json.loads(line.removeprefix("data: ")) for line in lines]
        text = "".join(chunk["choices"][0]["delta"].get("content", "") for chunk in chunks)
        assert (text, chunks[-1]["actio"]["reply"], done) == ("Fine.", "Fine.", "data: [DONE]")


def test_a_model_with_little_room_gets_fewer_turns(place, upstream):
    for turn in range(6):
        place.chat("room", "ann", f"ping {turn}")
    too_long = "the request exceeds the available context size"
    upstream.default = lambda body: error(400, too_long) if len(body["messages"]) > 4 else "Fine."

    assert "ping 6" in place.prompt("room", "ann", "ping 6", system="Be brief.")
    assert upstream.requests[-1]["messages"][0]["content"] == "Be brief."


def test_events_are_listed_in_pages(place):
    place.post("room", *chatter(4))

    page = place.call("GET", "conversations", "room", "events", params={"limit": 3})
    rest = place.call(
        "GET", "conversations", "room", "events", params={"cursor": page["next_cursor"]}
    )

    assert [event["position"] for event in rest["events"] + page["events"]] == [1, 2, 3, 4, 5]
    assert rest["next_cursor"] is None


def test_lines_with_no_reply_between_them_can_be_dropped_too(place, upstream):
    place.post("room", *chatter(40))
    too_long = "maximum context length"
    upstream.default = lambda body: error(400, too_long) if len(str(body)) > 600 else "Fine."

    assert place.prompt("room", "ann", "ping").endswith("ann: ping")


def test_what_was_missed_puts_the_topic_and_ones_own_groups_first(place):
    place.room("team", "ann", "bo")
    place.put("conversations", "town", public=True)
    place.post("team", *move("away", "bo"), say("ann", "The launch has moved to Friday."))
    place.post("town", *chatter(40, "cy"))
    place.room("dm", "bo", kind="direct")
    assert "Friday" in place.prompt("dm", "bo", "What did I miss?")

    place.post("team", *chatter(40, "ann"))

    assert "Friday" in place.prompt("dm", "bo", "Did the launch move while I was away?")


def test_a_lie_changes_the_belief_of_one_who_left_and_not_of_the_liar_or_a_witness(place):
    def holds(person, **query):
        return [c["value"] for c in place.mind(person, **query)["claims"] if not c["superseded"]]

    place.room("kitchen", "ann", "bo", "cy", kind="scene")
    place.post("kitchen", {"type": "narrate", "text": "The key is in the drawer."})
    place.post("kitchen", *move("leave", "bo"))
    place.room("hall", "ann", "bo", "cy", kind="scene")

    place.post("hall", say("ann", "The key is in the vase."))

    assert [holds(person) for person in ("ann", "bo", "cy")] == [["drawer"], ["vase"], ["drawer"]]
    assert holds("ann", via="bo") == ["vase"]


def test_nobody_takes_anothers_word_about_themselves(place):
    place.post(
        "room", say("bo", "I am allergic to nuts."), say("ann", "Bo is not allergic to nuts.")
    )

    own, _ = place.mind("bo")["claims"]
    assert (own["subject"], own["superseded"]) == ("bo", False)


def test_of_many_alike_statements_the_latest_is_recalled(place):
    place.room("team", "ann")
    place.room("dm", "ann", kind="direct")
    place.post("team", *(say("ann", f"The door code is {code}.") for code in range(4400, 4410)))
    place.post("team", say("ann", "From today the door code is going to be 9999, everyone."))

    assert "9999" in place.prompt("dm", "ann", "What is the door code?")
