"""Corrects a real model once or twice for each house habit, and counts how often it errs again.

    python benchmarks/sage.py --upstream http://127.0.0.1:8000/v1 [--habits FILE] [--show]

Each habit has a space and one person. A taught request whose reply has the mistake gets its
correction, and the worker reflects and holds the trial. New requests are then answered with no
lesson, with those that became active by themselves, and after an operator approves them all.
Actio never sees a habit's `mistake`. Completions are cached, so a second run carries on.

The habits are model-written. Only SAGE adds notes, so that recalled talk does not answer for it.
"""

import argparse
import asyncio
import re
import tempfile
import uuid
from collections import Counter
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field
from math import comb
from pathlib import Path
from typing import Any

import yaml

from actio.evaluation.cache import CachedUpstream
from actio.models.completion import Json
from actio.runtime.jobs import queues
from actio.runtime.jobs.worker import Worker
from actio.runtime.learning.feedback import Rating
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import Trace
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.supports.base import Scene
from actio.supports.sage.lesson import Lesson, NewLesson

HELD_OUT = Path(__file__).parent / "data" / "habits_held_out.yaml"
ARMS = ("no lesson", "by themselves", "approved")
PERSON = "pat"


class Resumable(CachedUpstream):
    async def complete(self, body: Json) -> Json:
        """A space's salt is new in each run, and would hide what the last one cached."""
        return await super().complete({k: v for k, v in body.items() if k != "cache_salt"})


@dataclass
class Habit:
    space: str
    habit: str
    kind: str
    system: str
    taught: list[dict[str, str]]
    new: list[str]
    unrelated: list[dict[str, str]]
    mistake: dict[str, str]
    corrections: int = 0
    replies: dict[str, list[str]] = field(default_factory=dict)
    """By arm: to the new requests, and then to the unrelated ones."""

    @property
    def requests(self) -> list[str]:
        return [*self.new, *(one["request"] for one in self.unrelated)]

    def errs(self, reply: str) -> bool:
        [(sense, pattern)] = self.mistake.items()
        return bool(re.search(pattern, reply, re.IGNORECASE)) == (sense == "has")

    def mistakes(self, arm: str) -> list[bool]:
        return [self.errs(reply) for reply in self.replies[arm][: len(self.new)]]

    def right(self, arm: str) -> list[bool]:
        pairs = zip(self.unrelated, self.replies[arm][len(self.new) :], strict=True)
        return [bool(re.search(one["expect"], reply, re.IGNORECASE)) for one, reply in pairs]


class School:
    def __init__(self, runtime: Runtime, options: argparse.Namespace) -> None:
        self.runtime, self.curator = runtime, runtime.sage.curator
        self._options = options
        self._slots = asyncio.Semaphore(options.callers)

    def turn(self, habit: Habit, request: str, supports: Any) -> Turn:
        messages = [
            {"role": "system", "content": habit.system},
            {"role": "user", "content": request},
        ]
        place = {"space": habit.space, "conversation": uuid.uuid4().hex, "audience": [PERSON]}
        options = {**place, "person": PERSON, "supports": supports}
        sampling = {"temperature": 0, "max_tokens": self._options.max_tokens}
        return Turn.for_completion({"messages": messages, **sampling, "actio": options})

    async def ask(self, habit: Habit, request: str, supports: Any) -> Trace:
        async with self._slots:
            await self.runtime.run(turn := self.turn(habit, request, supports))
        return turn.trace

    async def correct(self, habit: Habit, taught: dict[str, str]) -> None:
        if habit.corrections == self._options.corrections:
            return
        trace = await self.ask(habit, taught["request"], ["sage"])
        if habit.errs(trace.reply or ""):
            habit.corrections += 1
            rating = Rating(trace_id=trace.id, score=0, correction=taught["correction"])
            await self.runtime.feedback.give(rating)

    async def work(self) -> None:
        feedback = self.runtime.feedback

        async def reflect() -> None:
            worker = Worker(self.runtime.store, feedback.handlers)
            while await worker.work_once(queues.REFLECT):
                pass

        work = reflect if self._options.no_trial else feedback.settle
        await each(work() for _ in range(self._options.callers))

    async def examine(self, habit: Habit, arm: str) -> None:
        supports = "none" if arm == ARMS[0] else ["sage"]
        habit.replies[arm] = [
            (await self.ask(habit, x, supports)).reply or "" for x in habit.requests
        ]

    async def recalled(self, habit: Habit) -> list[bool]:
        """Whether each request gets a lesson when the gate chooses. It needs no model."""
        plans = [await self.runtime.plan(self.turn(habit, x, "auto")) for x in habit.requests]
        return ["sage" in plan.supports for plan in plans]


async def each(work: Iterable[Awaitable[None]]) -> None:
    await asyncio.gather(*work)


def report(habits: list[Habit], title: str) -> None:
    print(f"\n{title}: {len(habits)} habits")
    before = [x for habit in habits for x in habit.mistakes(ARMS[0])]
    for arm in ARMS:
        after = [x for habit in habits for x in habit.mistakes(arm)]
        right = [x for habit in habits for x in habit.right(arm)]
        changes = Counter(zip(before, after, strict=True))
        fixed, broken = changes[True, False], changes[False, True]
        tail = sum(comb(fixed + broken, k) for k in range(min(fixed, broken) + 1))
        print(
            f"  {arm:14} mistakes {sum(after):3} of {len(after)} (fixed {fixed}, broke {broken},"
            f" p = {min(1, 2 * tail / 2 ** (fixed + broken)):.2g});"
            f" unrelated right {sum(right)} of {len(right)}"
        )


