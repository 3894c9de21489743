"""One request as it came, and its trace. What the steps make of it is in the graph's state."""

import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Self, TypeVar

from actio.models.completion import Json
from actio.runtime.request import ChatRequest, CompletionRequest, Options, parse
from actio.runtime.telemetry.lineage import Lineage
from actio.runtime.traces.trace import (
    GatherStep,
    GenerateStep,
    Provenance,
    ReadStep,
    RecordStep,
    Step,
    Trace,
    Usage,
    new_trace_id,
)
from actio.store import path

S = TypeVar("S", bound=Step)

Sink = Callable[[list[bytes]], Awaitable[None]]
"""Takes a stream's chunks, as raw JSON, as soon as they may be sent."""

_NO_OPTIONS = Options.model_validate({})


@dataclass(slots=True)
class Turn:
    request: CompletionRequest | ChatRequest
    options: Options | ChatRequest
    """Where the request states `supports`, `context`, `activations` and `replier`."""
    fields: Json
    """The upstream body as the caller gave it, less what is meant for Actio."""
    trace: Trace
    sink: Sink | None = None
    dry_run: bool = False
    own: bool = False
    """Actio itself asks: to replay, evaluate or play an agent."""
    continues: bool = False
    """Its earlier messages are from `previous_response_id`."""
    traceparent: str | None = None
    """The caller's W3C trace context."""
    lineage: Lineage | None = None
    """The ids of the turn's own spans, if any are exported."""
    headers: dict[str, str] = field(default_factory=dict)
    """Sent with each of the turn's upstream calls."""
    brought: Provenance = field(default_factory=lambda: Provenance([], [], 0))
    """Whose words the messages hold. It outlives a step that fails, so that erasure finds them."""
    withheld: list[str] = field(default_factory=list)
    """The ids of the withholdings that its message gave rise to, or falls under."""
    warning: str | None = None
    """What the caller may not have meant, and its remedy."""
    started: float = field(default_factory=time.perf_counter)

    @classmethod
    def for_completion(cls, body: Any, *, own: bool = False) -> Self:
        request = parse(CompletionRequest, body)
        fields = {name: value for name, value in body.items() if name != "actio"}
        options = request.actio or _NO_OPTIONS
        trace = _new_trace("completions", request, options.space, options.conversation)
        trace.redacted = bool(options.temporary)
        return cls(request, options, fields, trace, own=own)

    @classmethod
    def for_chat(cls, space: str, conversation: str, body: Any) -> Self:
        request = parse(ChatRequest, body)
        trace = _new_trace("chat", request, space, conversation)
        return cls(request, request, request.upstream_fields(), trace)

    @property
    def elapsed_ms(self) -> float:
        return round((time.perf_counter() - self.started) * 1000, 3)

    @property
    def wants_usage(self) -> bool:
        options = self.request.stream_options
        return bool(options and options.include_usage)

    @property
    def provenance(self) -> Provenance:
        """Whose words the trace holds, whether or not their notes fitted."""
        events = set(self.brought.events)
        for step in self.trace.steps:
            if isinstance(step, GatherStep):
                events.update(*(note.events for note in step.notes))
            elif isinstance(step, RecordStep) and step.event:
                events.add(path(self.trace.conversation or "", step.event))
        return self.brought._replace(events=sorted(events))

    @contextmanager
    def step(self, step: S) -> Iterator[S]:
        """Add a step to the trace and time it, however it ends."""
        self.trace.steps.append(step)
        step.start_ms = self.elapsed_ms
        try:
            yield step
        finally:
            step.ms = round(self.elapsed_ms - step.start_ms, 3)

    def finish_trace(self) -> None:
        trace = self.trace
        calls = [step for step in trace.steps if isinstance(step, GenerateStep)]
        counts = [call.usage for call in calls if call.usage]
        trace.ms = self.elapsed_ms
        trace.added_ms = round(trace.ms - sum(call.ms for call in calls), 3)
        trace.usage = Usage(
            prompt_tokens=sum(count.prompt_tokens for count in counts),
            completion_tokens=sum(count.completion_tokens for count in counts),
            cached_tokens=sum(count.cached_tokens for count in counts),
            estimated=any(count.estimated for count in counts),
        )
        if trace.space is not None and trace.status != "ok":
            # Words that never reached the ledger have no event by which erasure could find them.
            trace.redacted |= not any(isinstance(s, ReadStep) and s.replier for s in trace.steps)


def _new_trace(
    route: Literal["completions", "chat"],
    request: CompletionRequest | ChatRequest,
    space: str | None,
    conversation: str | None,
) -> Trace:
    return Trace(
        id=new_trace_id(),
        time=datetime.now(UTC),
        route=route,
        space=space,
        conversation=conversation,
        stream=bool(request.stream),
    )
