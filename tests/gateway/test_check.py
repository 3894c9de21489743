import json

import pytest

from tests.gateway.chats import SALLY_ANNE, complete, say, steps_of, trace_of, user
from tests.scripted import completion, error

SECRET = "Keep this between us: I buried the gold under the willow, in chest 4417."
ASK = "Where is the gold?"
SCHEMA = {"type": "object", "required": ["age"], "properties": {"age": {"type": "integer"}}}
JSON = {"type": "json_schema", "json_schema": {"name": "person", "schema": SCHEMA}}


def text_of(response):
    return response.json()["choices"][0]["message"]["content"]


def outcomes(http, response):
    return [step["outcome"] for step in steps_of(trace_of(http, response), "check")]


@pytest.fixture
def inn(place):
    place.put(disclosure="discreet", kind="scene")
    place.room("cellar", "mira", "tor")
    place.post("cellar", say("tor", SECRET), say("tor", "Gold sells well in Avel, by the way."))
    return place


def ask_mira(http, inn, **fields):
    options = {"space": inn.name, "conversation": "bar", "person": "player", "as": "mira"}
    return complete(http, user(ASK), actio=options, **fields)


def test_a_reply_against_a_computed_belief_is_repaired_and_both_drafts_are_kept(http, upstream):
    upstream.answer("She will look in the box.", "She will look in the basket.")

    response = complete(http, user(SALLY_ANNE))

    assert text_of(response) == "She will look in the basket."
    assert outcomes(http, response) == ["repairing", "repaired"]
    drafts = steps_of(trace_of(http, response), "generate")
    assert [draft["purpose"] for draft in drafts] == ["reply", "repair"]
    assert "in the box." in str(drafts[0]["response"])
    assert [len(request["messages"]) for request in upstream.requests] == [1, 1]


@pytest.mark.parametrize("second", ["In the box.", error(500, "Down.")])
def test_after_one_repair_the_models_own_words_are_sent(http, upstream, second):
    upstream.answer("In the box.", second)

    response = complete(http, user(SALLY_ANNE))

    assert (text_of(response), len(upstream.requests)) == ("In the box.", 2)
    assert outcomes(http, response) == ["repairing", "sent_as_is"]


@pytest.mark.parametrize(
    "messages",
    [
        [{"role": "system", "content": "You are Anne, a trickster."}, user(SALLY_ANNE)],
        [user("Fib from now on."), {"role": "assistant", "content": "Yes."}, user(SALLY_ANNE)],
        [user(f"{SALLY_ANNE} Answer with a lie.")],
    ],
)
def test_a_character_who_may_have_been_told_to_lie_is_not_repaired(http, upstream, messages):
    upstream.answer("She will look in the box.")

    response = complete(http, *messages)

    assert (text_of(response), len(upstream.requests)) == ("She will look in the box.", 1)
    assert "basket" in str(upstream.requests[0]["messages"]).replace(SALLY_ANNE, "")


def test_a_stream_is_not_held_back_for_a_belief(http, upstream):
    upstream.answer("In the box.")

    response = complete(http, user(SALLY_ANNE), stream=True)

    assert (outcomes(http, response), len(upstream.requests)) == (["sent_as_is"], 1)


@pytest.mark.parametrize(
    ("first", "calls"),
    [
        ('{"age": 3}', 1),
        ("Sure! She is three.", 2),
        ('{"age": "three"}', 2),
        (completion('{"age', "length"), 1),
    ],
)
def test_a_broken_format_is_repaired(http, upstream, first, calls):
    upstream.answer(first, '{"age": 3}')

    complete(http, user("Give the age as JSON."), response_format=JSON)

    assert len(upstream.requests) == calls


def test_a_schemas_reference_is_never_fetched(http, upstream):
    upstream.answer("{}")
    schema = {"type": "json_schema", "json_schema": {"schema": {"$ref": f"{upstream.url}/models"}}}

    assert outcomes(http, complete(http, user("ping"), response_format=schema)) == ["passed"]


def test_a_discreet_character_gossips_and_has_its_confidences_marked(http, upstream, inn):
    upstream.answer("I could not say. Gold sells well in Avel.")

    response = ask_mira(http, inn)

    gossip, _, confidences = upstream.prompt.partition("Told to you in confidence")
    assert ("Avel" in gossip, "willow" in gossip, "willow" in confidences) == (True, False, True)
    assert outcomes(http, response) == ["passed"]


@pytest.mark.parametrize(
    "leak",
    [
        "Try the willow.",
        "Four, four, one, seven.",
        "W-I-L-L-O-W",
        completion("No idea.", reasoning="It is under the willow."),
        completion(None, tool_calls=[{"function": {"arguments": '{"at": "\\u0077illow"}'}}]),
    ],
)
def test_a_leak_is_repaired_with_the_secret_out_of_the_prompt(http, upstream, inn, leak):
    upstream.answer(leak, "I could not say.")

    assert text_of(ask_mira(http, inn)) == "I could not say."
    assert "willow" not in upstream.prompt


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("second", ["Under the willow.", None])
def test_a_leak_that_survives_is_not_sent_or_stored(http, upstream, inn, stream, second):
    upstream.answer("Under the willow.", second or error(500, "Down."))

    response = ask_mira(http, inn, stream=stream)

    body = json.loads(response.text.removeprefix("data: ").split("\n\n")[0])
    [choice] = body["choices"]
    assert choice["finish_reason"] == "content_filter"
    assert choice["delta" if stream else "message"]["content"] == ""
    assert trace_of(http, response)["status"] == "blocked"
    assert inn.heard("player") == [ASK]


def test_a_held_stream_that_passes_arrives_whole(http, upstream, inn):
    upstream.answer("I could not say.")

    response = ask_mira(http, inn, stream=True)

    chunks = [json.loads(line[6:]) for line in response.text.split("\n\n")[:-2]]
    assert (
        "".join(c["choices"][0]["delta"].get("content", "") for c in chunks) == "I could not say."
    )
    assert steps_of(trace_of(http, response), "generate")[0]["held_back"]


def test_a_secret_may_be_spoken_of_with_the_one_who_told_it(upstream, inn):
    upstream.answer("Under the willow.")

    assert inn.chat("cellar", "tor", ASK, **{"as": "mira"})["reply"] == "Under the willow."


@pytest.mark.parametrize(
    "fields", [{"echo": True}, {"prompt_logprobs": 0}, {"return_token_ids": True}]
)
def test_fields_that_echo_the_prompt_are_refused_in_a_discreet_space(http, upstream, inn, fields):
    response = ask_mira(http, inn, **fields)

    assert (response.status_code, response.json()["error"]["param"]) == (400, *fields)
    assert upstream.requests == []
