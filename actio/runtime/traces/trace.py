"""A trace: what Actio did with one request and why, as a list of typed steps."""

import re
import uuid
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from actio.errors import ActioError
from actio.memory.verdicts import Reason
from actio.runtime.traces.decision import Decision
from actio.supports import SupportName
from actio.supports.base import Note
from actio.text import abridge

Status = Literal["ok", "failed", "cancelled", "blocked"]

# Fields that hold names and Actio's own vocabulary, which a short message could equal by chance.
_LABELS = frozenset(
    """
    checked conversation decision events finish_reason id kind memory model object outcome person
    purpose recipients replier role route source space status support supports time type
    error_code person_name
    """.split()  # noqa: SIM905
)
_PREVIEW_CHARACTERS = 200
_SEARCHED_CHARACTERS = 8000
# An upstream chooses its own codes, and a trace with no text must not keep a sentence.
_CODE = re.compile(r"[\w.-]{1,64}", re.ASCII)


def new_trace_id() -> str:
    return f"tr_{uuid.uuid4().hex}"


class Provenance(NamedTuple):
    """Whose words a trace in a space holds."""

    events: list[str]
    people: list[str]
    position: int


class Usage(BaseModel, frozen=True):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    estimated: bool = Field(False, description="The upstream gave no count, so Actio guessed.")


class Timed(BaseModel):
    start_ms: float = 0
    ms: float = 0


class ReadStep(Timed):
    type: Literal["read"] = "read"
    memory: str = Field("", description="Whether memory was used, and if not, why.")
    replier: str | None = None
    recipients: list[str] = Field([], description="The first 50.")
    recipient_count: int = 0
    withheld: list[str] = Field([], description="The withholdings that the message is part of.")


class GateStep(Timed):
    type: Literal["gate"] = "gate"
    decision: Decision | None = None


class GatherStep(Timed):
    type: Literal["gather"] = "gather"
    support: SupportName
    notes: list[Note] = []
    remarks: list[str] = Field([], description="What else the support has to say for itself.")
    skipped: str | None = Field(None, description="Why it gave nothing: an error, or lateness.")


class ComposeStep(Timed):
    type: Literal["compose"] = "compose"
    added: str = Field("", description="The text put at the end of the last user message.")
    shortened: list[str] = Field([], description="The sources of notes sent in their short form.")
    dropped: list[str] = Field([], description="The sources of notes that did not fit.")
    events: list[str] = Field([], description="The ledger's events that are in the prompt.")
    withheld: dict[Reason, int] = Field({}, description="Relevant events kept out, by reason.")


class GenerateStep(Timed):
    type: Literal["generate"] = "generate"
    purpose: Literal["reply", "repair"] = "reply"
    request: dict[str, Any] = Field({}, description="The exact body sent to the upstream.")
    response: dict[str, Any] | None = Field(None, description="For a stream, its chunks joined.")
    usage: Usage | None = None
    prompt_token_ids: list[int] = Field([], description="Kept only to replay for activations.")
    token_ids: list[int] = Field([], description="Those of the first choice, likewise.")
    first_chunk_ms: float | None = None
    held_back: bool = False
    cut: bool = Field(False, description="By its count, the upstream dropped part of the prompt.")
    remedies: list[str] = Field([], description="How the request was fitted to this upstream.")
    error: str | None = None


class Finding(BaseModel):
    kind: Literal["belief", "secret", "format"]
    detail: str


class CheckStep(Timed):
    type: Literal["check"] = "check"
    checked: list[Literal["belief", "secret", "format"]] = []
    findings: list[Finding] = []
    outcome: Literal["passed", "repairing", "repaired", "sent_as_is", "blocked"] = "passed"


class RecordStep(Timed):
    type: Literal["record"] = "record"
    event: str | None = Field(None, description="The reply's id in the ledger, if it was stored.")


Step = Annotated[
    ReadStep | GateStep | GatherStep | ComposeStep | GenerateStep | CheckStep | RecordStep,
    Field(discriminator="type"),
]


class TraceSummary(BaseModel):
    id: str
    time: datetime
    route: Literal["completions", "chat"]
    status: Status = "ok"
    model: str | None = None
    space: str | None = None
    conversation: str | None = None
    person: str | None = None
    person_name: str | None = Field(None, description="What they were called, if not their id.")
    preview: str = Field("", description="The request's first words.")
    asked: str = Field("", description="The whole message, if it is longer. Lists leave it out.")
    supports: list[SupportName] = Field([], description="Those that added a note.")
    stream: bool = False
    ms: float = 0
    added_ms: float = Field(0, description="The time spent outside upstream calls for the reply.")
    usage: Usage = Usage()
    error: str | None = None
    error_status: int | None = Field(None, description="The HTTP status of the failure.")
    error_code: str | None = None
    failed_by: Literal["upstream", "actio"] | None = None
    refused: bool = Field(False, description="Actio turned it away before its first step.")

    def note_message(self, text: str) -> None:
        self.preview = " ".join(text[:_PREVIEW_CHARACTERS].split())
        if len(text) > _PREVIEW_CHARACTERS:
            self.asked = abridge(text, _SEARCHED_CHARACTERS)

    def fail(self, error: Exception) -> None:
        known = error if isinstance(error, ActioError) else ActioError(type(error).__name__)
        self.status, self.error, self.error_status = "failed", known.message, known.status
        self.failed_by = "upstream" if known.type == "upstream_error" else "actio"
        code = str(known.body()["error"].get("code") or "")
        self.error_code = code if _CODE.fullmatch(code) else None


class History(BaseModel):
    messages: list[dict[str, Any]]
    person: str | None
    conversation: str | None


class Trace(TraceSummary):
    steps: list[Step] = []
    reply: str | None = None
    activations: str | None = Field(None, description="Their route, if they were asked for.")
    history: History | None = Field(None, description="What `previous_response_id` goes on from.")
    redacted: bool = Field(False, description="It has timings and no text.")

    def without_text(self) -> Self:
        timings = [
            type(step)(**step.model_dump(include={"start_ms", "ms", "support", "usage", "outcome"}))
            for step in self.steps
        ]
        error = self.error and "The request failed."
        blank = dict.fromkeys(("reply", "person", "person_name", "history"))
        kept = {"preview": "", "asked": "", "error": error, "redacted": True, "steps": timings}
        return self.model_copy(update=blank | kept)

    def texts(self) -> Iterator[str]:
        """All that someone may have written in it."""
        pending: list[Any] = [self.model_dump(mode="json")]
        while pending:
            match pending.pop():
                case str(text):
                    yield text
                case list(parts):
                    pending += parts
                case dict(fields):
                    pending += (part for name, part in fields.items() if name not in _LABELS)
