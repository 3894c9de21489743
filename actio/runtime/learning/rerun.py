"""A traced request, sent again without some supports' notes, to show what they changed.

Nothing is recalled afresh. The prompt is the one that disclosure allowed then, less some notes, so
a rerun can show the model nothing new. It leaves no trace and no event.
"""

import sys

from pydantic import BaseModel, ConfigDict, Field

from actio.errors import ConflictError
from actio.memory.ledger import Ledger
from actio.models.completion import first_message
from actio.models.messages import text_of
from actio.runtime.learning.rehearsal import rehearse, request_of
from actio.runtime.steps.generate import Generator
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import ComposeStep, GatherStep, GenerateStep, Trace
from actio.supports import SupportName
from actio.supports.base import Note


class RerunRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    without: list[SupportName] = Field(description="The supports whose notes are left out.")


class Rerun(BaseModel):
    reply: str = Field(description="It was not checked, so it is for the operator alone.")
    notes: list[Note] = Field(description="Those that stayed in the prompt.")
    original: str = Field(description="The reply to compare with: the first, before any repair.")


async def rerun(
    trace_id: str, wanted: RerunRequest, traces: TraceLog, ledger: Ledger, generator: Generator
) -> Rerun:
    trace = await traces.get(trace_id)
    request = {k: v for k, v in request_of(trace).items() if k not in ("stream", "stream_options")}
    if not request:
        cause = "keeps no text" if trace.redacted else "has no reply from the upstream"
        raise ConflictError(f"trace_id: this trace {cause}.", param="trace_id")
    notes = [note for note in _notes_sent(trace) if note.support not in wanted.without]
    await _require_current(trace, traces, ledger)
    reply = await rehearse(generator, request, notes, budget=sys.maxsize, own=False)
    await _require_current(trace, traces, ledger)
    drafts = (step.response for step in trace.steps if isinstance(step, GenerateStep))
    first = next(draft for draft in drafts if draft is not None)
    return Rerun(reply=reply, notes=notes, original=text_of(first_message(first)))


async def _require_current(trace: Trace, traces: TraceLog, ledger: Ledger) -> None:
    """An erasure takes effect in the ledger before it reaches the traces."""
    if trace.space is None:
        return
    held = await traces.provenance(trace)
    if (await ledger.space(trace.space)).outdated(held.events, held.position):
        raise ConflictError("trace_id: words in this trace were taken back.", param="trace_id")
    await traces.get(trace.id)


def _notes_sent(trace: Trace) -> list[Note]:
    """The notes of the first prompt that was answered, each in the form that it had there."""
    gathered: list[Note] = []
    added = ""
    for step in trace.steps:
        if isinstance(step, GatherStep):
            gathered += step.notes
        elif isinstance(step, ComposeStep):
            added = step.added
        elif isinstance(step, GenerateStep) and step.response is not None:
            break
    sent = []
    for note in gathered:
        if form := next((f for f in (note.text, note.short) if f and f in added), None):
            sent.append(note.model_copy(update={"text": form, "short": None}))
    return sent
