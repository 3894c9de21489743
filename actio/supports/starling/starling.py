"""Starling as a support: it recalls from the ledger, and works out beliefs in a story."""

import asyncio
from datetime import UTC, datetime

from actio.memory.disclosure import Disclosure
from actio.supports import SupportName
from actio.supports.base import Note, Parts, Scene
from actio.supports.starling.reading.matters import LedgerMatters
from actio.supports.starling.reading.model_reader.story_notes import StoriesByModel
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.reading.training_set import terms_of_asking
from actio.supports.starling.recall.budget import budget_for
from actio.supports.starling.recall.notes import RecallNotes
from actio.supports.starling.recall.period import period_in
from actio.supports.starling.recall.recall import recall
from actio.supports.starling.stories import fast_reader
from actio.supports.starling.stories.notes import asks_belief, story_notes
from actio.supports.starling.stories.plain_question import is_plain_question
from actio.supports.starling.stories.transcript import transcript_notes

_EARLIER_MESSAGES = 6


class Starling:
    name: SupportName = "starling"

    def __init__(self, parts: Parts) -> None:
        self.reader = QuickReader(parts.embedder)
        self.matters = LedgerMatters(self.reader)
        self.stories = StoriesByModel(parts)
        self._cards = parts.upstream.cards
        self._tokens = parts.settings.memory_tokens

    async def start(self) -> None:
        await asyncio.to_thread(fast_reader.warm_up)
        await asyncio.to_thread(period_in, "yesterday", datetime.now(UTC))
        for forgetting in (True, False):
            await asyncio.to_thread(terms_of_asking, forgetting)
        await self.reader.start()

    async def gather(self, scene: Scene) -> list[Note]:
        notes = []
        if scene.memory is not None:
            notes = await self.remember(scene, scene.memory)
        read = await asyncio.to_thread(_read_fast, scene)
        notes += await self.stories.notes(scene) if read is None else read
        is_checked = any(note.expects for note in notes)
        if is_checked and not await asyncio.to_thread(is_plain_question, scene):
            return [note.model_copy(update={"expects": None}) for note in notes]
        return notes

    async def remember(self, scene: Scene, memory: Disclosure) -> list[Note]:
        await self.reader.start()
        await self._cards.learn()
        budget = budget_for(scene.model, self._cards) if self._tokens is None else self._tokens
        found = await recall(scene, memory, self.reader, budget)
        return RecallNotes(scene, found, budget).notes()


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
