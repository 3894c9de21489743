"""What the gate decided, and why."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from actio.supports import SupportName

QuestionKind = Literal["ordinary", "belief", "emotion", "intention", "etiquette", "advice", "reply"]
QUESTION_KINDS: tuple[QuestionKind, ...] = get_args(QuestionKind)


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True)

    supports: tuple[SupportName, ...]
    kind: QuestionKind
    score: float = Field(description="How likely the request is to be social, from 0 to 1.")
    reasons: tuple[str, ...]
    profile: str | None = Field(None, description="The model whose profile applied.")
