"""What people's words have had withheld, as an app sees it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.settling import masked_by
from actio.memory.space import Space
from actio.memory.withholding import Audience, Reader, Withholding


class WithheldEvent(BaseModel):
    id: str
    key: str
    conversation: str
    person: str | None
    text: str = Field(description="As it was said, with nothing masked.")


class Withheld(BaseModel):
    id: str
    kind: Literal["forget", "keep"]
    cause: WithheldEvent = Field(description="The order, or the private news itself.")
    reader: Reader
    restored: bool
    events: list[WithheldEvent] = Field(description="Withheld whole, oldest first.")
    masked: list[WithheldEvent] = Field(description="Still told, with words taken out.")
    values: list[str] = Field(description="What is masked.")
    audience: Audience | None = Field(
        description="Who may still be told kept events: their hearers, those who were away too, "
        "all but guests, or all."
    )
    kept_from: list[str]


def withheld_view(space: Space, withholding: Withholding) -> Withheld:
    lines = (space.at[position] for position in withholding.lines)
    return Withheld(
        id=withholding.id,
        kind=withholding.kind,
        cause=_shown(space.at[withholding.order]),
        reader=withholding.reader,
        restored=withholding.restored,
        events=[_shown(line) for line in lines if not line.erased],
        masked=[*map(_shown, masked_by(space, withholding))],
        values=[value.text for value in withholding.values],
        audience=withholding.audience if withholding.kind == "keep" else None,
        kept_from=[*withholding.kept_from],
    )


def withheld_in(space: Space, person: str | None = None) -> Iterator[Withheld | None]:
    """Oldest first. A person's own list has none of other people's words."""
    for name in sorted(space.withholdings.by_id, key=lambda n: int(n.partition("-")[2])):
        found = space.withholdings.by_id.get(name)
        view = withheld_view(space, found) if found and person in (None, found.by) else None
        if view and person:
            view.events = [event for event in view.events if event.person == person]
            view.masked = [event for event in view.masked if event.person == person]
        yield view


def _shown(event: Event) -> WithheldEvent:
    return WithheldEvent.model_validate(event, from_attributes=True)
