"""The one interface of a support: given a scene, return notes or nothing."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

from pydantic import BaseModel, ConfigDict

from actio.supports import SupportName

if TYPE_CHECKING:
    from actio.memory.disclosure import Disclosure
    from actio.models.embedder import Embedder
    from actio.models.upstream import Upstream
    from actio.settings import Settings
    from actio.store import Store

READ_QUEUE = "read"


@dataclass(frozen=True, slots=True)
class Parts:
    """What a support may be built from."""

    settings: "Settings"
    store: "Store"
    embedder: "Embedder"
    upstream: "Upstream"


@dataclass(frozen=True, slots=True)
class Line:
    """An earlier message of the conversation."""

    role: Literal["user", "assistant"]
    speaker: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Scene:
    """Who speaks, who listens and what is asked."""

    text: str
    """The words of the last user message."""
    speaker: str | None = None
    earlier: tuple[Line, ...] = ()
    system: str = ""
    model: str = ""
    context: Mapping[str, str] = field(default_factory=dict)
    """What the app states: `setting`, `role`, `relationship`, `power`, `culture`."""
    space: str | None = None
    memory: "Disclosure | None" = None
    """The only way to the space's events. None where memory may not be read."""
    shown: frozenset[str] = frozenset()
    """The keys of the events that are in the prompt already."""
    reply_to: str | None = None
    """The id of the event that the last message answers."""
    unchosen: frozenset[SupportName] = frozenset()
    """Supports that the gate did not choose. They look up only the house's own rules and habits."""
    cache_salt: str | None = None
    """The reply's own, for a support that calls the upstream."""
    dry_run: bool = False
    """Set for a plan, when a support must neither call the upstream nor store anything."""
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """Lines for the trace, under the name of the support that adds them."""
    deadlines: dict[str, asyncio.Timeout] = field(default_factory=dict)
    """Each support's, which it may put back once it has begun a call to the model."""


class Expectation(BaseModel):
    """A computed belief that the check holds the reply to."""

    model_config = ConfigDict(frozen=True)

    value: str
    rivals: tuple[str, ...] = ()
    """The other values that the text offers. A reply that gives one of these is wrong."""


class Note(BaseModel):
    """A few lines for the model, and where they came from."""

    model_config = ConfigDict(frozen=True)

    support: SupportName
    text: str
    source: str
    """What a person can look up, such as `skill:apology`, `norm:<id>` or `lesson:<id>`."""
    short: str | None = None
    """The form to use when the budget is tight."""
    score: float | None = None
    events: tuple[str, ...] = ()
    """The keys of the ledger's events that the note draws on."""
    expects: Expectation | None = None

    @property
    def is_memory(self) -> bool:
        """Whether it was recalled from a space, within a budget of its own."""
        return self.source.startswith("memory:")


class Support(Protocol):
    name: SupportName

    async def start(self) -> None:
        """Load what the first request would otherwise wait for. May run again after a failure."""

    async def gather(self, scene: Scene) -> list[Note]:
        """The notes for a scene, best first. Users' text in a note goes through `text.quote`."""
