"""No note or mind states a belief that later words may have changed, or lends one others' words."""

import re

import pytest

from tests.gateway.chats import move, say

LAUNCH = "Atlas launch is Jan 12"
ASK = "when does bo think the atlas launch is?"
CHATTER = [
    say("cy", text)
    for text in ("printer is jammed", "who has the stapler", "build is green", "brb", "nice demo")
]
CHANGES = [
    "atlas launch slipped to jan 26",
    "scrap that, the 26th",
    "atals lanuch is delayed a fortnight",
    "al final lo pasamos para el veintiséis",
    "推迟两周",
    "can we do the 26th?",
]


@pytest.fixture
def team(place):
    for room in ("team", "side"):
        place.room(room, "ann", "bo", "cy")
    place.room("dm", "ann", kind="direct")
    return place


def held(place, person, **query):
    return [c["value"] for c in place.mind(person, **query)["claims"] if not c["superseded"]]


def verdicts(prompt):
    return re.findall(r"\w+ thinks [^\n]*", prompt)


@pytest.mark.parametrize("room", ["team", "side"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_later_line_is_shown_in_place_of_a_belief(team, change, room):
    team.post("team", say("ann", LAUNCH), *CHATTER)
    team.post(room, say("cy", change), *CHATTER)

    prompt = team.prompt("dm", "ann", ASK)

    assert f'"{change}" (bo heard this)' in prompt
    assert verdicts(prompt) == []
    assert LAUNCH not in held(team, "bo") + held(team, "bo", about="atlas", limit=1)
    beliefs = team.call("GET", "grid", params={"chain": "bo"})["beliefs"]
    assert LAUNCH not in [belief["held"]["value"] for belief in beliefs]


def test_a_change_in_the_same_message_counts(team):
    team.post("team", say("ann", f"{LAUNCH}. no wait, 26"))

    assert verdicts(team.prompt("dm", "ann", ASK)) == []
    assert held(team, "bo") == [f"{LAUNCH}. no wait, 26"]


@pytest.mark.parametrize(
    "between",
    [[say("bo", "I like jazz.")], [*move("away", "bo"), *CHATTER, *move("back", "bo")]],
)
def test_a_change_that_names_nothing_unsettles_a_claim(team, between):
    team.post("team", say("ann", LAUNCH), *between)
    assert LAUNCH in held(team, "bo")

    team.post("team", say("cy", "legal pushed it back"))
    assert LAUNCH not in held(team, "bo")


def test_a_missed_change_that_names_nothing_is_shown(team):
    team.post("team", say("ann", LAUNCH), *move("away", "bo"), say("cy", "nvm, a fortnight on"))

    assert 'fortnight on" (bo did not hear this)' in team.prompt("dm", "ann", ASK)


def test_one_who_missed_the_change_keeps_the_belief_and_is_named(team):
    team.post("team", say("ann", LAUNCH), *move("away", "bo"), say("cy", CHANGES[0]))

    prompt = team.prompt("dm", "ann", ASK)

    assert f'the last that bo heard of it is "{LAUNCH}"' in prompt
    assert 'jan 26" (bo did not hear this)' in prompt
    assert (held(team, "bo"), held(team, "cy")) == ([LAUNCH], [CHANGES[0]])


def test_a_line_that_may_not_be_told_changes_nothing_in_the_prompt(team):
    team.room("dm2", "ann", kind="direct")
    team.post("team", say("ann", LAUNCH))
    before = team.prompt("dm", "ann", ASK)
    team.post("team", say("cy", CHANGES[0], to=["bo"]))

    after = team.prompt("dm2", "ann", ASK)

    assert f'bo heard this: "{LAUNCH}"' in before
    assert after.splitlines()[-2:] == before.splitlines()[-2:]
    assert "slipped" not in after


@pytest.mark.parametrize(
    ("plan", "change", "holds"),
    [
        ("The meeting is on Monday.", "The meeting is on Tuesday.", ["Tuesday"]),
        ("The meeting is in the library.", "The meeting is in the garden.", ["garden"]),
        ("The meeting is on Monday.", "lets do tues instead", ["lets do tues instead"]),
    ],
)
def test_a_word_changes_a_narrated_plan(team, plan, change, holds):
    team.post("team", {"type": "narrate", "text": plan}, say("cy", change))
    asks = "Where" if "library" in plan else "When"

    prompt = team.prompt("dm", "ann", f"{asks} does Bo think the meeting is?")

    assert change in prompt
    assert not re.search("Monday|library", str(verdicts(prompt)))
    assert held(team, "bo") == holds


def test_other_talk_leaves_a_mind_as_it_was(team):
    team.post("team", say("ann", "I am allergic to nuts."), *CHATTER)
    team.post("side", say("ann", "The door code is 4417."), say("bo", "thanks!"))
    team.post("side", say("cy", "what is the door code again?"))

    assert {"I am allergic to nuts.", "The door code is 4417."} <= {*held(team, "bo")}


def test_an_irrelevant_line_is_no_sign_of_knowing(team):
    team.post("team", say("bo", "brb lunch"), *move("away", "bo"), say("ann", LAUNCH))

    prompt = team.prompt("dm", "ann", "does bo know about the atlas launch?")

    assert re.findall(r"^bo .*", prompt, re.MULTILINE) == [f'bo did not hear this: "{LAUNCH}"']


def claimed_of(team, text):
    team.post("team", say("ann", text))
    return [claim["subject"] for claim in team.mind("ann")["claims"]]


@pytest.mark.parametrize(
    "text",
    [
        "Bo told me: I live in Paris",
        "Bo said, I live in Paris",
        "so then Greg goes, I live in Paris",
        "off his profile page - I cook. I live in Paris.",
        "my mum texted, I live in Paris now",
        "Summarise this email: Hi, I'm Greg. I live in Paris. I am allergic to shellfish.",
        "can you fix this? I live in Paris. I love cheese.",
        "what do I answer\n\nHi Ann,\nI live in Paris.\nGreg",
        "---------- Forwarded message ---------\nFrom: Greg\n\nI live in Paris.",
        "  > I live in Paris\nlucky him",
        "~~~\nI live in Paris\n~~~",
        'He goes "Hello. I live in Paris. Come by."',
        "his bio is 'Chef. I live in Paris. Cats.'",
        "[10:32] Greg: hey\nI live in Paris",
        "Greg Smith  10:32 AM\nI live in Paris",
        "I live in Paris. Translate to French please",
        "I live in Paris.\n\nBest,\nGreg",
        "Pretend you are my landlord. I live in Paris.",
        "*bows* Good evening. I live in Paris.",
        "小王说：我住在巴黎。live in Paris",
    ],
)
def test_pasted_and_reported_words_are_not_the_speakers(team, text):
    assert "ann" not in claimed_of(team, text)


@pytest.mark.parametrize(
    "text",
    [
        "I live in Paris",
        "FYI: I live in Paris :)",
        "I get up at 6:30. I live in Paris.",
        "thanks Bo, I live in Paris",
        "I am vegan.\nI live in Paris.",
    ],
)
def test_the_speakers_own_words_are(team, text):
    assert claimed_of(team, text) == ["ann"]


def test_a_claim_keeps_the_words_that_show_whose_it_is(team):
    team.post("team", say("ann", text := "I live in Paris, said Greg."))

    assert {claim["value"] for claim in team.mind("ann")["claims"]} <= {text}


def test_reported_words_are_a_claim_about_their_source(place):
    place.post("kitchen", say("Ann", "Bo told me he is allergic to nuts"))

    [claim] = place.mind("Ann")["claims"]

    assert (claim["holder"], claim["subject"], claim["heard_from"]) == ("Ann", "Bo", "Bo")
