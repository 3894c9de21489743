"""Sends traces to an OpenTelemetry collector. Imported only when OTEL_* variables ask for it."""

import asyncio
import os
import random
import threading
from collections import deque
from importlib.metadata import version
from urllib.parse import urlsplit

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.sdk.trace.sampling import ALWAYS_ON, Decision
from opentelemetry.trace import (
    SpanContext,
    SpanKind,
    StatusCode,
    TraceFlags,
)

from actio.runtime.telemetry.lineage import Lineage, under
from actio.runtime.telemetry.spans import Span, request_span, step_spans
from actio.runtime.traces.trace import Trace

# Long enough for the reply to have left.
_DELAY_SECONDS = 0.01
_FAREWELL_SECONDS = 3
# The SDK's 2,048 are some 300 replies, too few for a busy gateway while one export is slow.
_QUEUED_SPANS = 8192
# Not the shared generator: an app that seeds it would get the same ids in every run.
_random = random.Random()


class SpanExporter:
    """It keeps its own provider, and leaves the process's global one alone."""

    def __init__(self, upstream: str) -> None:
        self._upstream = urlsplit(upstream)
        self._ids = _PlannedIds()
        release = version("actio-runtime")
        defaults = Resource.create({"service.name": "actio", "service.version": release})
        resource = defaults.merge(OTELResourceDetector().detect())
        # The sampler that the variables name decides once, before a turn, for all its spans.
        self._sampler = TracerProvider(shutdown_on_exit=False).sampler
        self._provider = TracerProvider(
            ALWAYS_ON, resource, shutdown_on_exit=False, id_generator=self._ids
        )
        size = None if os.environ.get("OTEL_BSP_MAX_QUEUE_SIZE") else _QUEUED_SPANS
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(), size))
        self._tracer = self._provider.get_tracer("actio", release)
        self._waiting: deque[tuple[Trace, Lineage, str | None]] = deque()

    def lineage(self, caller: SpanContext | None) -> Lineage:
        """A new turn's ids, and whether it is sampled."""
        trace_id = caller.trace_id if caller else _random.randrange(1, 2**128)
        decision = self._sampler.should_sample(under(caller), trace_id, "actio").decision
        inherited = caller.trace_flags & ~TraceFlags.SAMPLED if caller else 0
        flags = TraceFlags(inherited | (decision is Decision.RECORD_AND_SAMPLE))
        calls = {"reply": _span_id(), "repair": _span_id()}
        return Lineage(caller, SpanContext(trace_id, _span_id(), False, flags), calls)

    def add(self, trace: Trace, lineage: Lineage, cause: str | None) -> None:
        """Returns at once. The spans are built after the reply, and a thread sends them."""
        if lineage.own.trace_flags.sampled:
            self._waiting.append((trace, lineage, cause))
            asyncio.get_running_loop().call_later(_DELAY_SECONDS, self._record_next)

    async def close(self) -> None:
        """Send what is left, but wait only a little for a collector that does not answer."""
        while self._waiting:
            self._record_next()
        farewell = threading.Thread(target=self._provider.shutdown, daemon=True)
        farewell.start()
        await asyncio.to_thread(farewell.join, _FAREWELL_SECONDS)

    def _record_next(self) -> None:
        if not self._waiting:
            return
        trace, lineage, cause = self._waiting.popleft()
        began = int(trace.time.timestamp() * 1e6) * 1000
        self._ids.trace_id, self._ids.span_id = lineage.own.trace_id, lineage.own.span_id
        self._record(request_span(trace, cause), SpanKind.SERVER, under(lineage.caller), began)
        request = under(lineage.own)
        for span in step_spans(trace, cause, self._upstream):
            self._ids.span_id = lineage.calls[span.purpose] if span.purpose else _span_id()
            kind = SpanKind.CLIENT if span.purpose else SpanKind.INTERNAL
            self._record(span, kind, request, began)

    def _record(self, span: Span, kind: SpanKind, parent: Context, began: int) -> None:
        start, end = (began + int(ms * 1e6) for ms in (span.start_ms, span.end_ms))
        opened = self._tracer.start_span(span.name, parent, kind, span.attributes, start_time=start)
        if "error.type" in span.attributes:
            opened.set_status(StatusCode.ERROR)
        opened.end(end)


class _PlannedIds(RandomIdGenerator):
    """Gives the next span the ids that the upstream and the log were already told."""

    trace_id = span_id = 0

    def generate_trace_id(self) -> int:
        return self.trace_id

    def generate_span_id(self) -> int:
        return self.span_id


def _span_id() -> int:
    return _random.randrange(1, 2**64)
