"""What every connector does: keep a space in step with a platform, and ask it for replies."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from actio.client import AsyncClient
from actio.errors import ActioError
from actio.importers.history import ALL_MARKED, Line
from actio.memory.declarations import MAX_TEXT, Person
from actio.text import abridge

T = TypeVar("T")

logger = logging.getLogger(__name__)

SYSTEM = "You are a helpful member of this team's chat. Answer briefly, in plain text."
_SORRY = "Sorry, I can't answer just now."
_PAUSES = (1, 2, 5, 15, 30, 60, 120)
_ANSWERS_REMEMBERED = 1000


class Answer(NamedTuple):
    text: str
    is_for_all: bool
    """If not, only the asker may see it."""


class Bridge:
    def __init__(self, actio: AsyncClient, space: str, system: str = SYSTEM) -> None:
        self._actio = actio
        self._space = space
        self._system = system
        self._declared: dict[str, dict[str, Any]] = {}
        self._people: dict[str, Person] = {}
        self._answered = deque[tuple[str, str]](maxlen=_ANSWERS_REMEMBERED)
        self.turn = defaultdict[str, asyncio.Lock](asyncio.Lock)
        """Held for a channel while its event is stored, so that they keep their order."""

    def knows(self, conversation: str) -> bool:
        return conversation in self._declared

    def has_met(self, person: str) -> bool:
        return person in self._people

    async def meet(self, person: str, record: Person) -> None:
        """A moderator is made by the app, so a platform's member keeps that role."""
        if self._people.get(person) == record:
            return
        fields = record.model_dump(exclude_unset=True)
        stored = await _patiently(lambda: self._actio.put_person(self._space, person, **fields))
        if stored["role"] == "guest" != record.role:
            await _patiently(lambda: self._actio.put_person(self._space, person, role="member"))
        self._people[person] = record

    async def declare(
        self, conversation: str, members: Collection[str] | None = None, **settings: Any
    ) -> None:
        old = self._declared.get(conversation)
        update = settings if members is None else {**settings, "members": sorted(members)}
        if update == old:
            return
        await _patiently(lambda: self._actio.put_conversation(self._space, conversation, **update))
        self._declared[conversation] = update
        # Bots get no read markers. With this one, people have read up to their own last line.
        new = {*(members or ())} - {*(old or {}).get("members", ())}
        if new and len(members or ()) <= ALL_MARKED and settings.get("kind") != "direct":
            never = datetime.fromtimestamp(0, UTC)
            marks = (
                {"type": "seen", "person": p, "id": f"seen:{p}", "time": never} for p in sorted(new)
            )
            await self.post(conversation, *marks)

    async def close_off(self, conversation: str) -> None:
        """Its members can no longer be known, so none is trusted with its past."""
        await self.declare(conversation, [], public=False)

    async def hear(self, conversation: str, line: Line) -> None:
        if line.thread:
            await self.declare(line.thread, parent=conversation)
        said = {
            "person": line.person,
            "text": abridge(line.text, MAX_TEXT),
            "reply_to": line.reply_to,
        }
        await self.post(
            line.thread or conversation, {"type": "say", "id": line.id, "time": line.time, **said}
        )

    async def edit(self, conversation: str, event: str, text: str) -> None:
        await self.post(
            conversation, {"type": "edit", "event": event, "text": abridge(text, MAX_TEXT)}
        )

    async def post(self, conversation: str, *events: Any) -> None:
        """An event may name a message from before the bot came, or one that is gone."""
        try:
            await _patiently(lambda: self._actio.add_events(self._space, conversation, events))
        except ActioError as error:
            if error.status not in (404, 409) or "event" not in events[0]:
                raise

    async def answer(
        self,
        conversation: str,
        line: Line,
        readers: Callable[[], Awaitable[Collection[str] | None]],
    ) -> Answer | None:
        """`readers` brings the members up to date, and is None if they cannot be known.

        None for a message that was delivered twice, or if the model says nothing.
        """
        if (conversation, line.id) in self._answered:
            return None
        self._answered.append((conversation, line.id))
        place, is_known = line.thread or conversation, await readers() is not None
        try:
            answer = await self._actio.chat(
                self._space,
                place,
                line.person,
                abridge(line.text, MAX_TEXT) or None,
                id=line.id,
                to=None if is_known else [],
                system=self._system,
            )
        except ActioError as error:
            logger.error("No reply in %s: %s", place, error.message)
            return Answer(_SORRY, is_for_all=False)
        # Someone may have come in while it was written.
        now = await readers() if is_known else None
        is_for_all = now is not None and {*now} <= {*answer["recipients"]}
        return Answer(answer["reply"], is_for_all) if answer["reply"].strip() else None


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    """A platform does not send an event again, so a restart of Actio is waited out."""
    for pause in _PAUSES:
        try:
            return await call()
        except ActioError as error:
            if error.status not in (429, 503):
                raise
            logger.warning("%s Trying again in %d s.", error.message, pause)
            await asyncio.sleep(pause)
    return await call()
