"""A norm, and the tags that say where it holds."""

import hashlib
import unicodedata
from typing import Annotated, Any, Literal

import orjson
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictStr
from pydantic.json_schema import SkipJsonSchema

from actio.sentences import sentences_of

_SHORTEST_FACET = 20
MAX_TEXT = 2000
TAGS = ("setting", "role", "relationship", "power", "culture")

Scope = Literal["space", "general", "starter"]


def _one_line(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFC", " ".join(value.split()))


def _tag(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    return None if isinstance(value, str) and not value.strip() else _one_line(value)


Tag = Annotated[Annotated[str, Field(max_length=MAX_TEXT)] | None, BeforeValidator(_tag)]


class NewNorm(BaseModel):
    """A norm as its author gives it. A tag may hold several values, as a list or with commas."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    text: Annotated[StrictStr, Field(min_length=1, max_length=MAX_TEXT), BeforeValidator(_one_line)]
    setting: Tag = None
    role: Tag = None
    relationship: Tag = None
    power: Tag = None
    culture: Tag = Field(None, description="The norm applies only where this culture is stated.")
    exceptions: Tag = None
    topic: Tag = Field(None, description="What the norm is about. It is searched with the text.")
    source: Tag = Field(None, description="What a note cites.")
    space: str | None = Field(None, min_length=1, description="The one space that it holds in.")
    gist: SkipJsonSchema[str | None] = Field(None, exclude=True)
    """What is searched, if not the whole passage, with its own words on the last line.

    Rows that Actio 0.1 stored have None.
    """

    @property
    def passage(self) -> str:
        return f"{self.topic}: {self.text}" if self.topic else self.text

    @property
    def searched(self) -> str:
        """The words that a search compares with its query."""
        return self.gist or self.passage

    @property
    def facets(self) -> list[str]:
        """What is embedded: the whole, and each sentence, since one may be all that is asked."""
        lead, _, own = (self.gist or f"{self.topic or ''}\n{self.text}").rpartition("\n")
        sentences = [each for each in sentences_of(own) if len(each) >= _SHORTEST_FACET]
        several = sentences if len(sentences) > 1 else []
        return [self.searched, *(f"{lead} {sentence}".strip() for sentence in several)]

    @property
    def identity(self) -> tuple[str | None, ...]:
        """What makes two norms the same one: the space, the words and the tags."""
        parts = [self.passage, *(getattr(self, tag) or "" for tag in TAGS)]
        return self.space, *(unicodedata.normalize("NFKC", part).casefold() for part in parts)

    def identified(self, handbook: str | None = None) -> "Norm":
        """With an id. Each handbook that holds a rule has a copy of its own."""
        key = orjson.dumps([*self.identity, *filter(None, [handbook])])
        digest = hashlib.blake2b(key, digest_size=8).hexdigest()
        fields = dict(self) | {"gist": self.gist or "", "handbook": handbook}
        return Norm(id=digest, scope="space" if self.space else "general", **fields)


class Norm(NewNorm):
    id: str
    scope: Scope
    handbook: str | None = Field(None, description="Its handbook. With none, its source names it.")


class Match(Norm):
    score: float = Field(description="The cosine with the query, adjusted for words and tags.")


class Handbook(BaseModel):
    name: str
    space: str | None
    norms: int = Field(description="How many it holds.")
