"""What an app declares about a space: its events, conversations, people and settings."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from actio.memory.event import Movement
from actio.settings import Kind

MAX_ID = 256
MAX_TEXT = 32_000
MAX_PEOPLE = 100_000

Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_ID, pattern=r"^[^\x00-\x1f]*$")]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
People = Annotated[list[Id], Field(max_length=MAX_PEOPLE)]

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
}


class Declaration(BaseModel):
    # A misspelt `confidential` must not pass for open talk.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class NewEvent(Declaration):
    type: Literal[Movement, "say", "narrate", "edit", "delete", "release"]
    person: Id | None = None
    text: Text | None = None
    to: People | None = Field(None, description="Who alone hears it, or whom it is released to.")
    confidential: bool | None = None
    event: Id | None = Field(None, description="The id that an edit, delete or release names.")
    id: Id | None = Field(None, description="Unique in the conversation. A repeat is stored once.")
    time: datetime | None = None

    @model_validator(mode="after")
    def _has_what_its_type_needs(self) -> Self:
        for field in _NEEDS[self.type]:
            if not (getattr(self, field) or "").strip():
                raise ValueError(f"a `{self.type}` event needs `{field}`")
        if self.to is not None and self.type not in ("say", "narrate", "release"):
            raise ValueError(f"a `{self.type}` event takes no `to`")
        return self


class SpaceSettings(Declaration):
    disclosure: Literal["strict", "discreet"] = "strict"
    kind: Kind | None = Field(None, description="The kind of conversations that have none.")
    activations: bool = Field(False, description="Save the model's states for every reply.")
    training: bool = Field(False, description="`actio train` may use its corrected public talk.")


class ConversationSettings(Declaration):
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
