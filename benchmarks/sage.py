"""Runs SAGE's loop on a real model: mistakes, feedback, lessons, a trial, and then new cases.

    python benchmarks/sage.py --upstream http://127.0.0.1:8000/v1 [--model NAME]

Without --upstream it measures recall alone, which needs no language model. The cases are
model-written. Only SAGE is switched on, so that Starling does not answer for it.
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections import Counter
from math import comb
from pathlib import Path
from typing import Any

from actio.models.embedder import Embedder
from actio.runtime.learning.feedback import Rating
from actio.runtime.learning.marking import is_right
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import Trace
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.store import store_for
from actio.supports.base import Scene
from actio.supports.sage import Sage
from actio.supports.sage.lesson import NewLesson

DATA = json.loads((Path(__file__).parent / "data" / "sage.json").read_text(encoding="utf-8"))
MISTAKES = 2


def request_for(story: str) -> dict[str, Any]:
    messages = [{"role": "user", "content": f"{story} Answer with one word."}]
    return {"messages": messages, "temperature": 0, "max_tokens": 16}


async def ask(runtime: Runtime, story: str, supports: Any) -> Trace:
    turn = Turn.for_completion({**request_for(story), "actio": {"supports": supports}})
    await runtime.run(turn)
    return turn.trace


async def learn(runtime: Runtime) -> None:
    mistakes: list[str] = []
    for story, answer in DATA["live"]:
        trace = await ask(runtime, story, ["sage"])
        if not is_right(trace.reply or "", answer, story):
            print(f"Mistake: {story} -> {trace.reply!r}", flush=True)
            correction = DATA["corrections"][len(mistakes)].format(answer)
            await runtime.feedback.give(Rating(trace_id=trace.id, score=0, correction=correction))
            mistakes.append(trace.id)
        if len(mistakes) == MISTAKES:
            break
    await runtime.feedback.settle()
    for trace_id in mistakes:
        print((await runtime.feedback.receipt(trace_id)).outcome, flush=True)
    for story, answer in DATA["replay"]:
        await runtime.feedback.add_case(request_for(story), answer)
    await runtime.feedback.settle()
    for lesson in await runtime.sage.curator.find():
        print(f"Lesson ({lesson.status}): {lesson.gist}\n  {lesson.counts}", flush=True)


async def measure_effect(runtime: Runtime) -> None:
    curator = runtime.sage.curator
    if not (chosen := await curator.find(status="active")):
        if not (chosen := (await curator.find())[:1]):
            return
        print("The trial admitted nothing. The first lesson is approved, to see what was missed.")
    for lesson in chosen:
        await curator.approve(lesson.id)
        await curator.release(lesson.id)
    totals: Counter[str] = Counter()
    for story, answer in DATA["new"]:
        plain, taught = await ask(runtime, story, "none"), await ask(runtime, story, ["sage"])
        before, after = (is_right(t.reply or "", answer, story) for t in (plain, taught))
        print(f"  {answer}: {plain.reply!r} -> {taught.reply!r}", flush=True)
        totals.update(
            cases=1,
            recalled=int(bool(taught.supports)),
            right_without=int(before),
            right_with=int(after),
            helped=int(after and not before),
            harmed=int(before and not after),
        )
    changed = totals["helped"] + totals["harmed"]
    tail = sum(comb(changed, k) for k in range(min(totals["helped"], totals["harmed"]) + 1))
    print(f"New cases: {dict(totals)}; sign test p = {min(1, 2 * tail / 2**changed):.3f}")


async def measure_loop(settings: Settings) -> None:
    runtime = Runtime(settings)
    try:
        await runtime.store.check_format()
        await learn(runtime)
        await measure_effect(runtime)
    finally:
        await runtime.close()


async def measure_recall(settings: Settings) -> None:
    store, embedder = store_for(settings), Embedder(settings.embedder)
    sage = Sage(store, embedder)
    await store.check_format()
    started = time.process_time()
    for _ in range(1000):
        await sage.gather(Scene("Should I tell her?"))
    print(f"With no lessons: {time.process_time() - started:.2f} ms of CPU a request")
    topics = DATA["recall"]
    added = await sage.curator.add([NewLesson(**topic["lesson"]) for topic in topics])
    found = asked = silent = 0
    for topic, lesson in zip(topics, added.lessons, strict=True):
        for request in topic["requests"]:
            notes = await sage.gather(Scene(request))
            found += f"lesson:{lesson.id}" in [note.source for note in notes]
            asked += 1
    for request in DATA["unrelated"]:
        silent += not await sage.gather(Scene(request))
    print(f"Recalled the right lesson for {found} of {asked} requests")
    print(f"Recalled nothing for {silent} of {len(DATA['unrelated'])} unrelated requests")
    embedder.close()
    await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upstream", help="An OpenAI base URL.")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder), redis=None, support_deadline=600, **vars(arguments))
        asyncio.run(measure_loop(settings) if arguments.upstream else measure_recall(settings))


if __name__ == "__main__":
    main()
