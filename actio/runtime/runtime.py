"""All of Actio's parts, wired together once. The gateway, the worker and `Actio` each hold one."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from actio.errors import InvalidRequestError
from actio.memory.event import Event
from actio.memory.fingerprint import Seal
from actio.memory.ledger import Ledger
from actio.models.completion import Json, first_message
from actio.models.embedder import Embedder
from actio.models.messages import as_resent, text_of
from actio.models.upstream import Upstream, sending
from actio.runtime.graph import Graph, State
from actio.runtime.jobs import queues
from actio.runtime.jobs.activations import Activations
from actio.runtime.jobs.reading import Reading
from actio.runtime.jobs.worker import Handler, Worker
from actio.runtime.learning.feedback import Feedback
from actio.runtime.learning.replay import Replay
from actio.runtime.learning.teacher import Teacher
from actio.runtime.learning.trial import Trial
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.gate import Gate
from actio.runtime.steps.generate import Generator
from actio.runtime.telemetry.metrics import Metrics
from actio.runtime.telemetry.monitor import Monitor
from actio.runtime.traces.log import TraceLog
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.store import store_for
from actio.supports import SUPPORT_NAMES, SupportName
from actio.supports.base import Parts, Support
from actio.supports.norms import Norms
from actio.supports.prism import Prism
from actio.supports.sage import Sage
from actio.supports.sage.cases import Cases
from actio.supports.starling.reading.orders.heeding import Heeding
from actio.supports.starling.starling import Starling

T = TypeVar("T")


class Plan(BaseModel):
    supports: list[SupportName] = Field(description="Those that added a note.")
    request: dict[str, Any] = Field(description="The body that the upstream would be sent.")


class Outcome(NamedTuple):
    completion: Json
    request: Json
    """The body that the upstream was last sent."""
    recipients: frozenset[str]
    stored: Event | None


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
        self.ledger = Ledger(self.store, self.embedder, settings.kind, Seal.for_settings(settings))
        self.metrics = Metrics()
        self.monitor = Monitor(self.metrics, settings.upstream)
        self.traces = TraceLog(self.store, self.ledger, settings, self.metrics.dropped_traces.inc)
        self.activations = Activations(self.store, self.traces, settings)
        self.generator = Generator(self.upstream)
        parts = Parts(settings, self.store, self.embedder, self.upstream)
        self.supports: dict[SupportName, Support] = {
            name: import_module(f"actio.supports.{name}").build(parts) for name in SUPPORT_NAMES
        }
        self.prism, self.sage, self.norms = self._the(Prism), self._the(Sage), self._the(Norms)
        self.starling = self._the(Starling)
        self.reading = Reading(parts, self.ledger, self.starling.reader)
        self._heeding = Heeding(self.starling.reader)
        model_reads = settings.model_reader is not False
        self.spaces = Spaces(self.store, self.ledger, self.traces, self._heeding, model_reads)
        self.graph = Graph(
            settings,
            self.spaces,
            self.upstream.cards,
            Gate(settings),
            self.supports,
            self.generator,
            self.norms,
            self.sage,
        )
        self.spaces.erasers.append(self.norms.erase_space)
        self.feedback = self._feedback()
        self.spaces.forgetters.append(self.feedback.forgetting.sweep)
        self.spaces.erasers.append(self.feedback.forgetting.erase_space)
        self.traces.expirers.append(self.feedback.forgetting.expire)
        self._default_model = settings.model

    async def start(self) -> None:
        """Load all that a first request would wait for. After a failure it may be called again."""
        await self.monitor.start()
        await asyncio.gather(self.embedder.start(), asyncio.to_thread(lambda: self.graph.compiled))
        await self.upstream.cards.learn()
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

    async def run(self, turn: Turn) -> Outcome:
        """Take a turn through the graph. However that ends, a trace is kept."""
        watching = self.monitor.watching(turn.trace, turn.traceparent, turn.headers)
        with watching as turn.lineage, sending(turn.headers), self._tracing(turn):
            state = await self._through_graph(turn)
            draft, memory = state["draft"], state["reading"].scene.memory
            if sources := draft.prompt.sources:
                sources.vouch_for(draft.completion, sources.space)
            if turn.sink and draft.held:
                await turn.sink([*draft.held])
            turn.trace.reply = text_of(reply := first_message(draft.completion))
            if turn.trace.history:
                turn.trace.history.messages.append(as_resent(reply))
        if state["choice"].activations:
            self.activations.queue(turn.trace)
        recipients = memory.recipients if memory else frozenset()
        request = self.generator.request_for(turn, draft.prompt)
        return Outcome(draft.completion, request, recipients, state.get("stored"))

    async def plan(self, turn: Turn) -> Plan:
        turn.dry_run = True
        prompt = (await self._through_graph(turn))["prompt"]
        return Plan(supports=turn.trace.supports, request=self.generator.request_for(turn, prompt))

    async def default_model(self) -> str:
        if self._default_model is None:
            self._default_model = await self.upstream.first_model()
        return self._default_model

    def worker(self) -> Worker:
        handlers: dict[str, Handler] = {
            queues.EMBED: self.embed,
            queues.READ: self.reading.run,
            **self.feedback.handlers,
        }
        return Worker(self.store, handlers)

    async def embed(self, job: Json) -> None:
        await self.ledger.embed_new(job["space"], self._heeding.heed)

    def _feedback(self) -> Feedback:
        lessons, cases = self.sage.lessons, Cases(self.store)
        ledger, traces, budget = self.ledger, self.traces, self.settings.note_budget
        replay = Replay(lessons, ledger, traces, self.upstream, budget)
        teacher = Teacher(lessons, ledger, replay, self.generator, self.embedder)
        trial = Trial(lessons, cases, replay, self.embedder, self.default_model)
        return Feedback(lessons, cases, ledger, traces, teacher, trial, self.default_model)

    async def _through_graph(self, turn: Turn) -> State:
        turn.trace.model = turn.fields["model"] = turn.request.model or await self.default_model()
        return await self.graph.run(turn)

    @contextmanager
    def _tracing(self, turn: Turn) -> Iterator[None]:
        trace = self.traces.running[turn.trace.id] = turn.trace
        try:
            yield
        except asyncio.CancelledError:
            trace.status = "cancelled"
            raise
        except Exception as error:
            trace.fail(error)
            raise
        finally:
            del self.traces.running[trace.id]
            turn.finish_trace()
            self.traces.add(trace, turn.provenance)

    def _the(self, kind: type[T]) -> T:
        return next(support for support in self.supports.values() if isinstance(support, kind))
