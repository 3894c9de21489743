"""What reading a request gives, on either route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from actio.memory.disclosure import Disclosure
from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.space import Space
from actio.models.completion import Json
from actio.runtime.turn import Turn
from actio.supports.base import Line, Scene
from actio.text import abridge

# The supports read no more of a text than this. The upstream gets all of it.
_SCENE_CHARACTERS = 100_000


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a reply belongs in a space."""

    space: Space
    disclosure: Disclosure
    to: tuple[str, ...] | None
    """The recipients, where they are fewer than the members."""
    answers: str | None
    sources: frozenset[str]
    """The keys of the events that the messages hold."""
    erased: frozenset[str] = frozenset()
    """Those of them that were erased before, and that the client sent again."""
    reply_id: str | None = None
    continues: Event | None = None
    """A reply that was cut short, and that this one finishes."""


@dataclass(frozen=True, slots=True)
class Reading:
    scene: Scene
    messages: list[Json]
    placement: Placement | None = None
    why_no_memory: str | None = None
    housekeeping: bool = False
    fewer_turns: Sequence[Callable[[], list[Json]]] = ()
    """Ever shorter forms of the messages, where Actio drew them from the ledger."""


def scene_of(
    turn: Turn,
    earlier: Sequence[Line],
    last: Line | None,
    system: str,
    placement: Placement | None,
    shown: frozenset[str] = frozenset(),
    reply_to: str | None = None,
) -> Scene:
    """`last` is the last user message."""
    memory = placement.disclosure if placement else None
    speaker = last.speaker if last else None
    return Scene(
        text=_words(last) if last else "",
        speaker=memory.speaker if memory else speaker,
        earlier=tuple(Line(line.role, line.speaker, _words(line)) for line in earlier),
        system=abridge(system, _SCENE_CHARACTERS),
        model=turn.fields["model"],
        context={str(tag): value for tag, value in turn.options.context.items()},
        space=turn.trace.space,
        memory=memory,
        shown=shown,
        reply_to=reply_to,
        cache_salt=turn.fields.get("cache_salt", placement and placement.space.cache_salt),
        dry_run=turn.dry_run,
    )


def _words(line: Line) -> str:
    return opened(abridge(line.text, _SCENE_CHARACTERS)).words
