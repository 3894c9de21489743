"""A text read on request: who witnessed what in it, and what they believe."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from pydantic import BaseModel, Field

from actio.errors import UpstreamError
from actio.memory.declarations import Declaration, Text
from actio.models.upstream import Upstream
from actio.supports.starling.moment import Reading
from actio.supports.starling.reading.model_reader.asking import Model, UnusableError
from actio.supports.starling.reading.model_reader.story import belief_in, moments_in
from actio.supports.starling.reading.model_reader.story_notes import StoriesByModel
from actio.supports.starling.stories import fast_reader


class ReadRequest(Declaration):
    text: Text = Field(min_length=1)
    question: Text | None = None
    reader: Literal["fast", "model", "auto"] | None = Field(
        None,
        description="`auto` asks the model where the fast reader abstains, unless it failed the "
        "exam. The default does so only for a question, and a model that has passed.",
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
    rejected: list[str] = Field([], description="Why the model's reading was refused.")


async def read_text(
    request: ReadRequest,
    upstream: Upstream,
    stories: StoriesByModel,
    default_model: Callable[[], Awaitable[str]],
) -> ReadResult:
    text, question, wanted = request.text, request.question, request.reader
    fast = await asyncio.to_thread(fast_reader.read, text, question)
    understood = fast.belief if question else any(m.witnesses for m in fast.moments)
    if wanted == "fast" or (wanted != "model" and understood) or not (wanted or question):
        return _result(fast, "fast", [])
    try:
        model = Model(upstream, await default_model())
        trusted = wanted == "model" or await stories.trusts(model.name)
        if trusted is False or not (trusted or wanted):
            return _result(fast, "fast", [])
        belief = await belief_in(text, question, model) if question else None
        return _result(Reading(await moments_in(text, model), belief), "model", [])
    except (UnusableError, UpstreamError) as error:
        if wanted and isinstance(error, UpstreamError):
            raise
        if wanted == "model":
            return _result(Reading(()), "model", [str(error)])
        return _result(fast, "fast", [str(error)])


def _result(reading: Reading, reader: Literal["fast", "model"], rejected: list[str]) -> ReadResult:
    return ReadResult(
        events=[ReadEvent(text=m.text, witnesses=sorted(m.witnesses)) for m in reading.moments],
        belief=reading.belief and ReadBelief.model_validate(reading.belief, from_attributes=True),
        reader=reader,
        rejected=rejected,
    )
