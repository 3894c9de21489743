"""A finished trace as spans, under OpenTelemetry's GenAI conventions. None holds users' text."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import SplitResult

from actio.runtime.traces.trace import (
    CheckStep,
    ComposeStep,
    GateStep,
    GatherStep,
    GenerateStep,
    Trace,
)

Attributes = dict[str, Any]

LONGEST_NAME = 200
"""A caller may send a model's name of any length."""

_OUTPUT_TYPES = {"text": "text", "json_object": "json", "json_schema": "json"}
# Stop sequences are left out: they are the caller's text.
_PARAMETERS: dict[str, tuple[str, type]] = {
    "temperature": ("temperature", float),
    "top_p": ("top_p", float),
    "top_k": ("top_k", int),
    "frequency_penalty": ("frequency_penalty", float),
    "presence_penalty": ("presence_penalty", float),
    "max_tokens": ("max_tokens", int),
    "max_completion_tokens": ("max_tokens", int),
    "seed": ("seed", int),
    "n": ("choice.count", int),
}


class Span(NamedTuple):
    name: str
    start_ms: float
    end_ms: float
    attributes: Attributes
    purpose: str | None = None
    """Set for a call to the upstream."""


def request_span(trace: Trace, cause: str | None) -> Span:
    attributes = {
        "actio.trace.id": trace.id,
        "actio.status": trace.status,
        "actio.space": trace.space,
        "actio.supports": trace.supports or None,
        "actio.added_ms": trace.added_ms,
        "gen_ai.conversation.id": trace.conversation,
        "error.type": cause,
    }
    return Span(f"actio {trace.route}", 0, trace.ms, _stated(attributes))


def step_spans(trace: Trace, cause: str | None, upstream: SplitResult) -> Iterator[Span]:
    attempts: dict[str, list[GenerateStep]] = {}
    for step in trace.steps:
        name: str = step.type
        attributes: Attributes = {}
        match step:
            case GenerateStep():
                attempts.setdefault(step.purpose, []).append(step)
                continue
            case GateStep(decision=decision) if decision:
                attributes = {"actio.gate.kind": decision.kind}
            case GatherStep():
                name = f"gather {step.support}"
                skipped = "skipped" if step.skipped else None
                attributes = {"actio.notes": len(step.notes), "error.type": skipped}
            case ComposeStep():
                attributes = {"actio.withheld": sum(step.withheld.values())}
            case CheckStep():
                kinds = [finding.kind for finding in step.findings] or None
                attributes = {"actio.check.outcome": step.outcome, "actio.check.findings": kinds}
        yield Span(name, step.start_ms, step.start_ms + step.ms, _stated(attributes))
    for steps in attempts.values():
        yield _call_span(trace, steps, cause, upstream)


def _call_span(
    trace: Trace, attempts: list[GenerateStep], cause: str | None, upstream: SplitResult
) -> Span:
    """The conventions want one span for a call and its retries."""
    start, last = attempts[0].start_ms, attempts[-1]
    failed = last.error is not None or (cause is not None and last.usage is None)
    attributes = {
        "gen_ai.operation.name": "chat",
        # The protocol, as the conventions allow where the server behind it is not known.
        "gen_ai.provider.name": "openai",
        "gen_ai.conversation.id": trace.conversation,
        "gen_ai.request.model": trace.model,
        "server.address": upstream.hostname,
        "server.port": upstream.port or (443 if upstream.scheme == "https" else 80),
        "actio.purpose": last.purpose,
        "actio.attempts": len(attempts),
        "error.type": (cause or "_OTHER") if failed else None,
        **_asked(last.request),
        **_answered(last.response or {}),
    }
    if last.first_chunk_ms is not None:
        attributes["gen_ai.response.time_to_first_chunk"] = (last.first_chunk_ms - start) / 1000
    if (usage := last.usage) and not usage.estimated:
        attributes["gen_ai.usage.input_tokens"] = usage.prompt_tokens
        attributes["gen_ai.usage.output_tokens"] = usage.completion_tokens
        attributes["gen_ai.usage.cache_read.input_tokens"] = usage.cached_tokens or None
    name = f"chat {trace.model}"[:LONGEST_NAME]
    return Span(name, start, last.start_ms + last.ms, _stated(attributes), last.purpose)


def _asked(request: dict[str, Any]) -> Attributes:
    """Actio passes some of these fields on unchecked, so they may hold anything."""
    attributes = {
        f"gen_ai.request.{name}": kind(value)
        for field, (name, kind) in _PARAMETERS.items()
        if type(value := request.get(field)) in (int, float) and abs(value or 0) < 2**63
    }
    if request.get("stream"):
        attributes["gen_ai.request.stream"] = True
    if isinstance(wanted := request.get("response_format"), dict):
        attributes["gen_ai.output.type"] = _OUTPUT_TYPES.get(_text(wanted.get("type")) or "")
    return attributes


def _answered(response: dict[str, Any]) -> Attributes:
    reasons = (_text(choice.get("finish_reason")) for choice in response.get("choices") or ())
    return {
        "gen_ai.response.id": _text(response.get("id")),
        "gen_ai.response.model": _text(response.get("model")),
        "gen_ai.response.finish_reasons": [reason for reason in reasons if reason] or None,
    }


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) else None


def _stated(attributes: Attributes) -> Attributes:
    return {
        name: value[:LONGEST_NAME] if isinstance(value, str) else value
        for name, value in attributes.items()
        if value is not None
    }
