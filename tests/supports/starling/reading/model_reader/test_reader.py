import json

import pytest

from actio.errors import UpstreamError
from actio.models.upstream import Upstream
from actio.supports.starling.grammar.utterance import claims_in, topic_of
from actio.supports.starling.reading.model_reader import ModelReader
from tests.scripted import completion, error

SLIPPED = "Looks like the demo slipped to Wednesday."
MESSAGE = f"{SLIPPED} Bo never sold his boat. Is the party on Friday? That went well."
STASHED, RAN, MOVED = (
    "Mia stashed the cookies in the tin.",
    "She went for a run.",
    "Leo transferred the cookies to the jar.",
)
STORY = f"{STASHED} {RAN} {MOVED}"
EVENTS = [
    {"quote": STASHED, "who": "Mia", "action": "puts", "thing": "cookies", "to": "the tin"},
    {"quote": RAN, "who": "Mia", "action": "leaves"},
    {"quote": MOVED, "who": "Leo", "action": "puts", "thing": "cookies", "to": "jar"},
]
WHERE = "Where does Mia think the cookies are?"


@pytest.fixture
async def reader(upstream, store):
    client = Upstream(upstream.url)
    yield ModelReader(client, store)
    await client.close()


def claims(**changes):
    claim = {"quote": SLIPPED, "subject": "the demo", "attribute": "time", "value": "Wednesday"}
    return json.dumps({"claims": [claim | changes]})


def story(events, people=("Mia", "Leo")):
    return json.dumps({"people": people, "events": events})


async def read_message(reader, model="m", cache_table=None):
    return await reader.claims("Ann", MESSAGE, model=model, cache_table=cache_table)


@pytest.mark.parametrize(
    "answer",
    [claims(), claims(attribute="location"), f"<think>Hm.</think>\n```json\n{claims()}\n```"],
)
async def test_a_supported_claim_is_kept_and_shares_the_rules_topics(reader, upstream, answer):
    upstream.answer(answer)
    [claim] = (await read_message(reader)).claims
    assert (claim.value, claim.span, claim.holder) == ("Wednesday", SLIPPED, "Ann")
    assert topic_of(claim) == topic_of(claims_in("Bo", "The demo is on Monday.")[0])
    [request] = upstream.requests
    assert (request["temperature"], request["response_format"]["type"]) == (0, "json_schema")


async def test_a_spaces_salt_is_sent_unless_the_upstream_refuses_it(reader, upstream):
    upstream.answer(error(400, "Unrecognized request argument supplied: cache_salt"), claims())

    read = await reader.claims("Ann", MESSAGE, model="m", cache_table=None, cache_salt="s")

    assert [request.get("cache_salt") for request in upstream.requests] == ["s", None]
    assert len(read.claims) == 1


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Sure! The demo is on Wednesday.", "it is not JSON"),
        (completion(None), "it is not JSON"),
        (claims()[:40], "the JSON is cut short"),
        ("[]", "it does not fit the schema"),
        (claims(value=3), "it does not fit the schema"),
        (claims(quote="The demo is on Wednesday."), "its quote is not in the text"),
        (claims(quote=""), "its quote is not in the text"),
        (claims(value="Monday"), "its value is not in its quote"),
        (claims(value=""), "its value is not in its quote"),
        (claims(subject="launch"), "its subject is not in the text"),
        (claims(attribute="salary"), "its attribute is not in its quote"),
        (claims(heard_from="Zed"), "it names a person who is not in the text"),
        (claims(quote="sold his boat", subject="Bo", value="his boat"), "its quote denies it"),
        (
            claims(quote="That went well.", subject="Ann", value="went well"),
            "its quote is not about the speaker",
        ),
        (
            claims(quote="the party on Friday", subject="party", value="Friday"),
            "its quote asks or supposes, and asserts nothing",
        ),
    ],
)
async def test_a_bad_answer_is_rejected_with_its_reason(reader, upstream, answer, reason):
    upstream.answer(answer)
    result = await read_message(reader)
    assert result.claims == ()
    assert [rejection.reason for rejection in result.rejected] == [reason]


