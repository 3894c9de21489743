"""Cases: requests whose replies were judged, by a user's feedback or by an evaluation."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from actio.models.embedder import Embedder, Vectors
from actio.store import Mirror, Row, Store
from actio.supports.sage.lesson import Lesson, Source, now

ERASED = "erased-traces"
"""The table that marks the ids whose feedback was erased, so that none brings it back."""
_REVISED_AT_ONCE = 500

Verdict = Literal["good", "neutral", "bad"]


class Case(BaseModel):
    origin: Literal["feedback", "evaluation"]
    source: Source
    space: str | None = None
    model: str
    verdict: Verdict
    question: str = Field(description="An excerpt of the last user message.")
    reply: str = ""
    correction: str = ""
    expected: str | None = Field(None, description="The right answer, if code can check for it.")
    lessons: list[str] = Field([], description="Those that were in the prompt.")
    asked: datetime = Field(default_factory=now, description="When the request was made.")
    reflected: bool = False
    outcome: str = Field("", description="What reflection came to.")
    lesson: str | None = Field(None, description="The lesson that it taught, or taught again.")
    reviewed: str | None = Field(None, description="The id of the row that an operator judged.")
    approved: bool = Field(False, description="Whether that row may be trained on.")

    @property
    def id(self) -> str:
        return self.source.case

    @property
    def teaches(self) -> bool:
        mistaken = self.verdict == "bad" or bool(self.correction)
        return mistaken and bool(self.question and self.reply)

    @property
    def texts(self) -> list[str]:
        return [self.question, self.reply, self.correction, self.expected or ""]

    def without_words(self) -> "Case":
        words = {"question": "", "reply": "", "correction": "", "expected": None, "reviewed": None}
        return self.model_copy(update=words)

    def judges_as(self, other: "Case") -> bool:
        judgement = {"verdict", "reply", "correction", "expected"}
        return self.model_dump(include=judgement) == other.model_dump(include=judgement)

    def may_test(self, lesson: Lesson) -> bool:
        """An evaluation's cases test any lesson with no check. A user's test only their own.

        Otherwise users could vouch for what they taught, or frame a lesson that others rely on.
        """
        if lesson.source and lesson.source.case == self.id:
            return False
        if self.origin == "evaluation":
            return self.expected is not None and lesson.check is None
        if not (self.question if lesson.check else self.expected):
            return False
        is_owners = self.source.alone and self.source.person == lesson.owner
        return is_owners and self.space == lesson.space


class Cases(Mirror):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "cases")

    def reset(self) -> None:
        self.by_id: dict[str, Case] = {}
        self._vectors: dict[str, Vectors] = {}

    def apply(self, rows: list[Row]) -> None:
        for _, key, value in rows:
            if value:
                self.by_id[key] = Case.model_validate_json(value)
            else:
                self.by_id.pop(key, None)
                self._vectors.pop(key, None)

    async def get(self, case_id: str) -> Case | None:
        await self.catch_up()
        return self.by_id.get(case_id)

    async def in_space(self, space: str) -> list[Case]:
        await self.catch_up()
        return [case for case in self.by_id.values() if case.space == space]

    async def put(self, case: Case) -> Case:
        """Store a case, or return the stored one if that says the same."""

        def decide() -> tuple[dict[str, bytes], Case]:
            if (old := self.by_id.get(case.id)) and old.judges_as(case):
                return {}, old
            return {case.id: case.model_dump_json().encode()}, case

        return await self.transact(decide)

    async def conclude(self, case: Case, outcome: str, lesson: str | None) -> None:
        """Record what reflection came to, unless the case was replaced or erased meanwhile."""
        done = {"reflected": True, "outcome": outcome, "lesson": lesson}

        def concluded(now: Case) -> Case:
            return now.model_copy(update=done) if now.source.time == case.source.time else now

        await self.revise([case.id], concluded)

    async def revise(self, case_ids: Iterable[str], revised: Callable[[Case], Case]) -> None:
        """Replace those of the cases that still exist, each by what it has become."""
        ids = list(case_ids)

        def decide(page: list[str]) -> tuple[dict[str, bytes], None]:
            pairs = ((old, revised(old)) for old in filter(None, map(self.by_id.get, page)))
            return {
                old.id: new.model_dump_json().encode() for old, new in pairs if new != old
            }, None

        for start in range(0, len(ids), _REVISED_AT_ONCE):
            await self.transact(partial(decide, ids[start : start + _REVISED_AT_ONCE]))

    async def erase(self, chosen: Callable[[Case], bool]) -> None:
        await self.transact(
            lambda: ({case.id: b"" for case in self.by_id.values() if chosen(case)}, None)
        )

    async def vectors(self, cases: Sequence[Case], embedder: Embedder) -> Vectors:
        """The vector of each case's question. At least one case must be given."""
        found = {case.id: self._vectors[case.id] for case in cases if case.id in self._vectors}
        if missing := [case for case in cases if case.id not in found]:
            made = await embedder.embed([case.question for case in missing])
            found |= zip((case.id for case in missing), made, strict=True)
            self._vectors |= {key: found[key] for key in found.keys() & self.by_id.keys()}
        return np.stack([found[case.id] for case in cases])
