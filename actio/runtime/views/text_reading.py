"""A text read on request: who witnessed what in it, and what they believe."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from pydantic import BaseModel, Field

from actio.errors import UnavailableError
from actio.memory.declarations import Declaration, Text
from actio.store import Store
from actio.supports.starling.moment import Reading
from actio.supports.starling.reading.model_reader import ModelReader
from actio.supports.starling.stories import fast_reader

_CACHE = "readings"
_CACHED = 256


class ReadRequest(Declaration):
    text: Text = Field(min_length=1)
    question: Text | None = None
    reader: Literal["fast", "model", "auto"] = Field(
        "fast", description="`auto` asks the model only where the fast reader abstains."
    )


class ReadEvent(BaseModel):
    text: str
    witnesses: list[str]


class ReadBelief(BaseModel):
    chain: list[str]
    value: str | None
    evidence: list[str]
    missed: list[str] = Field(description="Events on the topic that the chain did not witness.")


class ReadResult(BaseModel):
    events: list[ReadEvent]
    belief: ReadBelief | None
    reader: Literal["fast", "model"]
    rejected: list[str] = Field([], description="Why parts of the model's reading were refused.")


async def read_text(
    request: ReadRequest,
    reader: ModelReader,
    store: Store,
    default_model: Callable[[], Awaitable[str]],
) -> ReadResult:
    fast = await asyncio.to_thread(fast_reader.read, request.text, request.question)
    understood = fast.belief if request.question else any(m.witnesses for m in fast.moments)
    if request.reader == "fast" or (request.reader == "auto" and understood):
        return _result(fast, "fast", [])
    model = await default_model()
    ask = partial(reader.read, request.text, request.question, model=model)
    try:
        surplus = (await store.latest(_CACHE, None, 2 * _CACHED))[_CACHED - 1 :]
        await store.remove(_CACHE, [row.key for row in surplus])
        read = await ask(cache_table=_CACHE)
    except UnavailableError:
        read = await ask(cache_table=None)
    rejected = [rejection.reason for rejection in read.rejected]
    if request.reader == "auto" and not read.reading.moments:
        return _result(fast, "fast", rejected)
    return _result(read.reading, "model", rejected)


def _result(reading: Reading, reader: Literal["fast", "model"], rejected: list[str]) -> ReadResult:
    return ReadResult(
        events=[ReadEvent(text=m.text, witnesses=sorted(m.witnesses)) for m in reading.moments],
        belief=reading.belief and ReadBelief.model_validate(reading.belief, from_attributes=True),
        reader=reader,
        rejected=rejected,
    )
