"""Where a turn stands in a distributed trace, by W3C Trace Context."""

from typing import NamedTuple

from opentelemetry.context import Context
from opentelemetry.trace import NonRecordingSpan, SpanContext, get_current_span, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

_PROPAGATOR = TraceContextTextMapPropagator()


class Lineage(NamedTuple):
    """A turn's span ids. They are drawn first, for the upstream; the spans are built last."""

    caller: SpanContext | None
    own: SpanContext
    calls: dict[str, int]
    """The span of the upstream call for each purpose."""

    def traceparent(self, purpose: str) -> str:
        own = self.own
        return traceparent(SpanContext(own.trace_id, self.calls[purpose], False, own.trace_flags))


def parent_in(header: str | None) -> SpanContext | None:
    """None for a `traceparent` that is absent or malformed."""
    if not header:
        return None
    span = get_current_span(_PROPAGATOR.extract({"traceparent": header})).get_span_context()
    return span if span.is_valid else None


def traceparent(span: SpanContext) -> str:
    headers: dict[str, str] = {}
    _PROPAGATOR.inject(headers, under(span))
    return headers["traceparent"]


def under(parent: SpanContext | None) -> Context:
    return set_span_in_context(NonRecordingSpan(parent), Context()) if parent else Context()
