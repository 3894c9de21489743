"""One thing that is scored: a story, and what is asked about it."""

import hashlib
import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from actio.evaluation.marking import Reference, Values
from actio.evaluation.talk import Question as Asked
from actio.evaluation.talk import Space
from actio.text import estimate_tokens

Format = Literal["single", "multiple", "judgement", "open"]
Split = Literal["tune", "report"]

_TUNING_SHARE = 0.4
_LONG_STORY_TOKENS = 300


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    format: Format = "single"
    options: tuple[str, ...] = ()
    right: frozenset[int] = frozenset()
    """The positions of the right options."""
    reference: str = ""
    """A good answer to an open question."""
    key: Reference | Values | None = None
    """Marks an open answer in place of the judge."""

    @property
    def answer(self) -> str:
        return self.reference or "; ".join(self.options[i] for i in sorted(self.right))

    def shuffled(self, seed: str) -> Self:
        """Yes, no and cannot tell keep their order; other options do not."""
        if self.format == "judgement":
            return self
        order = random.Random(seed).sample(range(len(self.options)), len(self.options))
        return replace(
            self,
            options=tuple(self.options[i] for i in order),
            right=frozenset(order.index(i) for i in self.right),
        )


@dataclass(frozen=True, slots=True)
class Item:
    """Right only if all its questions are. Each is asked in a request of its own."""

    dataset: str
    id: str
    story: str
    questions: tuple[Question, ...]
    family: str = ""
    """What the versions of one story share, where that is not the story's text."""
    language: str = "en"
    rules: str = ""
    """What the set tells every model, sent as the system message."""
    tags: Mapping[str, str] = field(default_factory=dict)
    teachable: bool = True
    """False where the set's terms allow evaluation only."""
    talk: tuple[Space, Asked] | None = field(default=None, repr=False)
    """In place of a story: a chat too long for a prompt, and who asks where and when."""

    @property
    def story_key(self) -> str:
        text = self.family or self.story or self.questions[0].text
        return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]

    @property
    def split(self) -> Split:
        """Fixed by the story alone, so no seed or limit moves an item to the other part."""
        return "tune" if int(self.story_key, 16) < _TUNING_SHARE * 16**16 else "report"

    @property
    def facets(self) -> dict[str, str]:
        """The tags, with those that every item has."""
        is_long = self.talk or estimate_tokens(self.story) > _LONG_STORY_TOKENS
        length = "long" if is_long else "short"
        common = {"format": self.questions[0].format, "length": length, "language": self.language}
        return {**common, **self.tags}

    def shuffled(self, seed: int) -> Self:
        asked = (q.shuffled(f"{seed} {self.story} {q.text}") for q in self.questions)
        return replace(self, questions=tuple(asked))
