"""A lesson: a sentence of advice, where it came from, who may be given it, and how it has done."""

import re
import uuid
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, computed_field, model_validator

LessonStatus = Literal["draft", "trial", "active", "retired"]
Audience = Literal["nobody", "person", "space", "everyone"]

LONGEST_TEXT = 400
LONGEST_WHEN = 200
LONGEST_EXAMPLE = 2000
MOST_SIMILAR = 16

_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f]")
# A sequential sign test. A lesson that does nothing wins this lead 4.7% of the time, however
# many cases come and however often the count is looked at.
_LEAD, _WINS_A_LOSS = 5, 3
_HARM_MARGIN = 2
_FEWEST_COMPLAINTS = 3


def _one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def _filled(text: str) -> str:
    if not text:
        raise ValueError("must not be blank")
    return text


Text = Annotated[
    str, Field(max_length=LONGEST_TEXT), AfterValidator(_one_line), AfterValidator(_filled)
]
When = Annotated[str, Field(max_length=LONGEST_WHEN), AfterValidator(_one_line)]
Example = Annotated[str, Field(max_length=LONGEST_EXAMPLE), AfterValidator(_one_line)]
Similar = Annotated[
    list[Annotated[Example, AfterValidator(_filled)]], Field(max_length=MOST_SIMILAR)
]
Phrases = Annotated[list[Text], Field(max_length=32)]
SpaceName = Annotated[str, Field(min_length=1, max_length=256)]


def now() -> datetime:
    return datetime.now(UTC)


class Check(BaseModel):
    """How a trial tells that a reply keeps to a lesson. Every part that is given must hold."""

    model_config = ConfigDict(extra="forbid")

    avoid: Phrases = Field([], description="Words or phrases that it must not hold.")
    include: Phrases = Field([], description="Words or phrases that it must hold.")
    most_words: int | None = Field(None, ge=1, le=100_000)
    question: When = Field("", description="About the reply. The model must answer yes.")

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.avoid or self.include or self.most_words or self.question):
            raise ValueError("give avoid, include, most_words or question")
        return self


class NewLesson(BaseModel):
    """A lesson as an operator writes, exports or imports it."""

    model_config = ConfigDict(extra="forbid")

    text: Text = Field(description="The advice.")
    when: When = Field("", description="The kind of request that it is for.")
    example: Example = Field("", description="Such a request. It steers recall, and is never sent.")
    similar: Similar = Field([], description="More of them, for recall and for its trial.")
    always: bool = Field(False, description="It holds for every reply.")
    check: Check | None = Field(None, description="Without one, its trial needs right answers.")
    space: SpaceName | None = Field(None, description="The one space that it is for.")
    status: LessonStatus = "active"


class LessonFile(BaseModel):
    format: int = 1
    lessons: list[NewLesson]


class LessonEdit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Text | None = None
    when: When | None = None
    example: Example | None = None
    similar: Similar | None = None
    always: bool | None = None
    check: Check | None = None


class Counts(BaseModel):
    """How a lesson has done on one model."""

    replayed: int = Field(0, description="Cases answered both with it and without.")
    helped: int = Field(0, description="Of those, the ones that were better with it.")
    harmed: int = Field(0, description="Of those, the ones that were better without it.")
    praised: int = Field(0, description="Good scores for live replies that had it.")
    blamed: int = Field(0, description="Bad scores for live replies that had it.")

    @property
    def wins_needed(self) -> int:
        return max(0, _LEAD + _WINS_A_LOSS * self.harmed - self.helped)

    @property
    def gains(self) -> bool:
        """Scores play no part: users can give them at will."""
        return self.wins_needed == 0

    @property
    def harms(self) -> bool:
        disliked = self.blamed >= 2 * self.praised + _FEWEST_COMPLAINTS
        return self.harmed >= self.helped + _HARM_MARGIN or (disliked and not self.gains)


class Source(BaseModel):
    """The one case that a lesson's words were drawn from."""

    case: str = Field(description="For feedback, the trace's id.")
    person: str | None = Field(None, description="Who made the request.")
    alone: bool = Field(False, description="The reply went to that person alone, in a space.")
    events: list[str] = Field([], description="The keys of the ledger's events behind the reply.")
    reply_event: str | None = None
    time: datetime = Field(default_factory=now, description="When the reply was judged.")
    position: int = Field(0, description="Where the space's log stood.")


class Lesson(BaseModel):
    id: str = Field(default_factory=lambda: f"ls_{uuid.uuid4().hex[:16]}")
    text: str
    when: str = ""
    example: str = ""
    similar: list[str] = Field([], description="More requests of its kind. No reply is shown one.")
    always: bool = Field(False, description="It holds for every reply.")
    check: Check | None = None
    space: str | None = None
    status: LessonStatus = "trial"
    reason: str = Field("", description="Why it has this status.")
    origin: Literal["feedback", "evaluation", "operator"]
    released: bool = Field(False, description="It is no longer held to its source's readers.")
    source: Source | None = None
    merged: list[str] = Field([], description="Later cases that taught the same. They add no word.")
    counts: dict[str, Counts] = Field({}, description="By model.")
    counted_from: datetime | None = Field(None, description="When its counts were last overruled.")
    revision: int = Field(1, description="Rises with each edit.")
    edited: datetime | None = None
    created: datetime = Field(default_factory=now)

    @computed_field(description="Whose prompts it may enter while it is active.")  # type: ignore[prop-decorator]
    @property
    def audience(self) -> Audience:
        if self.released:
            return "space" if self.space else "everyone"
        return "person" if self.owner else "nobody"

    @property
    def owner(self) -> str | None:
        """The one person who can have given the feedback, while the lesson is theirs alone."""
        source = self.source
        return source.person if source and source.alone and not self.released else None

    @property
    def gist(self) -> str:
        return f"{self.when.rstrip('.。')}. {self.text}" if self.when else self.text

    @property
    def requests(self) -> list[str]:
        """Requests that it is for."""
        return [self.example, *self.similar] if self.example else self.similar

    def harms(self, model: str) -> bool:
        return model in self.counts and self.counts[model].harms
