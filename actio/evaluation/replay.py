"""Stores a set's talk in spaces, each only as far as the question that is asked in it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial
from itertools import groupby

from actio.evaluation.talk import Space
from actio.memory.change import Change
from actio.memory.declarations import ConversationUpdate, NewEvent, Person
from actio.memory.posting import post_events, update_conversation, update_person
from actio.runtime.runtime import Runtime


class Replay:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._stored: Counter[Space] = Counter()
        self._names: dict[Space, str] = {}
        # It serves its callers in turn, which keeps the order of a run's items.
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def up_to(self, space: Space, after: int) -> AsyncIterator[str]:
        """The name of a space that holds so many of the events, and no more while inside."""
        async with self._lock:
            if space not in self._names:
                await self._declare(space)
            assert self._stored[space] <= after, "a chat's questions are asked in time order"
            # Every question's stop is made, so that what is stored does not depend on the draw.
            for stop in space.stops:
                if self._stored[space] < stop <= after:
                    await self._store(space, stop)
            yield self._names[space]

    async def _declare(self, space: Space) -> None:
        def declare(change: Change) -> None:
            for person, name in space.names.items():
                update_person(change, person, Person(name=name))
            for name, conversation in space.conversations.items():
                fields = asdict(conversation)
                members = fields.pop("members")
                update_conversation(change, name, ConversationUpdate.model_validate(fields))
                start = space.events[0].time
                joins = [NewEvent(type="join", person=person, time=start) for person in members]
                post_events(change, name, joins)

        # Two files may give different talk one name.
        is_taken = space.name in self._names.values()
        self._names[space] = str(len(self._names)) if is_taken else space.name
        await self._runtime.spaces.change(self._names[space], declare)

    async def _store(self, space: Space, stop: int) -> None:
        name, new = self._names[space], space.events[self._stored[space] : stop]
        for conversation, run in groupby(new, lambda event: event.conversation):
            events = [NewEvent.model_validate(event.body()) for event in run]
            post = partial(post_events, conversation=conversation, events=events)
            await self._runtime.spaces.change(name, post)
        await self._runtime.embed({"space": name})
        self._stored[space] = stop
