"""A reply before it is final, and the part of its stream that must wait until it is."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from actio.errors import UnavailableError
from actio.models.completion import Json
from actio.runtime.steps.compose import Prompt
from actio.runtime.steps.sources import Sources
from actio.runtime.turn import Sink


@dataclass(frozen=True, slots=True)
class Draft:
    prompt: Prompt
    completion: Json
    held: Sequence[bytes] = ()
    """The chunks of its stream that the caller has not had."""
    sent: bool = False
    """Whether its stream has begun, so that it is too late for a repair."""


@dataclass(slots=True)
class Outlet:
    """Passes chunks on, until what they draw on is edited. If that is erased, the stream ends."""

    sink: Sink
    sources: Sources | None
    holding: bool
    held: list[bytes] = field(default_factory=list)

    async def put(self, chunks: list[bytes]) -> None:
        if self.sources:
            # While the store is down nothing can be erased either.
            with suppress(UnavailableError):
                await self.sources.space.catch_up()
            self.holding |= bool(self.sources.terms_cut(self.sources.space))
        if self.holding:
            self.held += chunks
        else:
            await self.sink(chunks)
