"""What an app declares about a space: its events, conversations, people and settings."""

from datetime import datetime
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

import orjson
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    model_validator,
)

from actio.memory.event import Movement
from actio.settings import Kind

MAX_ID = 256
MAX_TEXT = 32_000
MAX_PEOPLE = 100_000
MAX_METADATA = 16_000

Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_ID, pattern=r"^[^\x00-\x1f]*$")]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
People = Annotated[list[Id], Field(max_length=MAX_PEOPLE)]


def _fits(metadata: dict[str, JsonValue]) -> dict[str, JsonValue]:
    try:
        size = len(orjson.dumps(metadata))
    except TypeError as error:
        raise ValueError(f"cannot be stored as JSON: {error}") from None
    if size > MAX_METADATA:
        raise ValueError(f"may have {MAX_METADATA:,} bytes as JSON, and has {size:,}")
    return metadata


def _is_a_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError("expected the name of a time zone, such as Europe/Lisbon") from None


Metadata = Annotated[dict[str, JsonValue], AfterValidator(_fits)]
TimeZone = Annotated[Id, AfterValidator(_is_a_zone)]

_NEEDS = {
    "join": ("person",),
    "leave": ("person",),
    "away": ("person",),
    "back": ("person",),
    "say": ("person", "text"),
    "narrate": ("text",),
    "edit": ("event", "text"),
    "delete": ("event",),
    "release": ("event",),
    "seen": ("person",),
}


class Declaration(BaseModel):
    # A misspelt `confidential` must not pass for open talk.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class NewEvent(Declaration):
    type: Literal[Movement, "say", "narrate", "edit", "delete", "release", "seen"]
    person: Id | None = None
    text: Text | None = None
    to: People | None = Field(None, description="Who alone hears it, or whom it is released to.")
    confidential: bool | None = None
    event: Id | None = Field(None, description="The id that it edits, deletes, releases or saw.")
    id: Id | None = Field(None, description="Unique in the conversation. A repeat is stored once.")
    time: datetime | None = Field(None, description="With no offset, in the space's time zone.")
    reply_to: Id | None = Field(None, description="The event it answers, or whose thread it opens.")
    metadata: Metadata | None = Field(None, description="Yours. It is never put in a prompt.")

    @model_validator(mode="after")
    def _has_what_its_type_needs(self) -> Self:
        for field in _NEEDS[self.type]:
            value = getattr(self, field)
            # A message may be only an attachment, which can still be answered or deleted.
            if (
                (value is None and not self.metadata)
                if field == "text"
                else not (value or "").strip()
            ):
                raise ValueError(f"a `{self.type}` event needs `{field}`")
        if self.to is not None and self.type not in ("say", "narrate", "release"):
            raise ValueError(f"a `{self.type}` event takes no `to`")
        if self.reply_to is not None and self.type not in ("say", "narrate"):
            raise ValueError(f"a `{self.type}` event takes no `reply_to`")
        return self


class SpaceSettings(Declaration):
    disclosure: Literal["strict", "discreet"] = "strict"
    kind: Kind | None = Field(None, description="The kind of conversations that have none.")
    timezone: TimeZone = Field("UTC", description="In which days begin, such as Europe/Lisbon.")
    activations: bool = Field(False, description="Save the model's states for every reply.")
    training: bool = Field(False, description="`actio train` may use its corrected public talk.")


class ConversationSettings(Declaration):
    name: Id | None = Field(None, description="What people call it, if that is not its id.")
    kind: Kind | None = None
    parent: Id | None = Field(None, description="Makes it a thread of that conversation.")
    public: bool | None = Field(None, description="Open talk may be read by the whole space.")


class ConversationUpdate(ConversationSettings):
    members: People | None = Field(None, description="The whole list: others leave.")


class Conversation(ConversationSettings):
    members_declared: bool = False


class Person(Declaration):
    name: Id | None = None
    aliases: Annotated[list[Id], Field(max_length=100)] = []
    role: Literal["member", "guest", "moderator"] = Field(
        "member", description="A guest is told only of conversations that they are a member of."
    )
