"""An Actio in this process, in which talk is posted and read to the end."""

import uuid
from collections.abc import Iterable

from actio.memory.change import Change
from actio.memory.declarations import ConversationUpdate, NewEvent, Person
from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.posting import post_events, update_conversation, update_person
from actio.memory.settling import restore
from actio.memory.space import Space
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn

CHANNEL = "talk"


class Channel:
    """A private channel in a space of its own. People join it when they first speak or ask."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.name = uuid.uuid4().hex

    async def space(self) -> Space:
        return await self.runtime.ledger.space(self.name)

    async def declare(self, person: str, record: Person) -> None:
        await self.runtime.spaces.change(self.name, lambda c: update_person(c, person, record))

    async def say(self, lines: Iterable[tuple[str, str]]) -> list[Event]:
        events = [NewEvent(type="say", person=person, text=text) for person, text in lines]
        _, posted = await self.runtime.spaces.post(
            self.name, lambda change: post_events(change, CHANNEL, events)
        )
        await self.runtime.embed({"space": self.name})
        unread = None
        while self.runtime.settings.model_reader and unread != (await self.space()).unread:
            unread = {*(await self.space()).unread}
            await self.runtime.reading.run({"space": self.name, "time": 0})
        return posted

    async def admit(self, *people: str) -> None:
        def join(change: Change) -> None:
            update_conversation(change, CHANNEL, ConversationUpdate(kind="channel"))
            change.join_absent(CHANNEL, people)

        await self.runtime.spaces.change(self.name, join)

    async def restore_all(self) -> None:
        def restore_each(change: Change) -> None:
            for name in change.space.withholdings.by_id:
                restore(change, name)

        await self.runtime.spaces.change(self.name, restore_each)

    async def told_to(self, person: str, events: Iterable[Event]) -> list[str]:
        """Each event as a prompt for them could hold it, or else nothing."""
        await self.admit(person)
        pending, embedder = Change(await self.space(), "direct"), self.runtime.embedder
        pending.put_conversation("aside", kind="direct")
        memory = Disclosure(pending, embedder, "aside", speaker=person, recipients=[person])
        return [memory.text_of(event) if memory.allows(event) else "" for event in events]

    async def note_for(self, person: str, text: str) -> str:
        """What is added to their question, asked in a direct conversation."""
        await self.admit(person)
        aside, direct = f"dm-{person}", ConversationUpdate(kind="direct", members=[person])
        await self.runtime.spaces.change(self.name, lambda c: update_conversation(c, aside, direct))
        options = {"space": self.name, "conversation": aside, "person": person}
        body = {"messages": [{"role": "user", "content": text}], "model": "any"}
        turn = Turn.for_completion({**body, "actio": {**options, "supports": ["starling"]}})
        content: str = (await self.runtime.plan(turn)).request["messages"][-1]["content"]
        return content.removeprefix(text)
