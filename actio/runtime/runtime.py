"""All of Actio's parts, wired together once. The gateway, the worker and `Actio` each hold one."""

import asyncio
from functools import cached_property, partial
from typing import Any

from pydantic import BaseModel, Field

from actio.errors import ActioError, InvalidRequestError
from actio.memory.fingerprint import Seal
from actio.memory.ledger import Ledger
from actio.models.completion import first_message
from actio.models.embedder import Embedder
from actio.models.messages import text_of
from actio.models.upstream import Upstream, sending
from actio.runtime import queues
from actio.runtime.activations import Activations
from actio.runtime.feedback import Feedback
from actio.runtime.gate import Gate
from actio.runtime.generate import Generator
from actio.runtime.metrics import Metrics
from actio.runtime.monitor import Monitor
from actio.runtime.readers import read_events
from actio.runtime.spaces import Spaces
from actio.runtime.traces.log import TraceLog
from actio.runtime.turn import Turn
from actio.runtime.worker import Handler, Worker
from actio.settings import Settings
from actio.store import store_for
from actio.supports.base import Support, SupportName
from actio.supports.norms import Norms
from actio.supports.prism import Prism
from actio.supports.sage import Sage
from actio.supports.starling.model_reader import ModelReader
from actio.supports.starling.starling import Starling


class Plan(BaseModel):
    supports: list[SupportName] = Field(description="Those that added a note.")
    request: dict[str, Any] = Field(description="The body that the upstream would be sent.")


class Runtime:
    def __init__(self, settings: Settings, upstream: Upstream | None = None) -> None:
        if settings.upstream is None:
            message = "upstream: give an OpenAI base URL, or start the engine with `actio serve`."
            raise InvalidRequestError(message, param="upstream")
        key = settings.upstream_key.get_secret_value() if settings.upstream_key else None
        self.settings = settings
        self.upstream = upstream or Upstream(settings.upstream, key, settings.upstream_timeout)
        self.store = store_for(settings)
        self.embedder = Embedder(settings.embedder)
        self.ledger = Ledger(self.store, self.embedder, settings.kind, _seal(settings))
        self.metrics = Metrics()
        self.monitor = Monitor(self.metrics, settings.upstream)
        self.traces = TraceLog(self.store, self.ledger, settings, self.metrics.dropped_traces.inc)
        self.spaces = Spaces(
            self.store, self.ledger, self.traces, settings.model_reader is not False
        )
        self.activations = Activations(self.store, self.traces, settings)
        self.gate = Gate(settings)
        self.generator = Generator(self.upstream, settings.note_budget)
        self.model_reader = ModelReader(self.upstream, self.store)
        self.prism = Prism(settings)
        self.starling = Starling(self.model_reader, settings)
        self.sage = Sage(self.store, self.embedder)
        self.norms = Norms(self.store, self.embedder, settings)
        self.spaces.erasers.append(self.norms.erase_space)
        self.feedback = Feedback(self)
        self.spaces.forgetters.append(self.feedback.forgetting.sweep)
        self.spaces.erasers.append(self.feedback.forgetting.erase_space)
        self.traces.expirers.append(self.feedback.forgetting.expire)
        supports: tuple[Support, ...] = (self.prism, self.starling, self.sage, self.norms)
        self.supports = {support.name: support for support in supports}
        self._default_model = settings.model

    async def start(self) -> None:
        """Load all that a first request would wait for. After a failure it may be called again."""
        await self.monitor.start()
        await asyncio.to_thread(lambda: self._graph)
        await self.embedder.start()
        for support in self.supports.values():
            await support.start()
        await self.store.check_format()

    async def close(self) -> None:
        await self.monitor.close()
        await self.activations.close()
        await self.traces.close()
        await self.upstream.close()
        await self.store.close()
        self.embedder.close()

    async def run(self, turn: Turn) -> None:
        """Take a turn through the graph. However that ends, a trace is kept."""
        with self.monitor.watching(turn), sending(turn.headers):
            await self._run_traced(turn)

    async def _run_traced(self, turn: Turn) -> None:
        trace = turn.trace
        try:
            trace.model = turn.fields["model"] = turn.request.model or await self.default_model()
            await self._graph.ainvoke({"turn": turn})
            trace.reply = text_of(first_message(turn.completion))
        except asyncio.CancelledError:
            trace.status = "cancelled"
            raise
        except Exception as error:
            trace.status = "failed"
            trace.error = error.message if isinstance(error, ActioError) else type(error).__name__
            raise
        finally:
            if not turn.dry_run:
                turn.finish_trace()
                self.traces.add(trace, turn.provenance)
                if turn.activations:
                    self.activations.queue(trace)

    async def plan(self, turn: Turn) -> Plan:
        turn.dry_run = True
        await self.run(turn)
        return Plan(supports=turn.trace.supports, request=self.generator.request_for(turn))

    async def default_model(self) -> str:
        if self._default_model is None:
            self._default_model = await self.upstream.first_model()
        return self._default_model

    def worker(self) -> Worker:
        handlers: dict[str, Handler] = {
            queues.EMBED: lambda job: self.ledger.embed_new(job["space"]),
            queues.READ: partial(read_events, self),
            queues.REFLECT: self.feedback.reflect,
            queues.TRIAL: self.feedback.try_lesson,
        }
        return Worker(self.store, handlers)

    @cached_property
    def _graph(self) -> Any:
        # LangGraph takes a second to import, and a worker never needs it.
        from actio.runtime.graph import build_graph

        return build_graph(self)


def _seal(settings: Settings) -> Seal:
    key = settings.erasure_key
    return Seal(key.get_secret_value() if key else None, settings.data / "erasure.key")