async def test_an_answer_is_cached_by_table_and_model(reader, upstream, store):
    upstream.default = claims()
    first = await read_message(reader, cache_table="a")
    again = await read_message(reader, cache_table="a")
    assert (again.claims, again.cached, len(upstream.requests)) == (first.claims, True, 1)
    await read_message(reader, cache_table="b")
    await read_message(reader, model="other", cache_table="a")
    await store.drop("a")
    await read_message(reader, cache_table="a")
    assert len(upstream.requests) == 4


async def test_a_failed_call_is_raised_and_not_cached(reader, upstream):
    upstream.answer(error(500, "down"), claims())
    with pytest.raises(UpstreamError):
        await read_message(reader, cache_table="a")
    assert (await read_message(reader, cache_table="a")).claims


@pytest.mark.parametrize("text", ["", "Is the party on Friday?", "The key is lost. " * 1000])
async def test_no_call_is_made_for_a_question_or_an_overlong_text(reader, upstream, text):
    assert (await reader.claims("Ann", text, model="m", cache_table=None)).claims == ()
    assert upstream.requests == []


async def test_witnesses_and_beliefs_are_computed_from_the_events(reader, upstream):
    upstream.answer(story(EVENTS))
    result = await reader.read(STORY, WHERE, model="m", cache_table="a")
    assert [(moment.text, moment.witnesses) for moment in result.reading.moments] == [
        (STASHED, {"Mia", "Leo"}),
        (RAN, {"Mia", "Leo"}),
        (MOVED, {"Leo"}),
    ]
    assert (result.reading.belief.value, result.rejected) == ("tin", ())
    other = await reader.read(STORY, WHERE.replace("Mia", "Leo"), model="m", cache_table="a")
    assert (other.reading.belief.value, other.cached) == ("jar", True)


async def test_not_noticing_hides_the_latest_change(reader, upstream):
    asleep = {"quote": "Mia was asleep.", "who": "Mia", "action": "does not notice"}
    upstream.answer(story([EVENTS[0], EVENTS[2], asleep]))
    text = f"{STASHED} {MOVED} Mia was asleep."
    result = await reader.read(text, WHERE, model="m", cache_table=None)
    assert result.reading.belief.value == "tin"


async def test_a_sentence_of_no_known_action_may_have_told_whoever_missed_a_change(
    reader, upstream
):
    other = {"quote": "Her phone buzzed.", "who": "Mia", "action": "other"}
    upstream.answer(story([*EVENTS, other]))
    result = await reader.read(f"{STORY} {other['quote']}", WHERE, model="m", cache_table=None)
    assert (result.reading.belief, list(result.rejected)) == (None, [])


async def test_a_story_with_an_invented_event_gives_no_belief(reader, upstream):
    upstream.answer(story([*EVENTS[:2], EVENTS[2] | {"to": "fridge"}], ["Mia", "Leo", "Zed"]))
    result = await reader.read(STORY, WHERE, model="m", cache_table=None)
    assert result.reading.belief is None
    assert [rejection.reason for rejection in result.rejected] == [
        "it names a person who is not in the text",
        "its value is not in its quote",
    ]


@pytest.mark.parametrize(
    ("sentence", "action"), [("Mia watched him.", "does not notice"), ("Mia returned.", "arrives")]
)
async def test_an_event_that_makes_no_sense_gives_no_belief(reader, upstream, sentence, action):
    slip = {"quote": sentence, "who": "Mia", "action": action}
    upstream.answer(story([EVENTS[0], EVENTS[2], slip]))
    result = await reader.read(f"{STASHED} {MOVED} {sentence}", WHERE, model="m", cache_table=None)
    assert result.reading.belief is None
    assert len(result.rejected) == 1
