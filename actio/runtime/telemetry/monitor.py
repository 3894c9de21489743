"""Tells operators about each turn: in the metrics, in the log and, if asked, as spans."""

import asyncio
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from opentelemetry.trace import SpanContext

from actio.runtime.telemetry.lineage import Lineage, parent_in, traceparent
from actio.runtime.telemetry.metrics import Metrics, cause_of
from actio.runtime.telemetry.spans import LONGEST_NAME
from actio.runtime.traces.trace import Trace

if TYPE_CHECKING:
    from actio.runtime.telemetry.span_exporter import SpanExporter

logger = logging.getLogger(__name__)

_LOGGED = {"route", "status", "space", "conversation", "supports", "ms", "added_ms"}


class Monitor:
    def __init__(self, metrics: Metrics, upstream: str) -> None:
        self._metrics = metrics
        self._upstream = upstream
        self._spans: SpanExporter | None = None

    async def start(self) -> None:
        """Begin to export spans, if the standard OTEL_* variables ask for that."""
        if self._spans is None and _export_is_wanted():
            self._spans = await asyncio.to_thread(_open_exporter, self._upstream)

    async def close(self) -> None:
        spans, self._spans = self._spans, None
        if spans:
            await spans.close()

    @contextmanager
    def watching(
        self, trace: Trace, caller: str | None, headers: dict[str, str]
    ) -> Iterator[Lineage | None]:
        """Put a `traceparent` among the headers, and report the trace, which the block finishes."""
        # With no spans of our own, the upstream's join the caller's directly.
        parent, lineage = parent_in(caller), None
        if self._spans:
            lineage = self._spans.lineage(parent)
            parent = lineage.own
        if parent:
            headers["traceparent"] = traceparent(parent)
        cause = None
        self._metrics.in_flight += 1
        try:
            yield lineage
        except Exception as error:
            cause = cause_of(error)
            raise
        finally:
            self._metrics.in_flight -= 1
            self._metrics.observe(trace, cause)
            if self._spans and lineage:
                self._spans.add(trace, lineage, cause)
            if logger.isEnabledFor(logging.INFO):
                _log_reply(trace, parent, cause)


def _log_reply(trace: Trace, parent: SpanContext | None, cause: str | None) -> None:
    fields = {
        "actio_trace": trace.id,
        "model": trace.model and trace.model[:LONGEST_NAME],
        **trace.model_dump(include=_LOGGED, exclude_none=True),
        "prompt_tokens": trace.usage.prompt_tokens,
        "completion_tokens": trace.usage.completion_tokens,
    }
    outcome: str = trace.status
    if cause:
        fields["cause"], outcome = cause, f"{outcome} ({cause})"
    if parent:
        fields |= {"trace_id": f"{parent.trace_id:032x}", "span_id": f"{parent.span_id:016x}"}
    joined = f", in trace {fields['trace_id']}" if parent else ""
    logger.info("Reply %s: %s after %.0f ms%s.", trace.id, outcome, trace.ms, joined, extra=fields)


def _export_is_wanted() -> bool:
    def variable(*names: str) -> str:
        values = (os.environ.get(f"OTEL_{name}", "").strip().lower() for name in names)
        return next(filter(None, values), "")

    endpoint = variable("EXPORTER_OTLP_TRACES_ENDPOINT", "EXPORTER_OTLP_ENDPOINT")
    exporters = variable("TRACES_EXPORTER") or ("otlp" if endpoint else "none")
    if exporters == "none" or variable("SDK_DISABLED") == "true":
        return False
    protocol = variable("EXPORTER_OTLP_TRACES_PROTOCOL", "EXPORTER_OTLP_PROTOCOL")
    if "otlp" not in map(str.strip, exporters.split(",")):
        problem = "OTEL_TRACES_EXPORTER: only otlp is supported"
    elif protocol not in ("", "http/protobuf"):
        problem = "OTEL_EXPORTER_OTLP_PROTOCOL: only http/protobuf is supported"
    elif endpoint and not endpoint.startswith(("http://", "https://")):
        problem = "OTEL_EXPORTER_OTLP_ENDPOINT: expected a URL, such as http://127.0.0.1:4318"
    else:
        return True
    logger.warning("No spans are exported. %s.", problem)
    return False


def _open_exporter(upstream: str) -> "SpanExporter | None":
    from actio.runtime.telemetry.span_exporter import SpanExporter

    try:
        return SpanExporter(upstream)
    except (ValueError, OSError) as error:
        # A mistake in the telemetry's settings must not keep replies from being served.
        logger.warning("No spans are exported. An OTEL_* variable is wrong: %s", error)
        return None