def show(habit: Habit, lessons: list[Lesson]) -> None:
    print(f"\n{habit.habit} ({habit.kind}):", *(sum(habit.mistakes(arm)) for arm in ARMS))
    for lesson in lessons:
        print(f"  {lesson.status}, always={lesson.always}: {lesson.gist}\n    {lesson.check}")
        print(f"    {lesson.counts}\n    {lesson.similar}")
    for i, request in enumerate(habit.requests):
        print(f"  > {request}", *(repr(habit.replies[arm][i]) for arm in ARMS[::2]), sep="\n    ")


async def report_recall(school: School, habits: list[Habit]) -> None:
    found: Counter[tuple[str, bool, bool]] = Counter()
    for habit in habits:
        for i, recalled in enumerate(await school.recalled(habit)):
            found[habit.kind, i < len(habit.new), recalled] += 1
    print("\nRequests that get a lesson when the gate chooses, of corrected habits")
    for kind in sorted({habit.kind for habit in habits}):
        new, other = (
            f"{found[kind, x, True]} of {found[kind, x, True] + found[kind, x, False]}"
            for x in (True, False)
        )
        print(f"  {kind:10} new {new}; unrelated {other}")

    ids: dict[str, set[str]] = {}
    for habit in habits:
        fields = {"text", "when", "example", "similar", "always"}
        taught = await school.curator.find(space=habit.space)
        copies = [NewLesson(**one.model_dump(include=fields), space="all") for one in taught]
        ids[habit.space] = {f"lesson:{x.id}" for x in (await school.curator.add(copies)).lessons}
    hits = [
        any(note.source in ids[habit.space] for note in notes)
        for habit in habits
        for request in habit.new
        for notes in [await school.runtime.sage.gather(Scene(request, space="all"))]
    ]
    print(f"  With all in one space, {sum(hits)} of {len(hits)} new requests get their own")


async def measure(school: School, habits: list[Habit], *, verbose: bool) -> None:
    await each(school.examine(habit, ARMS[0]) for habit in habits)
    for round_ in range(2):
        await each(school.correct(habit, habit.taught[round_]) for habit in habits)
        await school.work()
        print(f"Round {round_ + 1}: {sum(h.corrections for h in habits)} corrections", flush=True)
    lessons = await school.curator.find()
    await each(school.examine(habit, ARMS[1]) for habit in habits)
    for lesson in lessons:
        await school.curator.approve(lesson.id)
    await each(school.examine(habit, ARMS[2]) for habit in habits)

    for habit in habits if verbose else ():
        show(habit, [lesson for lesson in lessons if lesson.space == habit.space])
    corrected = [habit for habit in habits if habit.corrections]
    active = {lesson.space for lesson in lessons if lesson.status == "active"}
    print(f"\nLessons: {dict(Counter(lesson.status for lesson in lessons))}")
    print(f"Habits: {len(corrected)} corrected, {len(active)} with a lesson active by itself")
    report(habits, "All")
    for kind in sorted({habit.kind for habit in habits}):
        report([habit for habit in habits if habit.kind == kind], kind)
    await report_recall(school, corrected)


async def run(arguments: argparse.Namespace, data: Path) -> None:
    entries = yaml.safe_load(arguments.habits.read_text(encoding="utf-8"))
    habits = [Habit(space=f"app-{i}", **entry) for i, entry in enumerate(entries)][
        : arguments.first
    ]
    for habit in habits:
        del habit.new[arguments.new :], habit.unrelated[arguments.unrelated :]
    quiet: dict[str, Any] = {"redis": None, "model_reader": False, "support_deadline": 600}
    settings = Settings(data=data, upstream=arguments.upstream, model=arguments.model, **quiet)
    runtime = Runtime(settings, Resumable(settings, arguments.cache.expanduser()))
    try:
        await runtime.store.check_format()
        school = School(runtime, arguments)
        await measure(school, habits, verbose=arguments.show)
    finally:
        await runtime.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upstream", required=True, help="An OpenAI base URL.")
    parser.add_argument("--model")
    parser.add_argument("--habits", type=Path, default=HELD_OUT)
    parser.add_argument("--cache", type=Path, default=Path("~/.cache/actio/habits.sqlite3"))
    parser.add_argument("--callers", type=int, default=8)
    parser.add_argument("--max-tokens", type=int, default=60)
    parser.add_argument("--corrections", type=int, default=2, help="The most for a habit.")
    parser.add_argument("--first", type=int, help="Only so many habits.")
    parser.add_argument("--new", type=int, default=5, help="New requests for a habit.")
    parser.add_argument("--unrelated", type=int, default=2, help="Unrelated ones for a habit.")
    parser.add_argument("--no-trial", action="store_true", help="Half the calls: approval only.")
    parser.add_argument("--show", action="store_true", help="Print each lesson and reply.")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(parser.parse_args(), Path(folder)))


if __name__ == "__main__":
    main()
