"""Actio inside a Python program, with no server."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import orjson
from pydantic import StrictBytes

from actio.errors import InvalidRequestError, NotFoundError
from actio.memory.declarations import Declaration, Id, Person
from actio.memory.posting import update_person
from actio.models.completion import Json, first_message
from actio.models.messages import text_of
from actio.runtime.request import parse
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.runtime.views.records import person_view
from actio.settings import load_settings
from actio.supports.norms import read_aside


@dataclass(frozen=True, slots=True)
class Completion:
    body: Json
    """The upstream's answer, in OpenAI's shape."""
    trace_id: str

    @property
    def text(self) -> str:
        return text_of(first_message(self.body))


class _Who(Declaration):
    space: Id
    person: Id


class _File(Declaration):
    name: Id
    content: StrictBytes


class Stream:
    """Iterate for the chunks, in OpenAI's shape. Leaving early cancels the upstream call."""

    def __init__(self, runtime: Runtime, turn: Turn) -> None:
        self.trace_id = turn.trace.id
        self._runtime = runtime
        self._turn = turn

    async def __aiter__(self) -> AsyncIterator[Json]:
        arrived: asyncio.Queue[list[bytes] | None] = asyncio.Queue()
        self._turn.sink = arrived.put
        running = asyncio.create_task(self._runtime.run(self._turn))
        running.add_done_callback(lambda _: arrived.put_nowait(None))
        try:
            while (chunks := await arrived.get()) is not None:
                for chunk in chunks:
                    yield orjson.loads(chunk)
            await running
        finally:
            running.cancel()
            await asyncio.wait([running])


class Actio:
    """Use as `async with Actio(upstream=URL) as actio`. Keywords are the settings' names.

    Requests take OpenAI's fields, and `actio`, as keywords. Unless `workers=0`, background jobs
    run in this process. Failures are `ActioError`s.
    """

    def __init__(self, upstream: str | None = None, **settings: Any) -> None:
        self._runtime = Runtime(load_settings(upstream=upstream, **settings))
        self._worker: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        try:
            await self._runtime.start()
        except BaseException:
            await self._runtime.close()
            raise
        if self._runtime.settings.workers:
            self._worker = asyncio.create_task(self._runtime.worker().run())
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._worker:
            self._worker.cancel()
            with suppress(asyncio.CancelledError):
                await self._worker
        await self._runtime.close()

    async def complete(self, messages: list[Json], **fields: Any) -> Completion:
        if fields.get("stream"):
            raise InvalidRequestError("stream: call `stream` for that.", param="stream")
        turn = self._turn(messages, fields)
        return Completion((await self._runtime.run(turn)).completion, turn.trace.id)

    def stream(self, messages: list[Json], **fields: Any) -> Stream:
        return Stream(self._runtime, self._turn(messages, {**fields, "stream": True}))

    async def plan(self, messages: list[Json], **fields: Any) -> Json:
        """As `POST /v1/plan`: generates and stores nothing."""
        return (await self._runtime.plan(self._turn(messages, fields))).model_dump()

    async def trace(self, trace_id: str) -> Json:
        return (await self._runtime.traces.get(trace_id)).model_dump(mode="json")

    async def put_person(self, space: str, person: str, **fields: Any) -> Json:
        """Set those of `name`, `aliases` and `role` that are given, and return the person."""
        who, update = parse(_Who, {"space": space, "person": person}), parse(Person, fields)
        change, _ = await self._runtime.spaces.change(
            who.space, lambda change: update_person(change, who.person, update)
        )
        return person_view(change.space, who.person).model_dump()

    async def person(self, space: str, person: str) -> Json:
        who = parse(_Who, {"space": space, "person": person})
        ledger = await self._runtime.ledger.space(who.space)
        if who.person not in ledger.directory.people:
            raise NotFoundError(f"person: `{space}` has no person `{person}`.", param="person")
        return person_view(ledger, who.person).model_dump()

    async def handbooks(self, *, space: str | None = None) -> list[Json]:
        """A space's handbooks, or else those that hold everywhere."""
        return [handbook.model_dump() for handbook in await self._runtime.norms.handbooks(space)]

    async def put_handbook(self, name: str, content: bytes, *, space: str | None = None) -> Json:
        """Add a file's rules, in place of any handbook of that name. Its ending is the format."""
        parse(_File, {"name": name, "content": content})
        norms, ignored = await read_aside(content, name, space=space)
        ids, new, removed = await self._runtime.norms.add(norms, handbook=name)
        return {"added": new, "removed": removed, "ids": ids, "ignored": ignored}

    async def remove_handbook(self, name: str, *, space: str | None = None) -> int:
        """Returns how many norms it held."""
        return await self._runtime.norms.remove_handbook(name, space=space)

    async def node(self, state: Mapping[str, Any]) -> Json:
        """A LangGraph node for a state with `messages`. It adds the reply to them.

        The state's `actio`, if any, holds the options, and its `request` other OpenAI fields.
        """
        from langchain_core.messages import convert_to_messages, convert_to_openai_messages

        messages = convert_to_openai_messages(list(state["messages"]))
        fields = {**(state.get("request") or {}), "actio": state.get("actio")}
        completion = await self.complete(messages, **fields)
        calls = first_message(completion.body).get("tool_calls") or []
        [reply] = convert_to_messages(
            [{"role": "assistant", "content": completion.text, "tool_calls": calls}]
        )
        reply.response_metadata["actio_trace"] = completion.trace_id
        return {"messages": [reply]}

    def _turn(self, messages: list[Json], fields: Json) -> Turn:
        options, space = fields.get("actio") or {}, self._runtime.settings.space
        if space and isinstance(options, dict):
            fields = {**fields, "actio": {"space": space, **options}}
        return Turn.for_completion({"messages": messages, **fields})
