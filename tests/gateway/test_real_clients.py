"""Each client, unchanged, calls a tool and has a fact recalled in a later chat."""

import json

import openai
import pytest

from tests.gateway.chats import complete, say, user
from tests.scripted import MODEL, Packets, chunk, completion, event

SETTINGS = {"space": "home", "person": "me"}
FUNCTION = {"name": "weather", "arguments": json.dumps({"city": "Porto"})}
CALL = {"id": "c1", "type": "function", "function": FUNCTION}


def weather(city: str) -> str:
    """The weather in a city."""
    return f"sunny in {city}"


def call(body):
    if body.get("stream"):
        return Packets(
            map(event, [chunk({"tool_calls": [{**CALL, "index": 0}]}, "tool_calls"), "[DONE]"])
        )
    return completion(None, "tool_calls", tool_calls=[CALL])


async def with_openai(url, text):
    async with openai.AsyncOpenAI(base_url=url, api_key="unused") as client:
        messages, tools = [user(text)], [{"type": "function", "function": {"name": "weather"}}]
        while True:
            answer = await client.chat.completions.create(
                model=MODEL, messages=messages, tools=tools
            )
            if not (reply := answer.choices[0].message).tool_calls:
                return reply.content
            result = weather(**json.loads(reply.tool_calls[0].function.arguments))
            messages += [reply, {"role": "tool", "tool_call_id": "c1", "content": result}]


async def with_agents(url, text):
    import agents

    agents.set_tracing_disabled(True)
    async with openai.AsyncOpenAI(base_url=url, api_key="unused") as client:
        model = agents.OpenAIResponsesModel(MODEL, client)
        agent = agents.Agent(
            "helper", instructions="Be brief.", model=model, tools=[agents.function_tool(weather)]
        )
        run = agents.Runner.run_streamed(agent, text)
        async for _ in run.stream_events():
            pass
        return run.final_output


def with_langchain(responses):
    async def talk(url, text):
        from langchain_core.tools import tool
        from langchain_openai import ChatOpenAI

        chat = ChatOpenAI(base_url=url, api_key="unused", model=MODEL, use_responses_api=responses)
        bound, messages = chat.bind_tools([weather]), [("user", text)]
        while (reply := bound.invoke(messages)).tool_calls:
            messages += [reply, tool(weather).invoke(reply.tool_calls[0])]
        return reply.text

    return talk


@pytest.mark.parametrize(
    ("talk", "pet", "name"),
    [
        (with_openai, "dog", "Biscuit"),
        (with_agents, "parrot", "Admiral"),
        (with_langchain(False), "horse", "Pepper"),
        (with_langchain(True), "cat", "Miso"),
    ],
    ids=["openai", "agents", "langchain", "langchain responses"],
)
async def test_a_personal_assistant_needs_only_a_base_url(own, upstream, talk, pet, name):
    url = f"{own.base_url}/v1"
    upstream.answer(call, "Take a hat.")

    assert await talk(url, f"My {pet} is called {name}. Weather in Porto?") == "Take a hat."
    assert upstream.requests[-1]["messages"][-1]["content"] == "sunny in Porto"
    await talk(url, f"what is my {pet} called?")

    assert upstream.prompt.count(name) == 1


async def tools_of(url, **headers):
    import httpx2
    from mcp import Client
    from mcp.client.streamable_http import streamable_http_client

    return Client(
        streamable_http_client(f"{url}/mcp", http_client=httpx2.AsyncClient(headers=headers))
    )


async def text_of(client, tool, **arguments):
    return (await client.call_tool(tool, arguments)).content[0].text


async def test_mcp_shares_a_persons_memory_with_their_chats(own, upstream):
    async with await tools_of(own.base_url) as client:
        await text_of(client, "remember", text="my bike lock is 5562")
    complete(own, user("what is my bike lock?"), headers={"X-Actio-Conversation": "later"})
    assert "5562" in upstream.prompt

    async with await tools_of(own.base_url) as client:
        assert "5562" in await text_of(client, "recall", query="bike lock")
        assert "Nothing" in await text_of(client, "forget", what="my wifi password hunter2x9")
        assert await text_of(client, "forget", what="the bike lock") == "Forgotten."
        assert "5562" not in await text_of(client, "recall", query="bike lock")
        assert (await client.call_tool("remember", {"text": " "})).is_error


async def test_no_argument_chooses_whose_memory_is_read(gateway, place):
    place.room("team", "ann", "bo", "cy")
    place.post("team", say("ann", "the vault code is 4417", to=["bo"]))

    def as_person(person):
        return tools_of(gateway, **{"X-Actio-Space": place.name, "X-Actio-Person": person})

    async with await as_person("cy") as client:
        tools = {t.name: [*t.input_schema["properties"]] for t in (await client.list_tools()).tools}
        assert "4417" not in await text_of(client, "recall", query="vault code", person="ann")
    async with await as_person("bo") as client:
        assert "ann, bo heard this" in await text_of(client, "who_knows", topic="the vault code")

    assert tools == {
        "remember": ["text"],
        "recall": ["query"],
        "who_knows": ["topic"],
        "forget": ["what"],
    }


def test_mcp_needs_a_person_and_a_key_to_the_space(keyed, app_key):
    nobody = keyed.post("/mcp", json={}, headers={"X-Actio-Space": "u"})
    closed = keyed.post(
        "/mcp", json={}, headers={**app_key, "X-Actio-Space": "x", "X-Actio-Person": "a"}
    )

    assert (nobody.status_code, closed.status_code) == (400, 403)
    assert "X-Actio-Person" in nobody.text


def test_a_request_with_no_speaker_is_flagged_with_the_remedy(http, space):
    response = complete(http, user("hi"), actio={"space": space})

    assert "--person" in response.headers["x-actio-warning"]
    assert "x-actio-warning" not in complete(http, user("hi")).headers
