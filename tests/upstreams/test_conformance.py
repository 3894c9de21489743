"""What Actio relies on in a model server, checked with the official client through a gateway."""

import json
import math
import uuid

import jsonschema
import openai
import pytest

from tests.services import wait_for

QUESTION = [{"role": "user", "content": "What is the capital of France?"}]
COUNTING = [{"role": "user", "content": "Count from 1 to 500: 1, 2, 3, 4, 5, 6, 7, 8,"}]
STORY = (
    "Sally and Anne are in the kitchen. Sally puts the marble in the basket. "
    "Sally leaves the kitchen. Anne moves the marble to the box. Sally comes back. "
    "Where will Sally look for the marble?"
)
NO_SUPPORTS = {"actio": {"supports": "none"}}
streamed_or_not = pytest.mark.parametrize("stream", [False, True], ids=["plain", "streamed"])


class Reply:
    """A reply as its caller sees it, whether or not it was streamed."""

    def __init__(self, raw):
        self.trace_id = raw.headers["X-Actio-Trace"]
        parsed = raw.parse()
        parts = list(parsed) if isinstance(parsed, openai.Stream) else [parsed]
        choices = [choice for part in parts for choice in part.choices]
        messages = [getattr(choice, "message", None) or choice.delta for choice in choices]
        self.text = "".join(message.content or "" for message in messages)
        self.finish_reason = choices[-1].finish_reason
        self.usage = parts[-1].usage
        self.logprobs = [e for c in choices if c.logprobs for e in c.logprobs.content or ()]


@pytest.fixture
def send(client, card):
    def create(messages, **options):
        options = {"model": card["id"], "temperature": 0, "max_tokens": 24} | options
        return client.chat.completions.with_raw_response.create(messages=messages, **options)

    return create


@pytest.fixture
def ask(send):
    return lambda messages, **options: Reply(send(messages, **options))


@pytest.fixture
def trace_of(http):
    def fetch(trace_id):
        wait_for(lambda: http.get(f"/v1/traces/{trace_id}").is_success)
        return http.get(f"/v1/traces/{trace_id}").json()

    return fetch


def with_usage(stream):
    return {"stream": True, "stream_options": {"include_usage": True}} if stream else {}


def steps(trace, kind):
    return [step for step in trace["steps"] if step["type"] == kind]


def padded_story(words):
    """In every common tokenizer, each word of the padding is one token."""
    return [
        {"role": "system", "content": "Ignore this:" + " the" * words},
        {"role": "user", "content": STORY},
    ]


@streamed_or_not
def test_a_plain_question_passes_unchanged(ask, trace_of, stream):
    reply = ask(QUESTION, stream=stream)

    assert "Paris" in reply.text
    assert reply.finish_reason == "stop"
    trace = trace_of(reply.trace_id)
    assert (trace["status"], trace["supports"], trace["reply"]) == ("ok", [], reply.text)
    assert steps(trace, "generate")[0]["request"]["messages"] == QUESTION


@streamed_or_not
def test_usage_is_counted_and_the_limit_holds(ask, trace_of, stream):
    reply = ask(COUNTING, max_tokens=3, **with_usage(stream))

    assert (reply.finish_reason, reply.usage.completion_tokens) == ("length", 3)
    assert reply.usage.total_tokens == reply.usage.prompt_tokens + 3
    usage = trace_of(reply.trace_id)["usage"]
    assert (usage["prompt_tokens"], usage["estimated"]) == (reply.usage.prompt_tokens, False)


@streamed_or_not
def test_a_stop_string_ends_the_reply_before_it(ask, stream):
    whole = ask(QUESTION).text
    reply = ask(QUESTION, stop=["aris"], stream=stream)
    assert (reply.text, reply.finish_reason) == (whole.partition("aris")[0], "stop")


@streamed_or_not
def test_json_follows_its_schema_with_characters_intact(ask, stream):
    schema = {
        "type": "object",
        "properties": {"city": {"type": "string", "enum": ["巴黎", "里昂"]}},
        "required": ["city"],
        "additionalProperties": False,
    }
    wanted = {"type": "json_schema", "json_schema": {"name": "city", "schema": schema}}
    reply = ask(QUESTION, response_format=wanted, max_tokens=48, stream=stream)
    jsonschema.validate(json.loads(reply.text), schema)


