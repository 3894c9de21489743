"""What the client sends and returns: the routes' JSON as it is, with its keys typed."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Literal, Required, TypedDict

from actio.supports import SupportName

Json = dict[str, Any]
Kind = Literal["group", "channel", "scene", "direct"]
Status = Literal["ok", "failed", "cancelled", "blocked"]
Role = Literal["member", "guest", "moderator"]


class SpaceSettings(TypedDict, total=False):
    disclosure: Literal["strict", "discreet"]
    kind: Kind | None
    timezone: str
    activations: bool
    training: bool


class ConversationUpdate(TypedDict, total=False):
    name: str | None
    kind: Kind | None
    parent: str | None
    public: bool | None
    members: Collection[str]


class Person(TypedDict, total=False):
    name: str | None
    aliases: Collection[str]
    role: Role


class NewEvent(TypedDict, total=False):
    type: Required[
        Literal[
            "join", "leave", "away", "back", "say", "narrate", "edit", "delete", "release", "seen"
        ]
    ]
    person: str
    text: str
    to: Collection[str]
    confidential: bool
    event: str
    id: str
    time: datetime | str
    reply_to: str
    metadata: Json


class PostedEvent(TypedDict):
    id: str
    text: str
    witnesses: list[str] | None
    """None above 1,000 people. The `witnesses` method pages through any number."""
    witness_count: int
    reply_to: str | None
    metadata: Json | None
    withheld: list[str]


class LoggedEvent(PostedEvent):
    type: str
    conversation: str
    position: int
    time: str
    person: str | None
    to: list[str] | None
    confidential: bool
    released_to: list[str]
    released_to_all: bool
    edited: bool
    erased: bool
    abandoned: bool
    sources: list[str]
    trace_id: str | None


class Recalled(TypedDict):
    events: list[LoggedEvent]
    note: str


class EventPage(TypedDict):
    events: list[LoggedEvent]
    next_cursor: int | None


class WitnessPage(TypedDict):
    witnesses: list[str]
    witness_count: int
    next_cursor: str | None


class ConversationView(TypedDict):
    id: str
    name: str | None
    kind: Kind
    parent: str | None
    public: bool
    members: list[str]


class PersonView(TypedDict):
    id: str
    name: str | None
    aliases: list[str]
    role: Role


class SpaceView(TypedDict):
    id: str
    disclosure: Literal["strict", "discreet"]
    kind: Kind | None
    timezone: str
    activations: bool
    training: bool
    conversations: list[ConversationView]
    people: list[PersonView]


class ChatReply(TypedDict):
    reply: str
    tool_calls: list[Json] | None
    recipients: list[str]
    event_id: str | None
    trace_id: str
    finish_reason: str | None
    withheld: list[str]


class WithheldEvent(TypedDict):
    id: str
    key: str
    conversation: str
    person: str | None
    text: str


class Withheld(TypedDict):
    id: str
    kind: Literal["forget", "keep"]
    cause: WithheldEvent
    reader: Literal["quick", "model", "operator"]
    restored: bool
    events: list[WithheldEvent]
    masked: list[WithheldEvent]
    values: list[str]
    audience: Literal["witnesses", "addressees", "members", "anyone"] | None
    kept_from: list[str]


class WithheldPage(TypedDict):
    withheld: list[Withheld]
    next_cursor: int | None


class WitnessedEvent(TypedDict):
    id: str
    text: str
    type: Literal["say", "narrate"]
    person: str | None
    conversation: str
    time: str


class HeldClaim(TypedDict):
    holder: str | None
    attitude: str
    subject: str
    attribute: str
    value: str
    heard_from: str | None
    span: str
    event: str
    conversation: str
    superseded: bool


class Mind(TypedDict):
    chain: list[str]
    events: list[WitnessedEvent]
    claims: list[HeldClaim]


class Erased(TypedDict):
    events: int
    traces: int


class ReadEvent(TypedDict):
    text: str
    witnesses: list[str]


class ReadBelief(TypedDict):
    chain: list[str]
    value: str | None
    evidence: list[str]
    missed: list[str]


class ReadResult(TypedDict):
    events: list[ReadEvent]
    belief: ReadBelief | None
    reader: Literal["fast", "model"]
    rejected: list[str]


class TraceFilter(TypedDict, total=False):
    space: str
    conversation: str
    person: str
    model: str
    status: Status
    support: SupportName
    q: str
    since: datetime | str
    until: datetime | str
    limit: int
    cursor: int | None


class TraceSummary(TypedDict):
    id: str
    time: str
    route: str
    status: Status
    model: str | None
    space: str | None
    conversation: str | None
    person: str | None
    person_name: str | None
    preview: str
    asked: str
    supports: list[SupportName]
    stream: bool
    ms: float
    added_ms: float
    usage: Json
    error: str | None
    error_status: int | None
    error_code: str | None
    failed_by: str | None
    refused: bool


class Trace(TraceSummary):
    steps: list[Json]
    reply: str | None
    activations: str | None
    history: Json | None
    redacted: bool


class TracePage(TypedDict):
    traces: list[TraceSummary]
    running: list[TraceSummary]
    next_cursor: int | None


class Receipt(TypedDict):
    trace_id: str
    verdict: Literal["good", "bad", "neutral"]
    correction: str
    pending: bool
    replayable: bool
    outcome: str
    lesson: str | None


class WitnessChange(TypedDict):
    since: int | None
    added: list[str]
    removed: list[str]


class ExportedEvent(LoggedEvent):
    witness_change: WitnessChange | None


class Export(TypedDict):
    format: int
    space: SpaceView
    events: list[ExportedEvent]
    claims: list[HeldClaim]
    withheld: list[Withheld]
    traces: list[Trace]
    lessons: list[Json]


class Handbook(TypedDict):
    name: str
    space: str | None
    norms: int


class NormsAdded(TypedDict):
    added: int
    removed: int
    ids: list[str]
    ignored: list[str]
