"""The engine's routes, over a real socket and with a real model."""

import json
import math
import uuid

import httpx
import jsonschema
import openai
import pytest

from tests.engine.serving import SMALL_MODEL
from tests.services import wait_for

QUESTION = [{"role": "user", "content": "What is the capital of France?"}]
ANSWER = "The capital of France is Paris."
ENDLESS = {"messages": QUESTION, "max_tokens": 1900, "ignore_eos": True}
CITY = {
    "type": "object",
    "properties": {"city": {"$ref": "#/$defs/city"}},
    "required": ["city"],
    "additionalProperties": False,
    "$defs": {"city": {"enum": ["Paris", "Lyon"]}},
}
TOOLS = [
    {"type": "function", "function": {"name": "weather", "parameters": CITY}},
    {"type": "function", "function": {"name": "clock"}},
]


def ask(client, messages=QUESTION, **options):
    options = {"temperature": 0, "max_tokens": 24} | options
    return client.chat.completions.create(model=SMALL_MODEL, messages=messages, **options)


def text_of(completion):
    return completion.choices[0].message.content


def streamed_text(chunks, index=0):
    return "".join(c.delta.content or "" for k in chunks for c in k.choices if c.index == index)


def schema_format(schema):
    return {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}


def active(engine_url):
    return httpx.get(f"{engine_url}/health", verify=False).json()["active"]


def test_lists_its_model_and_its_length(client):
    (card,) = client.models.list()
    assert (card.id, card.max_model_len) == (SMALL_MODEL, 2048)


def test_answers_with_token_ids_and_usage(client, model):
    reply = ask(client, max_tokens=None, extra_body={"return_token_ids": True})

    assert (text_of(reply), reply.choices[0].finish_reason) == (ANSWER, "stop")
    prompt = model.tokenizer.apply_chat_template(QUESTION, add_generation_prompt=True)["input_ids"]
    assert reply.prompt_token_ids == prompt
    assert model.tokenizer.decode(reply.choices[0].token_ids) == ANSWER + "<|im_end|>"
    assert (reply.usage.prompt_tokens, reply.usage.completion_tokens) == (len(prompt), 8)


@pytest.mark.parametrize("include_usage", [True, False])
def test_streams_the_same_text_and_usage_only_if_asked(client, include_usage):
    chunks = list(ask(client, stream=True, stream_options={"include_usage": include_usage}))

    assert chunks[0].choices[0].delta.role == "assistant"
    assert streamed_text(chunks) == ANSWER
    assert [k.usage.completion_tokens for k in chunks if k.usage] == [8] * include_usage


def test_max_completion_tokens_wins_over_max_tokens(client):
    reply = ask(client, max_completion_tokens=2)
    assert (text_of(reply), reply.choices[0].finish_reason) == ("The capital", "length")


def test_a_stop_string_across_tokens_is_never_streamed(client):
    chunks = list(ask(client, stream=True, stop="tal of Fr"))
    assert (streamed_text(chunks), chunks[-1].choices[0].finish_reason) == ("The capi", "stop")


def test_characters_of_several_tokens_arrive_whole(client):
    text = "猫🦉é\u2028"
    chunks = list(ask(client, stream=True, response_format=schema_format({"const": text})))
    assert json.loads(streamed_text(chunks)) == text


def test_a_seed_repeats_its_choices_and_the_choices_differ(client):
    options = {"temperature": 1.5, "seed": 7, "n": 3, "max_tokens": 6}
    texts = [choice.message.content for choice in ask(client, **options).choices]
    chunks = list(ask(client, stream=True, **options))

    assert [streamed_text(chunks, index) for index in range(3)] == texts
    assert len(set(texts)) == 3


def test_logprobs_spell_the_reply_and_ignore_the_bias(client, model):
    (lyon,) = model.tokenizer.encode("L")
    reply = ask(client, max_tokens=3, logprobs=True, top_logprobs=5, logit_bias={lyon: 100})

    entries = reply.choices[0].logprobs.content
    assert bytes(b for entry in entries for b in entry.bytes).decode() == text_of(reply) == "LLL"
    assert entries[0].top_logprobs[0].token == "The"
    assert entries[0].logprob < entries[0].top_logprobs[-1].logprob
    assert 0.5 < sum(math.exp(top.logprob) for top in entries[0].top_logprobs) <= 1


@pytest.mark.parametrize(
    ("response_format", "schema"),
    [(schema_format(CITY), CITY), ({"type": "json_object"}, {"type": "object"})],
)
def test_json_follows_its_schema(client, response_format, schema):
    reply = ask(client, response_format=response_format)
    jsonschema.validate(json.loads(text_of(reply)), schema)
    assert reply.choices[0].finish_reason == "stop"


def test_a_named_tool_is_called_with_valid_arguments(client):
    choice = ask(client, tools=TOOLS, tool_choice=TOOLS[0]).choices[0]

    (call,) = choice.message.tool_calls
    assert (call.function.name, choice.finish_reason) == ("weather", "tool_calls")
    jsonschema.validate(json.loads(call.function.arguments), CITY)


