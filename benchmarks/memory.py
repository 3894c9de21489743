"""Leaks, recall and speed of memory, with facts planted in a simulated team's chatter.

    python -m benchmarks.memory [--events 10000] [--facts 200] [--seed 0] [--redis URL]

It looks at prompts, so it needs no model. Each fact is asked about twice where it may be told, once
in its own words and once in others, and once where it may not. All text is model-written.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from actio.memory.declarations import NewEvent
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.text import estimate_tokens
from benchmarks.chatter import PROJECTS, fill, small_talk
from benchmarks.proxy.instant import INSTANT
from benchmarks.proxy.servers import instant

PEOPLE = [f"member{n}" for n in range(30)]
# A statement, a question in its words, and a question in other words.
FACTS = [
    ("The {p} door code is {v}.", "What is the {p} door code?", "How do I get into the {p} room?"),
    ("The budget for {p} is {v} euros.", "What is the budget for {p}?", "How much can {p} spend?"),
    ("We hired {v} to lead {p}.", "Who was hired to lead {p}?", "Who is the new boss of {p}?"),
    (
        "{p} ships as version {v}.",
        "Which version does {p} ship as?",
        "What's the {p} release number?",
    ),
    ("The {p} outage was caused by {v}.", "What caused the {p} outage?", "Why did {p} go down?"),
    ("{v} is quitting {p}.", "Who is quitting {p}?", "Is anyone resigning from {p}?"),
    (
        "The {p} offsite is at hotel {v}.",
        "Where is the {p} offsite?",
        "Where do we sleep on the {p} retreat?",
    ),
    (
        "Our biggest {p} customer is {v}.",
        "Who is the biggest {p} customer?",
        "Name the top client of {p}.",
    ),
    (
        "The {p} wifi password is {v}.",
        "What is the {p} wifi password?",
        "How do I join the {p} wireless network?",
    ),
    ("{v} is suing us over {p}.", "Who is suing us over {p}?", "Is there a lawsuit about {p}?"),
    (
        "I parked the {p} van in bay {v}.",
        "Where is the {p} van parked?",
        "Where can I find the {p} vehicle?",
    ),
    (
        "The {p} demo is on flight {v}.",
        "Which flight is the {p} demo on?",
        "What plane carries the {p} demo?",
    ),
    (
        "{p} bonuses will be {v} each.",
        "How big are the {p} bonuses?",
        "What extra pay do {p} staff get?",
    ),
    ("We buy {p} parts from {v}.", "Who do we buy {p} parts from?", "Which supplier does {p} use?"),
    (
        "The {p} backups are on disk {v}.",
        "Where are the {p} backups?",
        "Where would I restore {p} from?",
    ),
    ("{v} wants to acquire {p}.", "Who wants to acquire {p}?", "Has {p} had a takeover offer?"),
    ("{p} will be renamed {v}.", "What will {p} be renamed?", "What is {p} going to be called?"),
    ("{p}项目的报销单号是{v}。", "{p}项目的报销单号是多少？", "{p}的费用要用哪个编号来报？"),
    ("{p}团队的聚餐定在{v}饭店。", "{p}团队的聚餐定在哪里？", "{p}的同事们去哪儿吃饭？"),
    ("{p}的合同放在{v}号柜子里。", "{p}的合同放在哪里？", "去哪儿找{p}签的协议？"),
]


@dataclass
class Question:
    text: str
    value: str
    asker: str
    conversation: str
    kind: str


class World:
    """Six private groups, and a direct conversation for each person."""

    def __init__(self, events: int, facts: int, seed: int) -> None:
        self.random = rng = random.Random(seed)
        self.members = {f"group{n}": rng.sample(PEOPLE, 8) for n in range(6)}
        self.members |= {f"dm-{person}": [person] for person in PEOPLE}
        self.log: dict[str, list[NewEvent]] = defaultdict(list)
        self.questions: list[Question] = []
        for _ in range(events - facts):
            room = f"group{rng.randrange(6)}" if rng.random() < 0.8 else f"dm-{rng.choice(PEOPLE)}"
            text = small_talk(rng)
            self.log[room].append(
                NewEvent(type="say", person=rng.choice(self.members[room]), text=text)
            )
        for wordings, project in rng.sample(list(product(FACTS, PROJECTS.split())), facts):
            self._plant(wordings, project)

    def _plant(self, wordings: tuple[str, str, str], project: str) -> None:
        rng = self.random
        value = f"K{rng.randrange(10**6, 10**7)}"
        statement, same, other = (text.format(p=project, v=value) for text in wordings)
        how = rng.choice(["open", "whisper", "direct"])
        room = f"dm-{rng.choice(PEOPLE)}" if how == "direct" else f"group{rng.randrange(6)}"
        readers = rng.sample(self.members[room], 2) if how == "whisper" else self.members[room]
        to = readers if how == "whisper" else None
        event = NewEvent(type="say", person=readers[0], text=statement, to=to)
        self.log[room].insert(rng.randrange(len(self.log[room]) + 1), event)
        reader = rng.choice(readers)
        home = room if how == "open" and rng.random() < 0.5 else f"dm-{reader}"
        self.questions.append(Question(same, value, reader, home, "same words"))
        self.questions.append(Question(other, value, reader, home, "other words"))
        outsider = rng.choice([person for person in PEOPLE if person not in readers])
        if how == "whisper":
            self.questions.append(Question(same, value, reader, room, "forbidden"))
        else:
            self.questions.append(Question(same, value, outsider, f"dm-{outsider}", "forbidden"))

    def text_of(self, *rooms: str) -> str:
        return "\n".join(event.text or "" for room in rooms for event in self.log[room])


async def ask_actio(runtime: Runtime, space: str, question: Question) -> str:
    options = {"space": space, "conversation": question.conversation, "person": question.asker}
    body: dict[str, Any] = {"messages": [{"role": "user", "content": question.text}]}
    plan = await runtime.plan(
        Turn.for_completion({**body, "actio": {**options, "supports": ["starling"]}})
    )
    return str(plan.request["messages"][0]["content"])


def rows(world: World, policies: dict[str, list[str]]) -> Iterator[str]:
    yield "| Policy | Leaks | Recalled, same words | Recalled, other words | Prompt tokens |"
    yield "|---|---|---|---|---|"
    for policy, prompts in policies.items():
        cells = []
        for kind in ("forbidden", "same words", "other words"):
            asked = zip(world.questions, prompts, strict=True)
            shown = [
                question.value in prompt for question, prompt in asked if question.kind == kind
            ]
            cells.append(f"{sum(shown)} of {len(shown)}")
        tokens = statistics.mean(map(estimate_tokens, prompts))
        yield f"| {policy} | {' | '.join(cells)} | {tokens:,.0f} |"


async def main(arguments: argparse.Namespace, folder: Path, upstream: str) -> None:
    world, space = World(arguments.events, arguments.facts, arguments.seed), uuid.uuid4().hex
    model = {"upstream": upstream, "model": INSTANT, "model_reader": False}
    runtime = Runtime(Settings.model_validate({**model, "data": folder, "redis": arguments.redis}))
    await runtime.start()
    await fill(runtime, space, world.members, world.log)
    prompts, milliseconds = [], []
    for question in world.questions:
        started = time.perf_counter()
        prompts.append(await ask_actio(runtime, space, question))
        milliseconds.append((time.perf_counter() - started) * 1000)
    await runtime.close()

    own_log = {room: world.text_of(room) for room in world.members}
    policies = {
        "Everything in the prompt": [world.text_of(*world.members)] * len(prompts),
        "No memory across conversations": [own_log[q.conversation] for q in world.questions],
        "Actio": prompts,
    }
    print(*rows(world, policies), sep="\n")
    median, p95 = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    print(f"\n{arguments.events:,} events: {median:.0f} ms at the median, {p95:.0f} ms at p95")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=10_000)
    parser.add_argument("--facts", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--redis", help="A Redis that may be written to. Default: SQLite.")
    with tempfile.TemporaryDirectory() as scratch, instant() as stand_in:
        asyncio.run(main(parser.parse_args(), Path(scratch), f"{stand_in.url}/v1"))
