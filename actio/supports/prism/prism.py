"""The support: route a scene to a skill, and word the note."""

import asyncio
import logging
from contextlib import suppress
from functools import cached_property

from actio.errors import UnavailableError
from actio.models.embedder import Embedder
from actio.settings import Settings
from actio.store.shared_task import SharedTask
from actio.supports import SupportName
from actio.supports.base import Note, Scene
from actio.supports.prism.excerpt import Excerpt, is_brief
from actio.supports.prism.library import Library
from actio.supports.prism.meaning import Meaning
from actio.supports.prism.note import write_note
from actio.supports.prism.router import Route, Router

logger = logging.getLogger(__name__)


class Prism:
    name: SupportName = "prism"

    def __init__(self, settings: Settings, embedder: Embedder) -> None:
        self._settings = settings
        self._embedder = embedder
        self._meaning: Meaning | None = None
        self._loading = SharedTask(self._load_meaning)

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
        await asyncio.gather(asyncio.to_thread(lambda: self._router), self._loading())

    async def gather(self, scene: Scene) -> list[Note]:
        route = await self.route(scene)
        return [write_note(route)] if route else []

    async def route(self, scene: Scene) -> Route | None:
        """The route of the last message. A short one may lean on the user's turn before it."""
        before = next((line for line in reversed(scene.earlier) if line.role == "user"), None)
        if before and is_brief(scene.text) and not self._router.route(Excerpt.of(scene.text)):
            return await self._route(f"{before.text}\n{scene.text}")
        return await self._route(scene.text)

    async def _route(self, request: str) -> Route | None:
        odds = None
        with suppress(UnavailableError):
            if self._meaning is None:
                await self._loading()
            odds = await self._meaning.odds(request) if self._meaning else None
        return self._router.route(Excerpt.of(request), odds)

    async def _load_meaning(self) -> None:
        self._meaning = self._meaning or await Meaning.load(self._embedder)