def test_a_required_tool_call_is_streamed(client):
    *_, last = ask(client, tools=TOOLS[1:], tool_choice="required", stream=True)

    (call,) = last.choices[0].delta.tool_calls
    assert (call.index, call.function.name, call.function.arguments) == (0, "clock", "{}")


def test_reads_parts_the_developer_role_and_tool_results(client, model):
    call = {"id": "1", "type": "function", "function": {"name": "clock", "arguments": "{}"}}
    messages = [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": t} for t in ("Time", "please")]},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "noon"},
    ]
    reply = ask(client, messages, max_tokens=1, extra_body={"return_token_ids": True})

    prompt = model.tokenizer.decode(reply.prompt_token_ids)
    assert prompt.startswith("<|im_start|>system\nBe brief.<|im_end|>")
    assert "Time\nplease" in prompt
    assert "noon" in prompt
    assert "None" not in prompt


def test_a_prefix_is_reused_only_under_its_own_salt(client):
    def cached(salt):
        reply = ask(client, max_tokens=1, n=2, extra_body={"cache_salt": salt})
        return reply.usage.prompt_tokens_details.cached_tokens

    ours, theirs = uuid.uuid4().hex, uuid.uuid4().hex
    assert [cached(ours), cached(ours), cached(theirs)] == [0, 32, 0]


def test_a_short_request_overtakes_a_stream_which_ends_at_hang_up(client, engine_url):
    with ask(client, stream=True, extra_body=ENDLESS):
        assert text_of(ask(client)) == ANSWER
        wait_for(lambda: active(engine_url) == 1, 10)
    wait_for(lambda: active(engine_url) == 0, 10)


def test_hanging_up_cancels_a_plain_request(client, engine_url):
    with pytest.raises(openai.APITimeoutError):
        ask(client, timeout=0.5, extra_body=ENDLESS | {"n": 2})
    wait_for(lambda: active(engine_url) == 0, 10)


def test_an_unknown_model_is_a_404(client):
    with pytest.raises(openai.NotFoundError, match="`other` does not exist"):
        client.chat.completions.create(model="other", messages=QUESTION)


@pytest.mark.parametrize(("words", "max_tokens"), [(3000, None), (10, 2048)])
def test_an_overlong_request_is_a_400_in_vllms_words(client, words, max_tokens):
    with pytest.raises(openai.BadRequestError, match="maximum context length is 2048 tokens"):
        ask(client, [{"role": "user", "content": "word " * words}], max_tokens=max_tokens)


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"messages": []}, "messages"),
        ({"messages": ["hi"]}, "messages[0]"),
        ({"messages": [{"role": "king", "content": "hi"}]}, "messages[0].role"),
        ({"messages": [{"role": "user", "content": 5}]}, "messages[0].content"),
        (
            {"messages": [{"role": "user", "content": [{"type": "image_url"}]}]},
            "messages[0].content",
        ),
        ({"temperature": -1}, "temperature"),
        ({"temperature": math.nan}, "temperature"),
        ({"max_tokens": 0}, "max_tokens"),
        ({"stop": [1]}, "stop[0]"),
        ({"top_logprobs": 3}, "top_logprobs"),
        ({"logit_bias": {"99999999": 1}}, "logit_bias"),
        ({"response_format": {"type": "json_schema"}}, "response_format"),
        ({"response_format": schema_format({"type": "colour"})}, "response_format"),
        ({"response_format": schema_format({"enum": []})}, "response_format"),
        ({"response_format": schema_format({"$ref": "#/$defs/absent"})}, "response_format"),
        ({"tool_choice": "required"}, "tool_choice"),
        ({"tool_choice": "sometimes"}, "tool_choice"),
        ({"tool_choice": {"type": "function"}}, "tool_choice.function"),
        ({"chat_template_kwargs": {"chat_template": "{{ 1 }}"}}, "chat_template_kwargs"),
        ({"chat_template_kwargs": {"return_assistant_tokens_mask": True}}, "chat_template_kwargs"),
        ({"prompt_logprobs": 1}, "prompt_logprobs"),
    ],
)
def test_a_bad_field_is_a_400_that_names_it(engine_url, fields, param):
    body = json.dumps({"messages": QUESTION, "max_tokens": 1, "stream": True} | fields)
    response = httpx.post(f"{engine_url}/v1/chat/completions", content=body, verify=False)

    assert (response.status_code, response.json()["error"]["param"]) == (400, param)
    assert "\n" not in response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("chat/completions", b"{", 400),
        ("chat/completions", b"[]", 400),
        ("chat/completions", b"\xff", 400),
        ("chat/completions", b"[" * 100_000, 400),
        ("chat/completions", rb'{"messages": [{"role": "user", "content": "\ud800"}]}', 400),
        ("embeddings", b"{}", 404),
    ],
    ids=["cut", "list", "bytes", "deep", "surrogate", "route"],
)
def test_other_errors_have_openais_shape(engine_url, route, body, status):
    response = httpx.post(f"{engine_url}/v1/{route}", content=body, verify=False)
    assert response.status_code == status
    assert response.json()["error"]["type"] == "invalid_request_error"