@streamed_or_not
def test_one_token_comes_with_its_alternatives(ask, stream):
    reply = ask(QUESTION, max_tokens=1, logprobs=True, top_logprobs=5, stream=stream)

    (entry,) = reply.logprobs
    assert entry.token == entry.top_logprobs[0].token == reply.text
    assert len(entry.top_logprobs) == 5
    assert 0 < sum(math.exp(top.logprob) for top in entry.top_logprobs) < 1.001


def test_speakers_names_reach_the_model(ask, trace_of):
    lines = {"Priyanka": "I have a cat.", "Bartholomew": "I have a dog. Who has a cat?"}
    named = [{"role": "user", "name": name, "content": line} for name, line in lines.items()]
    transcript = [{"role": "user", "content": "\n".join(map(": ".join, lines.items()))}]

    reply = ask(named, max_tokens=1, extra_body=NO_SUPPORTS)

    assert steps(trace_of(reply.trace_id), "generate")[0]["request"]["messages"] == transcript
    typed = ask(transcript, max_tokens=1, extra_body=NO_SUPPORTS)
    assert reply.usage.prompt_tokens == typed.usage.prompt_tokens


def test_parts_and_the_developer_role_are_accepted(ask):
    parts = [{"type": "text", "text": QUESTION[0]["content"]}]
    messages = [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": parts}]
    assert "Paris" in ask(messages).text


@streamed_or_not
def test_a_false_belief_story_is_answered_with_a_note_and_a_whole_trace(ask, trace_of, stream):
    reply = ask([{"role": "user", "content": STORY}], stream=stream)

    trace = trace_of(reply.trace_id)
    assert reply.text.strip()
    assert (trace["status"], trace["reply"]) == ("ok", reply.text)
    assert {"read", "gate", "gather", "compose", "generate", "check"} <= {
        step["type"] for step in trace["steps"]
    }
    assert "starling" in trace["supports"]
    added = steps(trace, "compose")[0]["added"]
    assert "basket" in added
    sent = steps(trace, "generate")[0]["request"]["messages"]
    assert sent == [{"role": "user", "content": f"{STORY}\n\n{added}"}]
    assert not trace["usage"]["estimated"]
    # The gateway asks for a stream's usage for its trace; this caller did not.
    assert (reply.usage is None) == stream


def test_a_space_is_served_with_its_own_cache_salt(ask, trace_of):
    placement = {"space": uuid.uuid4().hex, "conversation": "hall", "person": "ann"}
    reply = ask(QUESTION, extra_body={"actio": placement})

    assert "Paris" in reply.text
    assert steps(trace_of(reply.trace_id), "generate")[0]["request"]["cache_salt"]


@streamed_or_not
def test_an_overlong_prompt_is_the_servers_own_400(ask, context_length, stream):
    with pytest.raises(openai.BadRequestError, match="context"):
        ask(padded_story(context_length + 100), stream=stream)


@streamed_or_not
def test_a_prompt_that_fits_only_without_notes_is_answered(ask, trace_of, context_length, stream):
    unpadded = ask(padded_story(0), max_tokens=1, extra_body=NO_SUPPORTS).usage.prompt_tokens
    messages = padded_story(context_length - unpadded - 8)

    reply = ask(messages, max_tokens=4, **with_usage(stream))

    trace = trace_of(reply.trace_id)
    first, *_, last = steps(trace, "generate")
    assert first["error"]
    assert last["request"]["messages"] == messages
    assert (trace["status"], reply.usage.prompt_tokens) == ("ok", context_length - 8)
    assert reply.finish_reason in ("stop", "length")


def test_hanging_up_on_a_stream_cancels_it_and_the_next_request_works(send, ask, trace_of):
    raw = send(COUNTING, max_tokens=800, stream=True, extra_body={"ignore_eos": True})
    with raw.parse() as chunks:
        next(chunk for chunk in chunks if chunk.choices[0].delta.content)

    assert trace_of(raw.headers["X-Actio-Trace"])["status"] == "cancelled"
    assert "Paris" in ask(QUESTION).text


def test_hanging_up_on_a_plain_request_cancels_it_and_the_next_request_works(send, ask, http):
    mark = uuid.uuid4().hex[:8]
    messages = [{"role": "user", "content": f"{mark} {COUNTING[0]['content']}"}]
    with pytest.raises(openai.APITimeoutError):
        send(messages, max_tokens=800, timeout=0.5, extra_body={"ignore_eos": True})

    def statuses():
        traces = http.get("/v1/traces").json()["traces"]
        return [trace["status"] for trace in traces if mark in trace["preview"]]

    assert wait_for(statuses) == ["cancelled"]
    assert "Paris" in ask(QUESTION).text
