"""One person's memory, as tools for a model. No argument can choose whose it is."""

from dataclasses import dataclass

from actio.memory.change import Change
from actio.memory.declarations import Text
from actio.memory.event import Event
from actio.memory.posting import say
from actio.runtime.runtime import Runtime
from actio.runtime.views.recalled import RecallRequest, recalled
from actio.supports.starling.reading.orders.heeding import Heeding

_NOTHING = "Nothing is remembered about that."


@dataclass(frozen=True, slots=True)
class PersonalMemory:
    """The docstrings are what the model reads."""

    runtime: Runtime
    space: str
    person: str
    conversation: str | None

    async def remember(self, text: Text) -> str:
        """Keep something that the user said, for later chats. Give it in their own words."""
        await self._say(text)
        return "Remembered."

    async def recall(self, query: Text) -> str:
        """Search what the user has said, or may read: plans, facts, promises, what they missed."""
        runtime, conversation = self.runtime, await self._place()
        wanted = RecallRequest(person=self.person, conversation=conversation, text=query)
        found = await recalled(
            self.space, wanted, runtime.spaces, runtime.starling, runtime.settings.model
        )
        return found.note if found.events else _NOTHING

    async def who_knows(self, topic: Text) -> str:
        """What was said on a topic, with who heard each line and who did not."""
        return await self.recall(f"Who knows about {topic}?")

    async def forget(self, what: Text) -> str:
        """Stop using something that the user said earlier. Name it, or give the exact value."""
        order = await self._say(f"Forget what I said about {what}")
        space = await self.runtime.ledger.space(self.space)
        made = await Heeding(self.runtime.starling.reader).obey(space, order)
        return "Forgotten." if made and (made.lines or made.values) else _NOTHING

    async def _say(self, text: str) -> Event:
        conversation = await self._place()
        _, said = await self.runtime.spaces.post(
            self.space, lambda change: say(change, conversation, self.person, text), [text]
        )
        return said

    async def _place(self) -> str:
        if self.conversation:
            return self.conversation
        own = f"direct:{self.person}"

        def open_it(change: Change) -> None:
            change.put_conversation(own, kind="direct")

        await self.runtime.spaces.change(self.space, open_it)
        return own
