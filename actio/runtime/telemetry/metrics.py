"""Counts and timings for Prometheus, drawn from each finished trace. No label holds users' text."""

import asyncio
from itertools import product
from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from actio.errors import InvalidRequestError, UnavailableError, UpstreamError
from actio.runtime.jobs import queues
from actio.runtime.jobs.worker import FAILED_JOBS
from actio.runtime.traces.trace import CheckStep, GatherStep, GenerateStep, Status, Trace
from actio.store import Store
from actio.supports import SUPPORT_NAMES

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)
_BROKEN_CALLS = (
    "upstream_unreachable",
    "upstream_timeout",
    "upstream_disconnected",
    "upstream_invalid",
)
_CAUSES = (
    *_BROKEN_CALLS,
    "upstream_error",
    "upstream_busy",
    "upstream_denied",
    "invalid_request",
    "unavailable",
    "internal",
)
_SURVEY_SECONDS = 3
_MOST_COUNTED_JOBS = 1000


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"actio_{name}", meaning, labels, registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"actio_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            return Histogram(f"actio_{name}", meaning, labels, buckets=_SECONDS, registry=registry)

        requests = counter("requests", "Completions and chat turns.", "route", "status")
        failures = counter("failures", "Requests that failed.", "cause")
        runs = counter("support_runs", "Runs of a support.", "support", "outcome")
        tokens = counter("tokens", "Tokens of the calls that made replies.", "kind")
        support_time = histogram("support_seconds", "A support's time.", "support")
        # Made now, a series starts at 0, so `rate` sees its first event. It also saves a look-up.
        routes, outcomes = ("completions", "chat"), ("noted", "nothing", "skipped")
        self._requests = {key: requests.labels(*key) for key in product(routes, get_args(Status))}
        self._failures = {cause: failures.labels(cause) for cause in _CAUSES}
        self._runs = {key: runs.labels(*key) for key in product(SUPPORT_NAMES, outcomes)}
        self._tokens = {kind: tokens.labels(kind) for kind in ("prompt", "completion", "cached")}
        self._support_time = {name: support_time.labels(name) for name in SUPPORT_NAMES}

        self._findings = counter("check_findings", "Faults that the check found.", "kind")
        self._duration = histogram("request_seconds", "A request's whole time.")
        self._added = histogram("added_seconds", "A request's time outside upstream calls.")
        self._first_chunk = histogram("first_chunk_seconds", "A stream's time to its first chunk.")
        self.refusals = counter("refusals", "Requests turned away at the door.", "reason")
        self.dropped_traces = counter("dropped_traces", "Traces that the store could not take.")
        self.in_flight = 0
        gauge("requests_in_flight", "Replies under way.").set_function(lambda: self.in_flight)
        self.queue_depth = gauge("queue_depth", "Jobs waiting or running.", "queue")
        self._set_aside = gauge("jobs_set_aside", "Jobs that failed on every attempt.")
        self._store_up = gauge("store_up", "1 if the store answered during this scrape.")

    def observe(self, trace: Trace, cause: str | None = None) -> None:
        self._requests[trace.route, trace.status].inc()
        if cause:
            self._failures[cause].inc()
        self._duration.observe(trace.ms / 1000)
        self._added.observe(trace.added_ms / 1000)
        usage = trace.usage
        counts = (usage.prompt_tokens, usage.completion_tokens, usage.cached_tokens)
        for series, count in zip(self._tokens.values(), counts, strict=True):
            if count > 0:
                series.inc(count)
        for step in trace.steps:
            if type(step) is GatherStep:
                outcome = "skipped" if step.skipped else "noted" if step.notes else "nothing"
                self._runs[step.support, outcome].inc()
                self._support_time[step.support].observe(step.ms / 1000)
            elif type(step) is GenerateStep and step.first_chunk_ms and step.purpose == "reply":
                # A stream that is held back for the check reaches the caller only at the end.
                waited = trace.ms if step.held_back else step.first_chunk_ms
                self._first_chunk.observe(waited / 1000)
            elif type(step) is CheckStep:
                for finding in step.findings:
                    self._findings.labels(finding.kind).inc()

    async def scrape(self, store: Store) -> bytes:
        """All the figures in Prometheus's text format. A store that is down is one of them."""
        try:
            async with asyncio.timeout(_SURVEY_SECONDS):
                for queue in queues.ALL:
                    self.queue_depth.labels(queue).set(await store.depth(queue))
                self._set_aside.set(len(await store.latest(FAILED_JOBS, None, _MOST_COUNTED_JOBS)))
            self._store_up.set(1)
        except (UnavailableError, TimeoutError):
            self._store_up.set(0)
        return self.exposition()

    def exposition(self) -> bytes:
        return generate_latest(self._registry)


def cause_of(error: Exception) -> str:
    """One of a few fixed words. An error's own message and code may quote the request."""
    if isinstance(error, UpstreamError):
        if error.code in _BROKEN_CALLS:
            return error.code
        if error.status in (429, 503):
            return "upstream_busy"
        if error.status in (401, 403):
            return "upstream_denied"
        return "invalid_request" if error.status < 500 else "upstream_error"
    if isinstance(error, InvalidRequestError):
        return "invalid_request"
    return "unavailable" if isinstance(error, UnavailableError) else "internal"
