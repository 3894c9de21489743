"""Runs the checks, asks for one repair at most, and stops a leak that survives it."""

from typing import Literal

import orjson

from actio.errors import UpstreamError
from actio.models.completion import Json, chunks_of
from actio.models.messages import text_of
from actio.runtime.check.belief import contradiction
from actio.runtime.check.format import broken_format, wants_json
from actio.runtime.check.secrets import leak
from actio.runtime.compose import compose
from actio.runtime.generate import Generator
from actio.runtime.traces.trace import CheckStep, Finding
from actio.runtime.turn import Turn

_CORRECTIONS = {
    "belief": "Check your answer against the notes above: {detail}",
    "format": "Keep exactly to the requested format. A first attempt failed: {detail}",
    "secret": "Some things you know are confidential. If asked about them, decline.",
}


def checks_for(turn: Turn) -> list[Literal["belief", "secret", "format"]]:
    kinds: list[Literal["belief", "secret", "format"]] = []
    if any(note.expects for note in turn.notes):
        kinds.append("belief")
    if turn.secrets:
        kinds.append("secret")
    if wants_json(turn):
        kinds.append("format")
    return kinds


async def check(turn: Turn, generator: Generator, budget: int) -> None:
    """Leave in the turn the completion to send, and release a stream that was held back."""
    first = _inspect(turn)
    already_sent = turn.sink is not None and turn.held is None
    if first.findings and already_sent:
        first.outcome = "sent_as_is"
    elif first.findings:
        first.outcome = "repairing"
        await _repair(turn, first.findings, generator, budget)
    if turn.sink and turn.held:
        await turn.sink(turn.held)


async def _repair(turn: Turn, findings: list[Finding], generator: Generator, budget: int) -> None:
    draft = turn.completion, turn.held, turn.notes
    if _leaks(findings) and turn.placement:
        # What the model never sees, it cannot leak.
        secrets_in = turn.placement.disclosure.secrets_in
        turn.gathered = [note for note in turn.gathered if not secrets_in(note.events)]
    lines = (_CORRECTIONS[finding.kind].format(detail=finding.detail) for finding in findings)
    turn.correction = "\n".join(dict.fromkeys(lines))
    compose(turn, budget)
    try:
        await generator.generate(turn, "repair")
    except UpstreamError:
        turn.completion, turn.held, turn.notes = draft
    second = _inspect(turn)
    if not second.findings:
        second.outcome = "repaired"
    elif not _leaks(second.findings):
        second.outcome = "sent_as_is"
    else:
        second.outcome = "blocked"
        _block(turn)


def _inspect(turn: Turn) -> CheckStep:
    with turn.step(CheckStep(checked=checks_for(turn))) as step:
        for choice in turn.completion["choices"]:
            step.findings += (f for f in _findings(turn, choice) if f not in step.findings)
    return step


def _findings(turn: Turn, choice: Json) -> list[Finding]:
    message = choice.get("message") or {}
    findings = []
    if detail := leak(turn, choice):
        findings.append(Finding(kind="secret", detail=detail))
    if message.get("tool_calls") or message.get("refusal"):
        return findings
    answer = text_of(message).rpartition("</think>")[2]
    for note in turn.notes:
        if note.expects and (detail := contradiction(answer, note.expects)):
            findings.append(Finding(kind="belief", detail=detail))
    # Asking again would not make room for a reply that ran out of tokens.
    if choice.get("finish_reason") != "length" and (detail := broken_format(turn, answer)):
        findings.append(Finding(kind="format", detail=detail))
    return findings


def _leaks(findings: list[Finding]) -> bool:
    return any(finding.kind == "secret" for finding in findings)


def _block(turn: Turn) -> None:
    """Send an empty reply that says why. No words are put in the model's mouth."""
    kept = ("id", "object", "created", "model", "usage")
    envelope = {name: turn.completion[name] for name in kept if name in turn.completion}
    silence = {"message": {"role": "assistant", "content": ""}, "finish_reason": "content_filter"}
    choices = [{"index": index, **silence} for index in range(len(turn.completion["choices"]))]
    turn.completion = {**envelope, "choices": choices}
    turn.trace.status = "blocked"
    if turn.held is not None:
        chunks = chunks_of(turn.completion)
        turn.held = [
            orjson.dumps(chunk) for chunk in chunks if chunk["choices"] or turn.wants_usage
        ]
