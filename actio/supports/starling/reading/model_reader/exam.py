"""Decides what a model is trusted to read, and how sure it must be, from shipped questions."""

import asyncio
import zlib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import cast

from pydantic import BaseModel, Field

from actio.errors import UpstreamError
from actio.store import Store, path
from actio.supports.starling.reading.model_reader.asking import Model, UnusableError
from actio.supports.starling.reading.model_reader.questions import Job, Question, ask
from actio.supports.starling.reading.model_reader.story import belief_in

_TABLE = "exams"
_FILE = Path(__file__).with_name("exam.yaml")
_IN_WORDS = ("story", "priority")
_AT_ONCE = 10
# A yes or a no overrules the quick reader, and a model that scored 0.8 did more harm than good.
_PASS = 0.9
_PASS_IN_WORDS = 0.7
_REFUSALS = (400, 404, 422)

_Item = Sequence[str]


class Grade(BaseModel):
    right: int
    asked: int
    passed: bool
    threshold: float = Field(0.5, description="The least chance of yes that counts as yes.")


class Result(BaseModel):
    model: str
    grades: dict[str, Grade]

    def trusts(self, job: str) -> bool:
        return job in self.grades and self.grades[job].passed

    def __str__(self) -> str:
        def jobs(passed: bool) -> str:
            grades = ((job, g) for job, g in self.grades.items() if g.passed == passed)
            return ", ".join(f"{job} ({g.right}/{g.asked})" for job, g in grades) or "nothing"

        return f"{self.model} passed {jobs(True)}, and failed {jobs(False)}."


class Exams:
    """A result is kept until the questions change."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def result(self, model: str) -> Result | None:
        [stored] = await self._store.get(_TABLE, [_key(model)])
        return Result.model_validate_json(stored) if stored else None

    async def results(self) -> list[Result]:
        rows = await self._store.latest(_TABLE, None, 100)
        results = ((row.key, Result.model_validate_json(row.value)) for row in rows)
        return [result for key, result in results if key == _key(result.model)]

    async def sit(self, model: Model) -> Result:
        """An upstream that refuses the form of a question fails it. Other errors are raised."""
        papers = _papers()
        grades = await asyncio.gather(*(_grade(job, items, model) for job, items in papers.items()))
        result = Result(model=model.name, grades=dict(zip(papers, grades, strict=True)))
        await self._store.write(_TABLE, {_key(model.name): result.model_dump_json().encode()})
        return result


def calls_of_an_exam() -> int:
    return sum(len(items) if job in _IN_WORDS else 2 for job, items in _papers().items())


async def _grade(job: str, items: Sequence[_Item], model: Model) -> Grade:
    try:
        return await (_grade_words if job in _IN_WORDS else _grade_yes_or_no)(job, items, model)
    except (UnusableError, UpstreamError) as error:
        if isinstance(error, UpstreamError) and error.status not in _REFUSALS:
            raise
        return Grade(right=0, asked=len(items), passed=False)


async def _grade_yes_or_no(job: str, items: Sequence[_Item], model: Model) -> Grade:
    chances = []
    for start in range(0, len(items), _AT_ONCE):
        some = items[start : start + _AT_ONCE]
        chat = [("Someone", text) for item in some for text in item[: 1 + (job == "change")]]
        replies = await ask(model, chat, [Question(cast(Job, job), item[:-1]) for item in some])
        chances += [reply.yes for reply in replies]

    def right_at(threshold: float) -> int:
        marked = zip(chances, items, strict=True)
        return sum((chance >= threshold) == (item[-1] == "yes") for chance, item in marked)

    # Of thresholds that do equally well, the strictest: most real lines are neither.
    between = (sum(pair) / 2 for pair in pairwise(sorted({0, 1, *chances})))
    right, threshold = max((right_at(each), each) for each in between)
    return Grade(
        right=right, asked=len(items), passed=right >= _PASS * len(items), threshold=threshold
    )


async def _grade_words(job: str, items: Sequence[_Item], model: Model) -> Grade:
    # The first call puts the worked examples in the upstream's cache for the rest.
    answers = [await _words(job, items[0], model)]
    answers += await asyncio.gather(*(_words(job, item, model) for item in items[1:]))
    marked = zip(items, answers, strict=True)
    right = sum(item[-1].casefold() in answer.casefold() for item, answer in marked)
    return Grade(right=right, asked=len(items), passed=right >= _PASS_IN_WORDS * len(items))


async def _words(job: str, about: Sequence[str], model: Model) -> str:
    try:
        if job == "story":
            return (await belief_in(about[0], about[1], model)).value or ""
        [reply] = await ask(model, [("Sam", about[0])], [Question("priority", ["Sam"])])
    except UnusableError:
        return ""
    return reply.words


@cache
def _papers() -> dict[str, list[_Item]]:
    import yaml

    papers: dict[str, list[_Item]] = yaml.safe_load(_FILE.read_bytes())
    return papers


def _key(model: str) -> str:
    return path(_edition(), model)


@cache
def _edition() -> str:
    return f"{zlib.crc32(_FILE.read_bytes()):08x} {_PASS} {_PASS_IN_WORDS}"
