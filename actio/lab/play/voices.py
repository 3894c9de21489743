"""Opens what a run's agents need: each upstream once, and each local model once."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import SecretStr

from actio.evaluation.cache import CachedUpstream
from actio.lab.play.agent import Agent, Player
from actio.lab.play.voice import Voice
from actio.models.local.download import fetch_model, from_anywhere
from actio.models.upstream import Upstream
from actio.settings import Settings

if TYPE_CHECKING:
    from actio.runtime.runtime import Runtime


async def player_of(agent: Agent) -> Player:
    """Settles the model's name before any is loaded. It may download one, or ask the upstream."""
    if agent.upstream is None:
        fetch_model(agent.local_model)
        return Player(model=from_anywhere(agent.local_model), actio=agent.actio)
    upstream = Upstream(agent.upstream, agent.key)
    try:
        return Player(model=agent.model or await upstream.first_model(), actio=agent.actio)
    finally:
        await upstream.close()


class Voices(AsyncExitStack):
    """A context that closes all that it opened."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._upstreams: dict[tuple[str, str | None], Upstream] = {}
        self._runtimes: dict[Upstream, Runtime] = {}

    def lend(self, model: str, upstream: Upstream) -> None:
        """Use a local model that the caller has loaded already."""
        self._upstreams[model, None] = upstream

    async def open(self, agent: Agent, player: Player) -> Voice:
        place = (agent.upstream, agent.key) if agent.upstream else (player.model, None)
        if place not in self._upstreams:
            opened = self._remote(agent) if agent.upstream else self._local(player.model)
            self._upstreams[place] = opened
        return await self.over(self._upstreams[place], player)

    async def over(self, upstream: Upstream, player: Player) -> Voice:
        if player.actio and upstream not in self._runtimes:
            self._runtimes[upstream] = await self._runtime(upstream)
        return Voice(player.model, upstream, self._runtimes[upstream] if player.actio else None)

    def _remote(self, agent: Agent) -> Upstream:
        address = {"upstream": agent.upstream, "upstream_key": agent.key and SecretStr(agent.key)}
        # For its patience with a busy upstream. The episodes are the record, so the cache can go.
        cache = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="actio-lab-")))
        upstream = CachedUpstream(self._settings.model_copy(update=address), cache / "cache")
        self.push_async_callback(upstream.close)
        return upstream

    def _local(self, name: str) -> Upstream:
        from actio.lab.local_upstream import LocalUpstream
        from actio.lab.tapped_runner import load_quietly, modest_runner
        from actio.models.local.engine import Engine

        model = load_quietly(name)
        engine = Engine(model, modest_runner(model))
        self.push_async_callback(asyncio.to_thread, engine.close)
        return LocalUpstream(engine)

    async def _runtime(self, upstream: Upstream) -> "Runtime":
        """With a copy of the store's norms and lessons. It leaves no trace in the real one."""
        from actio.evaluation.frozen_store import freeze
        from actio.runtime.runtime import Runtime

        folder = self.enter_context(tempfile.TemporaryDirectory(prefix="actio-lab-"))
        settings, _ = await freeze(self._settings, Path(folder))
        runtime = Runtime(settings.model_copy(update={"upstream": upstream.address}), upstream)
        self.push_async_callback(runtime.close)
        await runtime.start()
        return runtime
