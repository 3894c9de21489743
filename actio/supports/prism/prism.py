"""The support: route a scene to a skill and word the note."""

import asyncio
from functools import cached_property

from actio.settings import Settings
from actio.supports.base import Note, Scene, SupportName
from actio.supports.prism.library import Library


class Prism:
    name: SupportName = "prism"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def library(self) -> Library:
        return Library.from_settings(self._settings)

    async def start(self) -> None:
        await asyncio.to_thread(lambda: self.library)

    async def gather(self, scene: Scene) -> list[Note]:
        text = scene.text.lower()
        for name in self.library:
            for skill in self.library.versions(name):
                if any(cue in text for cue in skill.cues):
                    source = f"skill:{name}"
                    return [Note(support="prism", text=skill.method, source=source)]
        return []
