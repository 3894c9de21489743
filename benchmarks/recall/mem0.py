"""Actio beside Mem0's open-source library, on LoCoMo, with the same embedder.

    pip install mem0ai
    python -m benchmarks.recall.mem0 --data FOLDER [--half even]

Each message is stored by a call of its own, and is searchable when the clock stops. The model is
scripted and answers at once, so a call's cost is the characters sent. Mem0 has its default local
store and no telemetry. Its best lines fill the room that Actio took, each with speaker and date.
"""

import argparse
import asyncio
import os
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import time_machine

from actio.memory.declarations import ConversationUpdate, NewEvent
from actio.memory.posting import post_events, update_conversation
from actio.models.embedder import unit
from actio.models.encoder import ENGLISH, load_encoder
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.settings import Settings
from benchmarks.proxy.instant import EXTRACTING, INSTANT
from benchmarks.proxy.servers import instant
from benchmarks.recall.__main__ import HALVES
from benchmarks.recall.cases import Event, Question, Space
from benchmarks.recall.finding import Prompt
from benchmarks.recall.public_sets import locomo
from benchmarks.recall.scores import share_of_lines

_MOST_LINES = 100
_ROW = "| {} | {} | {} | {:.3f} |"
_HEADING = """\
| | Storing: ms, model calls, characters sent | Searching: the same | Evidence |
|---|---|---|---|"""


@dataclass
class Costs:
    upstream: str
    milliseconds: list[float] = field(default_factory=list)
    calls: int = 0
    characters: int = 0

    @asynccontextmanager
    async def counting(self) -> AsyncIterator[None]:
        async with httpx.AsyncClient(base_url=self.upstream, verify=False) as client:
            before, started = (await client.get("/asked")).json(), time.perf_counter()
            yield
            self.milliseconds.append((time.perf_counter() - started) * 1000)
            after = (await client.get("/asked")).json()
        self.calls += after["calls"] - before["calls"]
        self.characters += after["characters"] - before["characters"]

    def __str__(self) -> str:
        n = len(self.milliseconds)
        each = f"{median(self.milliseconds):.1f}, {self.calls / n:g}, {self.characters / n:,.0f}"
        return f"{each} (n={n:,})"


class WithActio:
    def __init__(self, upstream: str, folder: Path) -> None:
        model = {"upstream": f"{upstream}/v1", "model": INSTANT, "model_reader": False}
        self.runtime = Runtime(Settings.model_validate({**model, "data": folder}))
        self.rooms: dict[str, int] = {}

    async def declare(self, space: Space) -> None:
        for name, conversation in space.conversations.items():
            update = ConversationUpdate.model_validate(asdict(conversation))
            declaring = partial(update_conversation, name=name, update=update)
            await self.runtime.spaces.change(space.name, declaring)

    async def store(self, space: Space, event: Event) -> None:
        new = [NewEvent.model_validate(event.body())]
        post = partial(post_events, conversation=event.conversation, events=new)
        await self.runtime.spaces.post(space.name, post, [event.text])

    async def search(self, space: Space, question: Question) -> str:
        place = {"space": space.name, "conversation": question.conversation}
        options = {**place, "person": question.asker, "supports": ["starling"]}
        body = {"messages": [{"role": "user", "content": question.text}], "actio": options}
        with time_machine.travel(question.time):
            plan = await self.runtime.plan(Turn.for_completion(body))
        note: str = plan.request["messages"][-1]["content"].removeprefix(question.text).strip()
        self.rooms[question.id] = len(note)
        return note


class WithMem0:
    def __init__(self, upstream: str, folder: Path, rooms: dict[str, int], infer: bool) -> None:
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder))
        from mem0 import Memory

        self._encoder = load_encoder(ENGLISH, "SentenceTransformer")
        self._rooms, self._infer = rooms, infer
        server = {"model": EXTRACTING, "api_key": "unused", "openai_base_url": f"{upstream}/v1"}
        store = {"path": str(folder / "vectors"), "embedding_model_dims": 384, "on_disk": True}
        self._memory = Memory.from_config(
            {
                "llm": {"provider": "openai", "config": server},
                "embedder": {"provider": "openai", "config": server},
                "vector_store": {"provider": "qdrant", "config": store},
                "history_db_path": str(folder / "history.db"),
            }
        )
        self._memory.embedding_model = self

    def embed(self, text: str, *_: Any) -> list[float]:
        return self.embed_batch([text])[0]

    def embed_batch(self, texts: list[str], *_: Any) -> list[list[float]]:
        return list(unit(self._encoder.encode(texts)).tolist())

    async def store(self, space: Space, event: Event) -> None:
        message = {"role": "user", "content": space.show(event)}
        self._memory.add([message], user_id=space.name, infer=self._infer)

    async def search(self, space: Space, question: Question) -> str:
        among = {"user_id": space.name}
        found = self._memory.search(question.text, filters=among, top_k=_MOST_LINES, threshold=0)
        room, lines = self._rooms[question.id], []
        for line in (result["memory"] for result in found["results"]):
            if len(line) <= room:
                lines.append(line)
                room -= len(line) + 1
        return "\n".join(lines)


async def measure(
    memory: WithActio | WithMem0, spaces: Sequence[Space], upstream: str
) -> tuple[Costs, Costs, float]:
    storing, searching, shares = Costs(upstream), Costs(upstream), []
    for space in spaces:
        for event in space.events:
            async with storing.counting():
                await memory.store(space, event)
        for question in space.questions:
            async with searching.counting():
                found = await memory.search(space, question)
            shares.append(share_of_lines(question, Prompt(found)))
    return storing, searching, mean(shares)


async def main(spaces: list[Space], upstream: str, folder: Path) -> None:
    print(_HEADING)
    actio = WithActio(upstream, folder / "actio")
    await actio.runtime.start()
    for space in spaces:
        await actio.declare(space)
    print(_ROW.format("Actio", *await measure(actio, spaces, upstream)), flush=True)
    await actio.runtime.close()
    verbatim = WithMem0(upstream, folder / "verbatim", actio.rooms, infer=False)
    print(_ROW.format("Mem0, verbatim", *await measure(verbatim, spaces, upstream)), flush=True)
    # What a scripted model extracts says nothing of evidence, and one chat shows the cost.
    extracting = WithMem0(upstream, folder / "extracting", actio.rooms, infer=True)
    storing, searching, _ = await measure(extracting, spaces[:1], upstream)
    print(f"| Mem0, extracting | {storing} | {searching} | |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="Holds locomo/locomo.json.")
    parser.add_argument("--half", choices=["odd", "even"])
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, instant() as server:
        chats = [*locomo(arguments.data)][HALVES[arguments.half]]
        asyncio.run(main(chats, server.url, Path(scratch)))
