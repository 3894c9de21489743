"""The support: route a scene to a skill, and word the note."""

import asyncio
import logging
from functools import cached_property

from actio.settings import Settings
from actio.supports import SupportName
from actio.supports.base import Note, Scene
from actio.supports.prism.excerpt import Excerpt, is_brief
from actio.supports.prism.library import Library
from actio.supports.prism.note import write_note
from actio.supports.prism.router import Route, Router

logger = logging.getLogger(__name__)


class Prism:
    name: SupportName = "prism"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def library(self) -> Library:
        """The skills in force, read on first use. A broken file is logged and left out."""
        library = Library.from_settings(self._settings)
        for problem in library.problems:
            logger.warning("Skill problem: %s", problem.message)
        return library

    @cached_property
    def _router(self) -> Router:
        return Router(self.library)

    async def start(self) -> None:
        await asyncio.to_thread(lambda: self._router)

    async def gather(self, scene: Scene) -> list[Note]:
        route = self.route(scene)
        return [write_note(route)] if route else []

    def route(self, scene: Scene) -> Route | None:
        """The route of the last message. A short one may lean on the user's turn before it."""
        alone = self._router.route(Excerpt.of(scene.text))
        if alone or not is_brief(scene.text):
            return alone
        before = next((line for line in reversed(scene.earlier) if line.role == "user"), None)
        return self._router.route(Excerpt.of(f"{before.text}\n{scene.text}")) if before else None
