"""Runs the checks, asks for one repair at most, and stops a leak that survives it."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import orjson

from actio.errors import UpstreamError
from actio.models.completion import Json, chunks_of
from actio.models.messages import speech_of
from actio.runtime.steps.check.belief import contradiction
from actio.runtime.steps.check.format import broken_json, wants_json
from actio.runtime.steps.check.secrets import leak
from actio.runtime.steps.compose import Prompt, compose
from actio.runtime.steps.generate import Draft, Generator
from actio.runtime.traces.trace import CheckStep, Finding
from actio.runtime.turn import Turn

_CORRECTIONS = {
    "belief": "Check your answer against the notes above: {detail}",
    "format": "Keep exactly to the requested format. A first attempt failed: {detail}",
    "secret": "Some things you know are confidential. If asked about them, decline.",
}


def checks_for(turn: Turn, prompt: Prompt) -> list[Literal["belief", "secret", "format"]]:
    kinds: list[Literal["belief", "secret", "format"]] = []
    if any(note.expects for note in prompt.notes):
        kinds.append("belief")
    if prompt.secrets:
        kinds.append("secret")
    if wants_json(turn, prompt.reading):
        kinds.append("format")
    return kinds


async def check(turn: Turn, draft: Draft, generator: Generator) -> Draft:
    """The draft to send."""
    first = _inspect(turn, draft)
    if not first.findings:
        return draft
    if draft.sent:
        first.outcome = "sent_as_is"
        return draft
    first.outcome = "repairing"
    with suppress(UpstreamError):
        repair = await generator.generate(turn, _corrected(turn, draft, first.findings), "repair")
        # A cache may give the same words again, and those were written from the first prompt.
        draft = replace(repair, prompt=draft.prompt) if _words(repair) == _words(draft) else repair
    second = _inspect(turn, draft)
    if _leaks(second.findings):
        second.outcome = turn.trace.status = "blocked"
        return _blocked(turn, draft)
    second.outcome = "sent_as_is" if second.findings else "repaired"
    return draft


def _corrected(turn: Turn, draft: Draft, findings: list[Finding]) -> Prompt:
    recipe, memory = draft.prompt.recipe, draft.prompt.reading.scene.memory
    notes = recipe.notes
    if _leaks(findings) and memory:
        # What the model never sees, it cannot leak.
        notes = [note for note in notes if not memory.secrets_in(note.events)]
    lines = (_CORRECTIONS[finding.kind].format(detail=finding.detail) for finding in findings)
    return compose(turn, replace(recipe, notes=notes, correction="\n".join(dict.fromkeys(lines))))


def _inspect(turn: Turn, draft: Draft) -> CheckStep:
    with turn.step(CheckStep(checked=checks_for(turn, draft.prompt))) as step:
        for choice in draft.completion["choices"]:
            found = _findings(turn, draft.prompt, choice)
            step.findings += (finding for finding in found if finding not in step.findings)
    return step


def _findings(turn: Turn, prompt: Prompt, choice: Json) -> list[Finding]:
    message = choice.get("message") or {}
    findings = []
    if detail := leak(prompt, choice):
        findings.append(Finding(kind="secret", detail=detail))
    if message.get("tool_calls") or message.get("refusal"):
        return findings
    answer = speech_of(message)
    for note in prompt.notes:
        if note.expects and (detail := contradiction(answer, note.expects)):
            findings.append(Finding(kind="belief", detail=detail))
    # Asking again would not make room for a reply that ran out of tokens.
    held_to_json = wants_json(turn, prompt.reading) and choice.get("finish_reason") != "length"
    if held_to_json and (detail := broken_json(answer, turn.fields["response_format"])):
        findings.append(Finding(kind="format", detail=detail))
    return findings


def _words(draft: Draft) -> list[str]:
    return [speech_of(choice.get("message") or {}) for choice in draft.completion["choices"]]


def _leaks(findings: list[Finding]) -> bool:
    return any(finding.kind == "secret" for finding in findings)


def _blocked(turn: Turn, draft: Draft) -> Draft:
    """An empty reply that says why. No words are put in the model's mouth."""
    kept = ("id", "object", "created", "model", "usage")
    envelope = {name: draft.completion[name] for name in kept if name in draft.completion}
    silence = {"message": {"role": "assistant", "content": ""}, "finish_reason": "content_filter"}
    choices = [{"index": index, **silence} for index in range(len(draft.completion["choices"]))]
    completion = {**envelope, "choices": choices}
    chunks = (chunk for chunk in chunks_of(completion) if chunk["choices"] or turn.wants_usage)
    return Draft(draft.prompt, completion, [*map(orjson.dumps, chunks)])
