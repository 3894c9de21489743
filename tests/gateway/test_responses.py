import json

import openai
import pytest
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

from tests.scripted import CUT, MODEL, Packets, chunk, completion, error, event

TOOL = {"type": "function", "name": "weather", "parameters": {"type": "object"}, "strict": False}
SIGNED = {"extra_content": {"google": {"thought_signature": "SIG"}}}
CALL = {
    "id": "c1",
    "type": "function",
    "function": {"name": "weather", "arguments": "{}"},
    **SIGNED,
}


@pytest.fixture
def respond(client, space):
    def create(text, actio=(), **fields):
        options = {"space": space, "person": "ann", **dict(actio)}
        return client.responses.create(
            model=MODEL, input=text, extra_body={"actio": options}, **fields
        )

    return create


def test_a_request_becomes_a_chat_completion(http, upstream):
    image = {"type": "input_image", "image_url": "data:image/png;base64,AA=="}
    shape = {"type": "json_schema", "name": "x", "schema": {"type": "object"}}
    upstream.answer(completion("{}", "length", reasoning="Hmm."))
    body = {
        "instructions": "Be brief.",
        "input": [{"role": "user", "content": [{"type": "input_text", "text": "Hi"}, image]}],
        "max_output_tokens": 9,
        "text": {"format": shape},
        "tools": [TOOL],
        "tool_choice": {"type": "function", "name": "weather"},
        "top_k": 3,
    }

    answer = Response.model_validate(http.post("/v1/responses", json=body).json())

    [sent] = upstream.requests
    assert [m["role"] for m in sent["messages"]] == ["system", "user"]
    assert sent["messages"][1]["content"][1]["image_url"]["url"] == image["image_url"]
    assert (sent["max_tokens"], sent["top_k"], sent["tool_choice"]["function"]["name"]) == (
        9,
        3,
        "weather",
    )
    assert sent["response_format"]["json_schema"] == {"name": "x", "schema": {"type": "object"}}
    assert [item.type for item in answer.output] == ["reasoning", "message"]
    assert (answer.status, answer.output_text, answer.usage.total_tokens) == (
        "incomplete",
        "{}",
        14,
    )


def test_a_stream_has_valid_events_and_ends_with_the_whole(http, client, upstream):
    deltas = [
        {"reasoning": "Hm"},
        {"content": "Let me "},
        {"content": "look."},
        {"tool_calls": [CALL]},
    ]
    packets = Packets(
        map(event, [*map(chunk, deltas), chunk(finish_reason="tool_calls"), "[DONE]"])
    )
    upstream.answer(packets, packets)

    raw = http.post("/v1/responses", json={"input": "Rain?", "tools": [TOOL], "stream": True}).text
    with client.responses.stream(model=MODEL, input="Rain?", tools=[TOOL]) as stream:
        words = [e.delta for e in stream if e.type == "response.output_text.delta"]
        whole = stream.get_final_response()

    lines = (line.removeprefix("data: ") for line in raw.splitlines() if line.startswith("data: "))
    events = [*map(TypeAdapter(ResponseStreamEvent).validate_json, lines)]
    assert [e.sequence_number for e in events] == [*range(len(events))]
    assert words == ["Let me ", "look."]
    assert [item.type for item in whole.output] == ["reasoning", "message", "function_call"]


def test_a_refusal_keeps_its_status_and_a_cut_stream_fails(respond, upstream):
    upstream.answer(error(429, "Slow down."), Packets([event(chunk({"content": "Hal"})), CUT]))

    with pytest.raises(openai.RateLimitError):
        respond("Hi", stream=True)

    assert [*respond("Hi", stream=True)][-1].type == "response.failed"


@pytest.mark.parametrize("by_id", [True, False])
def test_a_tool_loop_goes_on_with_its_signature_and_thoughts(respond, upstream, place, by_id):
    upstream.answer(completion(None, "tool_calls", tool_calls=[CALL], reasoning_content="Look."))
    first = respond("Rain in Porto?", tools=[TOOL], instructions="Be brief.")
    result = {"type": "function_call_output", "call_id": "c1", "output": "sunny"}

    if by_id:
        respond([result], tools=[TOOL], previous_response_id=first.id)
    else:
        respond(
            [{"role": "user", "content": "Rain in Porto?"}, *first.output, result], tools=[TOOL]
        )

    asked, called, answered = upstream.requests[-1]["messages"]
    assert (called["tool_calls"], called["reasoning_content"]) == ([CALL], "Look.")
    assert (asked["role"], answered["content"]) == ("user", "sunny")
    assert place.heard("ann") == ["Rain in Porto?", "Fine."]


@pytest.mark.parametrize(
    "other", [{"person": "bo"}, {"space": "elsewhere"}, {"conversation": "team"}]
)
def test_an_id_opens_nothing_for_anyone_else(respond, upstream, other):
    first = respond("my pin is 4417")

    with pytest.raises(openai.NotFoundError, match="no such response"):
        respond("again?", other, previous_response_id=first.id)

    assert len(upstream.requests) == 1


def test_what_is_erased_forgotten_or_not_stored_is_not_carried_on(respond, upstream, place):
    first = respond("my locker code is 7731")
    second = respond("forget the locker code 7731", previous_response_id=first.id)
    third = respond("what is my code?", previous_response_id=second.id)
    assert "7731" not in upstream.prompt
    unstored = respond("hello", {"person": "bo"}, store=False)

    place.call("DELETE", "minds", "ann")

    for gone, person in ((third, "ann"), (unstored, "bo")):
        with pytest.raises(openai.NotFoundError):
            respond("and?", {"person": person}, previous_response_id=gone.id)


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"tools": [{"type": "web_search"}]}, "tools[0]"),
        ({"background": True}, "background"),
        ({"conversation": "conv_1"}, "conversation"),
        ({"input": [{"type": "item_reference", "id": "x"}]}, "input[0]"),
        (
            {"input": [{"role": "user", "content": [{"type": "input_file", "file_id": "f"}]}]},
            "input[0].content[0]",
        ),
        ({"input": [{"role": "user"}]}, "input[0]"),
        ({"input": []}, "input"),
    ],
)
def test_what_cannot_be_served_is_refused_by_name(http, fields, param):
    response = http.post("/v1/responses", content=json.dumps({"input": "Hi", **fields}))

    assert (response.status_code, response.json()["error"]["param"]) == (400, param)


def test_a_whisper_is_not_carried_into_a_reply_for_all(respond, place):
    place.room("team", "ann", "bo")
    first = respond("what is my salary?", {"conversation": "team", "audience": ["ann"]})

    with pytest.raises(openai.ConflictError):
        respond("go on", {"conversation": "team"}, previous_response_id=first.id)
