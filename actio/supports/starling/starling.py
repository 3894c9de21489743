"""Starling as a support: it recalls from the ledger, and works out beliefs in a story."""

import asyncio
from datetime import UTC, datetime

from actio.errors import UpstreamError
from actio.memory.disclosure import Disclosure
from actio.supports import SupportName
from actio.supports.base import Note, Parts, Scene
from actio.supports.starling.reading.model_reader import ModelReader
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.budget import Budget
from actio.supports.starling.recall.notes import RecallNotes
from actio.supports.starling.recall.period import period_in
from actio.supports.starling.recall.recall import recall
from actio.supports.starling.stories import fast_reader
from actio.supports.starling.stories.notes import (
    asks_belief,
    note_for,
    story_and_question,
    story_notes,
)
from actio.supports.starling.stories.plain_question import is_plain_question
from actio.supports.starling.stories.transcript import transcript_notes
from actio.text import script_of

# The model reader stops short of the support's deadline, so that what was recalled survives it.
_READER_SHARE = 0.8
_EARLIER_MESSAGES = 6


class Starling:
    name: SupportName = "starling"

    def __init__(self, parts: Parts) -> None:
        self.reader = QuickReader(parts.embedder)
        self._model_reader = ModelReader(parts.upstream, parts.store)
        self._budget = Budget(parts.upstream, parts.settings.memory_tokens)
        self._settings = parts.settings

    async def start(self) -> None:
        await asyncio.to_thread(fast_reader.warm_up)
        await asyncio.to_thread(period_in, "yesterday", datetime.now(UTC))
        await self.reader.start()
        await self._budget.learn()

    async def gather(self, scene: Scene) -> list[Note]:
        notes = []
        if scene.memory is not None:
            notes = await self.remember(scene, scene.memory)
        read = await asyncio.to_thread(_read_fast, scene)
        if read is None and self._settings.inline_reader and not scene.dry_run:
            read = await self._read_with_model(scene)
        notes += read or []
        is_checked = any(note.expects for note in notes)
        if is_checked and not await asyncio.to_thread(is_plain_question, scene):
            return [note.model_copy(update={"expects": None}) for note in notes]
        return notes

    async def remember(self, scene: Scene, memory: Disclosure) -> list[Note]:
        await self.reader.start()
        found = await recall(scene, memory, self.reader)
        return RecallNotes(scene, found, self._budget.for_model(scene.model)).notes()

    async def _read_with_model(self, scene: Scene) -> list[Note]:
        story, question = story_and_question(scene.text) or ("", "")
        remarks = scene.remarks.setdefault(self.name, [])
        remarks.append("The fast reader abstained, so the model read the story.")
        try:
            async with asyncio.timeout(self._settings.support_deadline * _READER_SHARE):
                # Nothing but the trace may outlive a request, so this reading is not cached.
                result = await self._model_reader.read(
                    story,
                    question,
                    model=scene.model,
                    cache_table=None,
                    cache_salt=scene.cache_salt,
                )
        except (TimeoutError, UpstreamError) as error:
            remarks.append(f"The model reader gave nothing: {str(error) or 'it was too slow'}")
            return []
        remarks += (f"Rejected, as {rejection.reason}." for rejection in result.rejected)
        belief = result.reading.belief
        chinese = script_of(story) == "chinese"
        note = belief and note_for(belief, chinese=chinese, source="reader:model")
        # The check holds a reply only to what was computed without the model.
        return [note.model_copy(update={"expects": None})] if note else []


def _read_fast(scene: Scene) -> list[Note] | None:
    """The notes on a story or a transcript. None if a belief is asked for and it abstains."""
    if (notes := transcript_notes(scene.text)) is not None:
        return notes
    if notes := story_notes(scene.text):
        return notes
    # In the chat API earlier lines come from the ledger, and recall answers for those.
    told = [line.text for line in scene.earlier if line.role == "user" and scene.memory is None]
    if told and (notes := story_notes("\n".join([*told[-_EARLIER_MESSAGES:], scene.text]))):
        return notes
    return None if asks_belief(scene.text) else []
