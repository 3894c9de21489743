"""Has a model that passed the exam read a story on which the rules abstain."""

import asyncio

import orjson

from actio.errors import UnavailableError, UpstreamError
from actio.supports.base import READ_QUEUE, Note, Parts, Scene
from actio.supports.starling.reading.model_reader.asking import Model, UnusableError
from actio.supports.starling.reading.model_reader.exam import Exams
from actio.supports.starling.reading.model_reader.story import belief_in
from actio.supports.starling.stories.notes import note_for, story_and_question
from actio.text import script_of

_PATIENCE_SECONDS = 60
_MODELS_EXAMINED = 16


class StoriesByModel:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._exams = Exams(parts.store)
        self._entered: set[str] = set()

    async def trusts(self, model: str) -> bool | None:
        """None until the model has sat the exam, for which this enters it."""
        try:
            if result := await self._exams.result(model):
                return result.trusts("story")
            is_new = model not in self._entered and len(self._entered) < _MODELS_EXAMINED
            if is_new and self._parts.settings.model_reader is not False:
                await self._parts.store.enqueue(READ_QUEUE, [orjson.dumps({"model": model})])
                self._entered.add(model)
        except UnavailableError:
            pass
        return None

    async def notes(self, scene: Scene) -> list[Note]:
        wanted = self._parts.settings.inline_reader
        if scene.dry_run or not (await self.trusts(scene.model) if wanted is None else wanted):
            return []
        story, question = story_and_question(scene.text) or ("", "")
        remarks = scene.remarks.setdefault("starling", [])
        remarks.append("The fast reader abstained, so the model read the story.")
        if deadline := scene.deadlines.get("starling"):
            deadline.reschedule((deadline.when() or 0) + _PATIENCE_SECONDS)
        model = Model(self._parts.upstream, scene.model, scene.cache_salt)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                belief = await belief_in(story, question, model)
        except (TimeoutError, UnusableError, UpstreamError) as error:
            remarks.append(f"The model reader gave nothing: {str(error) or 'it was too slow'}")
            return []
        note = note_for(belief, chinese=script_of(story) == "chinese", source="reader:model")
        # The check holds a reply only to what was computed without the model.
        return [note.model_copy(update={"expects": None})] if note else []
