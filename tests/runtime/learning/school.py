"""SAGE's loop in one process, on a scripted upstream and the real embedder."""

import json

from actio.runtime.learning.feedback import Rating
from actio.runtime.turn import Turn
from tests.scripted import MODEL

WHEN = "An object is moved while its owner is absent"
ADVICE = "People search wherever they last saw a thing."
THINGS = ["marble", "key", "coin", "ring", "pen", "toy"]


def story(thing):
    return f"Jo put her {thing} in the basket and left. Al moved it to the box. Where will Jo look?"


def request(thing, model=MODEL):
    return {"model": model, "messages": [{"role": "user", "content": story(thing)}]}


def pupil(advice=ADVICE, taught="basket", untaught="box"):
    """A model whose answer depends on whether the lesson is in its prompt."""

    def answer(body):
        if body["messages"][0]["content"].startswith("You coach"):
            return json.dumps({"when": WHEN, "advice": advice})
        return taught if ADVICE in body["messages"][-1]["content"] else untaught

    return answer


class School:
    def __init__(self, runtime, upstream):
        self.runtime, self.upstream = runtime, upstream
        self.feedback, self.curator = runtime.feedback, runtime.sage.curator

    async def ask(self, thing, person="ann", space="home", model=MODEL, **options):
        options = {"space": space, "person": person, "supports": ["sage"], **options}
        turn = Turn.for_completion({**request(thing, model), "actio": options})
        await self.runtime.run(turn)
        return turn.trace

    async def is_taught(self, thing="comb", **options):
        await self.ask(thing, **options)
        return ADVICE in self.upstream.prompt

    async def rate(self, trace, score=0, correction="No, it's the basket."):
        return await self.feedback.give(
            Rating(trace_id=trace.id, score=score, correction=correction)
        )

    async def correct(self, *things, **options):
        traces = [await self.ask(thing, **options) for thing in things]
        for trace in traces:
            await self.rate(trace)
        await self.feedback.settle()
        return traces

    async def lesson(self):
        [lesson] = await self.curator.find()
        return lesson

    async def evaluate(self, *things, model=MODEL):
        for thing in things:
            await self.feedback.add_case(request(thing, model), "basket")
        await self.feedback.settle()

    async def everything_stored(self):
        store = self.runtime.store
        tables = [await store.latest(table, None, 1000) for table in await store.tables("")]
        return b"".join(row.value for rows in tables for row in rows).decode(errors="replace")
