"""Endless requests, no two alike, so that no cache can answer one. The texts are model-written."""

import asyncio
import random
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import httpx

from actio.memory.declarations import NewEvent
from actio.runtime.runtime import Runtime
from actio.settings import Settings
from benchmarks.chatter import fill, small_talk
from benchmarks.proxy.instant import INSTANT
from benchmarks.proxy.servers import Server

COMPLETIONS = "/v1/chat/completions"
ALL_SUPPORTS = ["prism", "starling", "sage", "norms"]
SPACE = "team"

_CONVERSATIONS = 20
_NAMES = ["Ann", "Bo", "Carla", "Dev", "Elif", "Femi", "Greta", "Hugo", "Ines", "Jun"]
_THINGS = ["keys", "passport", "ledger", "camera", "charger", "badge", "notebook", "ticket"]
_PLACES = ["drawer", "basket", "locker", "cupboard", "backpack", "safe", "crate", "suitcase"]
_TASKS = [
    "Write a Python function that returns the first {n} prime numbers.",
    "Convert {n} kilometres to miles, and show the formula.",
    "What does error code {n} mean in a PostgreSQL log, and which index might help?",
    "List five facts about the orbit of a satellite at an altitude of {n} km.",
]
_TROUBLES = [
    "{a} is upset, because I forgot to say so. How should I apologise without making it worse?",
    "I promised {a} to look after it, and feel guilty. How do I tell my colleague the truth?",
    "{a} blames {b} in front of the whole team. How can I calm them down and stay fair to both?",
]
_LESSONS = [
    "When someone asks how to apologise, name the harm first and leave out excuses.",
    "When two colleagues quarrel, suggest hearing each of them in private before judging.",
    "When someone feels guilty about a broken promise, advise owning up and offering a remedy.",
]

_numbers = count(1000)
_random = random.Random(0)


class Call(NamedTuple):
    path: str
    body: dict[str, Any]


Workload = Callable[[], Call]


def plain() -> Call:
    return _completion(_random.choice(_TASKS).format(n=next(_numbers)))


def social() -> Call:
    """A story to read, and a question of conduct. All four supports run."""
    return _completion(trouble(), actio={"supports": ALL_SUPPORTS})


def in_space() -> Call:
    """As `social`, in the chat API: two durable writes and a search of memory as well."""
    path = f"/v1/spaces/{SPACE}/conversations/c{_random.randrange(_CONVERSATIONS)}/chat"
    body = {"person": _random.choice(_NAMES), "text": trouble(), "supports": ALL_SUPPORTS}
    return Call(path, {"model": INSTANT, **body})


def asking_in_space() -> Call:
    """A question about the team's talk. The gate chooses the supports."""
    path, body = in_space()
    text = f"What did {_random.choice(_NAMES)} mean by: {small_talk(_random)}"
    return Call(path, {"model": INSTANT, "person": body["person"], "text": text})


def recalling() -> Call:
    """What that question would be told, with nothing stored and no model called."""
    _, body = asking_in_space()
    asked = {"person": body["person"], "text": body["text"], "conversation": "c0"}
    return Call(f"/v1/spaces/{SPACE}/recall", asked)


def streamed(workload: Workload, chunks: int, model: str = INSTANT) -> Call:
    path, body = workload()
    return Call(path, {**body, "model": model, "stream": True, "max_tokens": chunks})


def after_history(turns: int) -> Call:
    """A plain request at the end of a long chat."""
    path, body = plain()
    roles = ("user", "assistant") * turns
    history = [{"role": role, "content": plain().body["messages"][0]["content"]} for role in roles]
    return Call(path, {**body, "messages": [*history, *body["messages"]]})


def trouble() -> str:
    (a, b), (first, second) = _random.sample(_NAMES, 2), _random.sample(_PLACES, 2)
    thing = _random.choice(_THINGS)
    story = (
        f"{a} put the {thing} in the {first} and left room {next(_numbers)}. "
        f"{b} moved the {thing} to the {second}. "
    )
    return story + _random.choice(_TROUBLES).format(a=a, b=b)


def fill_space(upstream_url: str, store: dict[str, str], events: int) -> None:
    """Everyone is in every conversation, so each reply may draw on all of it."""
    members = {f"c{number}": _NAMES for number in range(_CONVERSATIONS)}
    logs = {
        room: [
            NewEvent(type="say", person=_random.choice(_NAMES), text=small_talk(_random))
            for _ in range(events // _CONVERSATIONS)
        ]
        for room in members
    }

    async def store_them() -> None:
        runtime = Runtime(Settings.model_validate({"upstream": upstream_url, **store}))
        await fill(runtime, SPACE, members, logs)
        await runtime.close()

    asyncio.run(store_them())


def teach(actio: Server) -> None:
    """With no lessons, SAGE would have nothing to do."""
    for text in _LESSONS:
        lesson = {"text": text, "status": "active"}
        httpx.post(f"{actio.url}/v1/lessons", json=lesson, headers=actio.headers).raise_for_status()


def _completion(text: str, **fields: Any) -> Call:
    messages = [{"role": "user", "content": text}]
    return Call(COMPLETIONS, {"model": INSTANT, "messages": messages, **fields})
