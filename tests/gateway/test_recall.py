"""What people ask about their own chat, and the lines that their prompts get."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from actio.text import estimate_tokens
from tests.gateway.chats import move, say

SMALL_TALK = ["brb lunch", "lol", "anyone got a charger", "thanks!", "ugh, rain again", "nice"]
SLIP = "legal isnt done w the contract. pushing orion to the 26th"


def ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def small_talk(person="cy", **fields):
    return [say(person, text, **fields) for text in SMALL_TALK]


@pytest.fixture
def team(place):
    for room in ("eng", "sales"):
        place.room(room, "ann", "bo", "cy")
    place.room("dm", "ann", kind="direct")
    return place


def recall(place, text, person="ann", conversation="dm", status=200, **fields):
    body = {"person": person, "conversation": conversation, "text": text, **fields}
    return place.call("POST", "recall", json=body, status=status)


def note(place, text, **fields):
    return recall(place, text, **fields)["note"]


def settled(place):
    """With no worker, each search embeds a few more lines."""
    for _ in range(3):
        note(place, "ping")
    return place


def test_recall_gives_what_a_reply_would_be_told_and_stores_nothing(team, upstream):
    team.post("eng", say("bo", "The door code is 4417.", id="code", metadata={"url": "x.example"}))
    team.post("eng", say("bo", "The safe code is 9035.", to=["cy"]))

    found = recall(team, "whats the door code")

    assert [(e["id"], e["metadata"]) for e in found["events"]] == [("code", {"url": "x.example"})]
    assert not re.search("9035|x.example", found["note"])
    assert (upstream.requests, team.heard("ann")) == ([], ["The door code is 4417."])
    assert team.prompt("dm", "ann", "whats the door code").endswith(found["note"])


def test_a_correction_in_other_words_comes_with_the_line_it_changes(team):
    team.post("eng", say("ann", "Orion launch is Jan 12"), *small_talk(), say("bo", SLIP))

    found = note(team, "when is the orion launch?")

    assert found.index("Jan 12") < found.index(SLIP)


def test_a_hit_brings_the_end_of_its_thread(team):
    team.post("eng", say("ann", "which queue for the exports?", id="q"), *small_talk() * 3)
    team.post("eng", say("bo", "kafka, surely", reply_to="q"), *small_talk() * 3)
    team.post("eng", say("cy", "too much upkeep for us", reply_to="q"), *small_talk() * 3)

    assert "too much upkeep" in note(team, "what did we pick for the export queue")


def test_lines_stand_in_the_order_said_with_speaker_place_and_day(team):
    team.put(timezone="Pacific/Auckland")
    team.put("people", "bo", name="Bo Lind")
    team.put("conversations", "sales", name="deals")
    team.post("eng", say("bo", "I live in Lisbon.", time="2025-10-01T13:00:00Z"))
    team.post("sales", say("bo", "I live in Oslo.", time="2023-03-01T23:30:00"))

    found = note(team, "where does bo live?")

    assert re.findall(r"^\[.*", found, re.M) == [
        '[Wed 2023-03-01 #deals] Bo Lind said: "I live in Oslo."',
        '[Thu 2025-10-02 #eng] Bo Lind said: "I live in Lisbon."',
    ]
    assert f"Today is {datetime.now(ZoneInfo('Pacific/Auckland')):%a %Y-%m-%d}." in found
    assert [c["superseded"] for c in team.mind("bo")["claims"]] == [True, False]


def test_a_line_that_was_surely_changed_is_marked(team):
    team.post("eng", say("bo", "I love spicy food."), say("cy", "printer is jammed"))
    team.post("eng", say("bo", "I hate spicy food."))

    assert 'I love spicy food." (since changed)' in note(team, "does bo like spicy food?")


def test_an_older_turn_of_the_same_chat_has_its_date(team):
    team.post("dm", say("ann", "dentist tomorrow at 3", time="2025-11-19T09:00:00Z"))

    prompt = team.prompt("dm", "ann", "ping")

    assert "ann: (Wed 2025-11-19) dentist tomorrow at 3" in prompt
    assert "Today is " in prompt


def test_mentions_become_names(team):
    team.put("people", "U02BO", name="Bodil")
    team.post("eng", say("cy", "<@U02BO> owns billing, ask in <#C77|payments>"))

    assert '"Bodil owns billing, ask in #payments"' in note(team, "What does Bodil own?")


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("Ключи лежат в верхнем ящике", "где ключ?"),
        ("Der Haustürschlüssel liegt beim Nachbarn", "wer hat den Schlüssel?"),
        ("Die Rechnungen sind bezahlt", "was ist mit der Rechnung"),
        ("चाबियाँ अलमारी में हैं", "चाबी कहाँ है"),
        ("the vaccines are in the back fridge", "where r the vacines"),
        ("la réunion est jeudi", "quand est la reunion"),
    ],
)
def test_words_are_found_in_other_forms_with_no_vector(team, said, asked):
    team.post("eng", say("bo", said))
    team.post("sales", *small_talk() * 4)

    assert said in note(team, asked)


@pytest.mark.parametrize(
    "asked", ["¿cuándo es la boda de mi hermana?", "quand a lieu le mariage ?"]
)
def test_french_and_spanish_find_english(team, asked):
    team.post("eng", say("bo", "my sister's wedding is on 9 August"))

    assert "9 August" in note(team, asked)


def test_a_long_message_is_searched_and_quoted_by_passage(team):
    filler = [f"Section {n} covers the quarterly figures for region {n}. " for n in range(60)]
    team.post(
        "eng",
        say("bo", "".join([*filler[:40], "My son reacts badly to penicillin. ", *filler[40:]])),
    )

    found = note(team, "which medicine is dangerous for the boy?")

    assert "penicillin" in found
    assert len(found) < 1300


def test_a_question_after_a_long_paste_is_the_query(team):
    team.post("eng", say("bo", "The hotel budget is 140 a night."))
    paste = "The gulls wheeled over the grey harbour and the boats came in. " * 200

    assert "140 a night" in note(team, f"{paste}\n\nAnyway, what can we spend on the hotel?")


def test_memory_keeps_to_its_budget_and_to_what_is_relevant(team):
    lines = (
        f"Invoice {n} for client number {n * 7} was sent, for {n * 13} euros." for n in range(300)
    )
    team.post("sales", *(say("bo", line) for line in lines))

    assert 300 < estimate_tokens(note(team, "which invoices were sent to clients?")) < 1550
    assert note(team, "how many grams are in an ounce") == ""


@pytest.mark.parametrize("asked", ["im back, anything big?", "ketchup me, what did i miss"])
def test_catching_up_gives_what_matters_and_not_the_latest(team, asked):
    team.post("eng", say("bo", "We chose the green logo."), *move("away", "ann"), say("bo", SLIP))
    team.post("eng", *small_talk() * 5, *move("back", "ann"))

    missed = note(settled(team), asked).partition("ann missed these")[2]

    assert SLIP in missed
    assert not re.search("green logo|brb lunch", missed)


def test_a_read_marker_says_how_far_someone_has_read(team):
    team.post("eng", say("bo", "one", id="1"), say("bo", "two", id="2"), say("bo", SLIP))
    team.post("eng", {"type": "seen", "person": "ann", "event": "2"})
    assert team.heard("ann") == ["one", "two"]
    assert team.post("eng", say("bo", "four"))[0]["witnesses"] == ["bo", "cy"]

    missed = team.prompt("eng", "ann", "what did i miss?").partition("ann missed these")[2]

    assert SLIP in missed
    assert '"two"' not in missed
    assert SLIP in team.heard("ann")


def test_reading_back_makes_up_for_being_away_but_opens_no_secret(team):
    team.post("eng", *move("away", "ann"), say("bo", SLIP), say("bo", "hush", confidential=True))
    team.post("eng", say("bo", "psst", to=["cy"]), *move("back", "ann"))

    team.post("eng", {"type": "seen", "person": "ann"})

    assert team.heard("ann") == [SLIP]


def test_a_day_and_a_place_give_those_lines(team):
    team.post("eng", say("bo", "we rolled back the importer", time=ago(1)))
    team.post("eng", say("bo", "we upgraded the database", time=ago(5)))
    team.post("sales", say("bo", "we signed with the bakery", time=ago(1)))

    found = note(team, "what went on in #eng yesterday?")

    assert "importer" in found
    assert not re.search("database|bakery", found)


@pytest.mark.parametrize(
    "asked", ["does cy know that orion moved?", "who still has the old orion date?"]
)
def test_it_is_said_where_knowledge_of_a_matter_stops(team, asked):
    team.post("eng", say("ann", "Orion launch is Jan 12"), say("cy", "brb lunch"))
    team.post("eng", *move("away", "cy"), say("bo", SLIP))

    found = note(team, asked)

    assert re.search(r'cy heard this: "Orion launch is Jan 12"', found)
    assert f'cy did not hear this: "{SLIP}"' in found
    assert 'this: "brb lunch"' not in found


@pytest.mark.parametrize("asked", ["wat did i promise ppl", "is anyone waiting for me?"])
def test_promises_and_requests_come_with_signs_that_they_were_done(team, asked):
    owed = ["ill send the pricing deck tonight", "<@ann> could you approve my expenses"]
    team.post("eng", say("ann", owed[0]), *small_talk(), say("bo", owed[1]), *small_talk())
    team.post(
        "sales", say("bo", "i'll water the plants"), say("ann", "pricing deck is in the drive")
    )

    found = note(settled(team), asked).partition("promises and requests")[2]

    assert all(words in found for words in (owed[0], "approve my expenses", "in the drive"))


def test_a_standing_fact_informs_advice_only_for_those_who_may_read_it(team):
    team.post(
        "dm", say("ann", "my daughter cant have sesame, she's allergic"), *small_talk("ann") * 2
    )
    asked = "ideas for the class picnic?"

    assert "sesame" in note(team, asked)
    assert "sesame" not in note(team, asked, conversation="eng")


def test_a_thread_is_summarised_with_its_first_message(team):
    team.post("eng", say("bo", "Should we drop the free plan?", id="root"), *small_talk())
    team.put("conversations", "t", parent="eng")
    team.post("t", say("cy", "it costs us 2k a month", reply_to="root"), say("bo", "ok it goes"))
    team.post("eng", say("cy", "half our leads start there", reply_to="root"), *small_talk() * 2)

    assert all(words in note(team, "tldr?", conversation="t") for words in ("free plan", "2k"))
    inline = note(team, "sum this up", conversation="eng", reply_to="root")
    assert all(words in inline for words in ("free plan", "half our leads"))


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"metadata": {"blob": "x" * 16_001}}, "[0].metadata"),
        ({"metadata": [1]}, "[0].metadata"),
        ({"type": "away", "text": None, "reply_to": "a"}, "[0]"),
    ],
)
def test_bad_fields_are_refused_by_name(team, fields, param):
    assert team.post("eng", say("bo", "hi") | fields, status=400)["param"] == param


def test_an_unknown_time_zone_is_refused(team):
    assert team.put(timezone="Mars/Olympus", status=400)["error"]["param"] == "timezone"


def test_erasure_takes_metadata_and_markers(team):
    team.post("eng", say("bo", "hi", metadata={"ip": "tellingvalue"}))
    team.post("eng", {"type": "seen", "person": "bo"}, say("cy", "later"))

    team.call("DELETE", "minds", "bo")

    assert "tellingvalue" not in str(team.call("GET", "export"))
    assert team.heard("bo") == ["later"]
