"""Against mocks written from each server's documentation."""

import pytest
from aiohttp import web

from actio.models.mending import own_call
from actio.models.upstream import Upstream
from tests.gateway.chats import assistant, complete, say, steps_of, trace_of, user
from tests.scripted import MODEL, Packets, chunk, completion, error, event

SHAPE = {"type": "json_schema", "json_schema": {"name": "x", "schema": {"type": "object"}}}
BODY = {
    "model": MODEL,
    "messages": [user("Hi")],
    "max_tokens": 9,
    "temperature": 0,
    "response_format": SHAPE,
}


def qwen(body):
    return "{}" if body["chat_template_kwargs"] == {"enable_thinking": False} else completion(None)


def ollama(body):
    return "{}" if body["reasoning_effort"] == "none" else completion("")


def openai_reasoning(body):
    refusals = {
        "chat_template_kwargs": "Unknown parameter: 'chat_template_kwargs'.",
        "max_tokens": "'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
        "temperature": "'temperature' does not support 0 with this model.",
        "reasoning_effort": "'reasoning_effort' does not support 'none' with this model.",
    }
    return next((error(400, text) for name, text in refusals.items() if name in body), "{}")


def anthropic(body):
    is_strict = body["response_format"]["json_schema"].get("strict")
    return "{}" if is_strict else error(400, "response_format.json_schema.strict: Field required")


def deepseek(body):
    is_plain = body["response_format"] == {"type": "json_object"} and "JSON" in str(
        body["messages"]
    )
    return "{}" if is_plain else error(400, "This response_format type is unavailable now")


@pytest.fixture
async def model(upstream):
    client = Upstream(upstream.url, "a-long-secret-key")
    yield client
    await client.close()


@pytest.mark.parametrize("server", [qwen, ollama, openai_reasoning, anthropic, deepseek])
async def test_an_own_call_is_answered_and_the_next_needs_one_try(model, upstream, server):
    upstream.default = server

    answer = await own_call(model, BODY)
    upstream.requests.clear()
    await own_call(model, BODY)

    assert (answer["choices"][0]["message"]["content"], len(upstream.requests)) == ("{}", 1)


async def test_thinking_that_is_asked_for_stays_on(model, upstream):
    await own_call(model, asked := {**BODY, "reasoning_effort": "high"})

    assert upstream.requests == [asked]


async def test_models_are_listed_with_anthropics_headers(model, upstream):
    upstream.listing = lambda headers: None if "x-api-key" in headers else web.Response(status=401)

    assert await model.model_names() == [MODEL]


def test_two_user_turns_cost_nobody_their_system_message(http, upstream):
    def mistral(body):
        roles = [m["role"] for m in body["messages"] if m["role"] != "system"]
        return "Fine." if len(roles) == 1 else error(400, "conversation roles must alternate")

    upstream.default = mistral
    complete(http, {"role": "system", "content": "Be kind."}, user("a"), user("b"), model="mistral")

    assert [m["role"] for m in upstream.requests[-1]["messages"]] == ["system", "user"]


def test_a_calls_signature_and_thoughts_go_back_with_its_result(place, upstream, http):
    call = {
        "id": "c",
        "type": "function",
        "function": {"name": "f", "arguments": "{}"},
        "extra_content": {"s": 1},
    }
    deltas = [{"reasoning_content": "Look."}, {"tool_calls": [{**call, "index": 0}]}]
    upstream.answer(Packets(map(event, [*map(chunk, deltas), chunk(finish_reason="tool_calls")])))
    route = f"/v1/spaces/{place.name}/conversations/c/chat"
    http.post(route, json={"person": "ann", "text": "Rain?", "stream": True})

    place.chat("c", "ann", None, tool_results=[{"tool_call_id": "c", "content": "no"}])

    called = upstream.requests[-1]["messages"][-2]
    assert (called["tool_calls"], called["reasoning_content"]) == ([call], "Look.")


def test_after_a_silent_cut_less_is_sent_and_what_was_dropped_is_recalled(place, upstream, http):
    filler = [
        m
        for n in range(60)
        for m in (user(f"line {n}: " + "so it goes on " * 20), assistant("Ok."))
    ]
    history = [
        user("my mule is called Tansy"),
        assistant("Ok."),
        *filler,
        user("what is my mule called?"),
    ]
    upstream.default = {**completion(), "usage": {"prompt_tokens": 2048, "completion_tokens": 1}}

    def ask():
        return complete(
            http, *history, model="ollama", actio={"space": place.name, "person": "ann"}
        )

    assert steps_of(trace_of(http, ask()), "generate")[0]["cut"]
    ask()
    assert "Tansy" in upstream.requests[-1]["messages"][-1]["content"]

    place.post("c", *(say("ann", "so it goes on " * 20) for _ in range(40)))
    place.chat("c", "ann", "ping", model="ollama", supports="none")
    assert len(upstream.prompt) < 4 * 1000
