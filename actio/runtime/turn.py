"""One request on its way through the graph."""

import heapq
import time
import uuid
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.models.completion import Json
from actio.runtime.lineage import Lineage
from actio.runtime.request import ChatRequest, CompletionRequest, Supports, parse
from actio.runtime.traces.trace import (
    GatherStep,
    GenerateStep,
    Provenance,
    ReadStep,
    Step,
    Trace,
    Usage,
)
from actio.supports.base import Note, Scene, SupportName

S = TypeVar("S", bound=Step)

_PREVIEW_CHARACTERS = 200
_RECIPIENTS_SHOWN = 50

Sink = Callable[[list[bytes]], Awaitable[None]]
"""Takes a stream's chunks, as raw JSON, as soon as they may be sent."""


@dataclass(slots=True)
class Placement:
    """Where a reply belongs in a space."""

    disclosure: Disclosure
    cache_salt: str
    to: tuple[str, ...] | None = None
    """The recipients, where they are fewer than the members."""
    answers: str | None = None
    reply_id: str | None = None
    sources: set[str] = field(default_factory=set)
    """The keys of the events that the messages hold."""
    activations: bool = False
    """Whether the space saves them for every reply."""


@dataclass(slots=True)
class Turn:
    request: CompletionRequest | ChatRequest
    fields: Json
    """The upstream body as the caller gave it, less what is meant for Actio."""
    supports: Supports
    trace: Trace
    activations: bool | None = None
    """Whether the model's states are to be saved. None leaves it to the space and to sampling."""
    sink: Sink | None = None
    dry_run: bool = False
    traceparent: str | None = None
    """The caller's W3C trace context."""
    lineage: Lineage | None = None
    """The ids of the turn's own spans, if any are exported."""
    headers: dict[str, str] = field(default_factory=dict)
    """Sent with each of the turn's upstream calls."""
    started: float = field(default_factory=time.perf_counter)

    # Each step fills in the next few.
    messages: list[Json] = field(default_factory=list)
    scene: Scene = field(default_factory=lambda: Scene(""))
    placement: Placement | None = None
    people: set[str] = field(default_factory=set)
    repeats: Provenance | None = None
    """The events that the messages of a request with no memory happen to hold."""
    fewer_turns: Iterator[list[Json]] = field(default_factory=lambda: iter(()))
    """Ever shorter forms of the messages, where Actio drew them from the ledger."""
    housekeeping: bool = False
    chosen: tuple[SupportName, ...] = ()
    gathered: list[Note] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    room: Literal["full", "short", "none"] = "full"
    correction: str = ""
    secrets: list[Event] = field(default_factory=list)
    body: Json = field(default_factory=dict)
    completion: Json = field(default_factory=dict)
    held: list[bytes] | None = None
    """The chunks of a stream that waits for the check."""
    stored: Event | None = None

    @classmethod
    def for_completion(cls, body: Any) -> "Turn":
        request = parse(CompletionRequest, body)
        fields = {name: value for name, value in body.items() if name != "actio"}
        options = request.actio
        trace = _new_trace("completions", request, options.space if options else None)
        if options is None:
            return cls(request, fields, "auto", trace)
        return cls(request, fields, options.supports, trace, options.activations)

    @classmethod
    def for_chat(cls, space: str, conversation: str, body: Any) -> "Turn":
        request = parse(ChatRequest, body)
        trace = _new_trace("chat", request, space)
        trace.conversation = conversation
        return cls(request, request.upstream_fields(), request.supports, trace, request.activations)

    @property
    def elapsed_ms(self) -> float:
        return round((time.perf_counter() - self.started) * 1000, 3)

    @property
    def events_in_prompt(self) -> set[str]:
        held = self.placement.sources if self.placement else set()
        return held.union(*(note.events for note in self.notes))

    @property
    def events_gathered(self) -> set[str]:
        """Those that the trace quotes, whether or not their notes fitted."""
        steps = (step for step in self.trace.steps if isinstance(step, GatherStep))
        return {key for step in steps for note in step.notes for key in note.events}

    @property
    def wants_usage(self) -> bool:
        options = self.request.stream_options
        return bool(options and options.include_usage)

    @property
    def provenance(self) -> Provenance:
        people = sorted(self.people - {""})
        if self.repeats:
            return self.repeats._replace(people=people)
        events = self.events_in_prompt | self.events_gathered
        if self.stored:
            events.add(self.stored.key)
        position = self.placement.disclosure.position if self.placement else 0
        return Provenance(sorted(events), people, position)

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
        # These hold a space's words with no link to its events, so erasure could miss them.
        unlinked = self.placement is None and (self.housekeeping or trace.status != "ok")
        trace.redacted = trace.space is not None and unlinked

    def describe_scene(self, step: ReadStep) -> None:
        self.trace.person = self.scene.speaker
        self.trace.preview = " ".join(self.scene.text[:_PREVIEW_CHARACTERS].split())
        if memory := self.scene.memory:
            step.replier = memory.replier
            step.recipients = heapq.nsmallest(_RECIPIENTS_SHOWN, memory.recipients)
            step.recipient_count = len(memory.recipients)

    @contextmanager
    def step(self, step: S) -> Iterator[S]:
        """Add a step to the trace and time it, however it ends."""
        self.trace.steps.append(step)
        step.start_ms = self.elapsed_ms
        try:
            yield step
        finally:
            step.ms = round(self.elapsed_ms - step.start_ms, 3)


def _new_trace(
    route: Literal["completions", "chat"],
    request: CompletionRequest | ChatRequest,
    space: str | None,
) -> Trace:
    return Trace(
        id=f"tr_{uuid.uuid4().hex}",
        time=datetime.now(UTC),
        route=route,
        space=space,
        stream=bool(request.stream),
    )
