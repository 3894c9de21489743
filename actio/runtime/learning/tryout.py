"""One request answered with a lesson and without, for an operator to read."""

import asyncio
import sys

from pydantic import BaseModel, Field

from actio.memory.declarations import MAX_TEXT, Declaration
from actio.memory.ledger import Ledger
from actio.runtime.learning.rehearsal import rehearse
from actio.runtime.steps.generate import Generator
from actio.supports.base import Scene
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.sage import Sage, note_for

_MOST_TOKENS = 256


class TryoutRequest(Declaration):
    text: str = Field(min_length=1, max_length=MAX_TEXT, description="A user's message.")
    model: str | None = None


class Tryout(BaseModel):
    recalled: bool = Field(description="Whether this request would get it, once it is active.")
    without: str
    with_it: str


async def try_out(
    lesson: Lesson, text: str, model: str, sage: Sage, generator: Generator, ledger: Ledger
) -> Tryout:
    messages = [{"role": "user", "content": text}]
    request = {"model": model, "messages": messages, "temperature": 0, "max_tokens": _MOST_TOKENS}
    if lesson.space:
        request["cache_salt"] = (await ledger.space(lesson.space)).cache_salt
    recalled, without, with_it = await asyncio.gather(
        sage.would_recall(lesson, text),
        rehearse(generator, request),
        rehearse(generator, request, [note_for(lesson, Scene(text))], sys.maxsize),
    )
    return Tryout(recalled=recalled, without=without, with_it=with_it)
