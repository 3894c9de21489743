"""The readers outside a reply: a text read on request, and a space's events read by the worker."""

import asyncio
import logging
import time
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, Field

from actio.errors import UnavailableError
from actio.memory.declarations import Declaration, Text
from actio.memory.space import Space
from actio.models.nearby import is_nearby
from actio.models.upstream import Upstream
from actio.settings import Settings
from actio.supports.starling import fast_reader
from actio.supports.starling.ledger_claims import pack_claims
from actio.supports.starling.reading import Reading
from actio.supports.starling.utterance import worth_a_model

if TYPE_CHECKING:
    from actio.runtime.runtime import Runtime

logger = logging.getLogger(__name__)

# The model reads a message only after this long, so as not to compete with the reply to it.
_READING_DELAY_SECONDS = 20
_NOT_NEARBY = "it is not at a private address; ACTIO_MODEL_READER=true allows it"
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


async def read_text(runtime: "Runtime", request: ReadRequest) -> ReadResult:
    fast = await asyncio.to_thread(fast_reader.read, request.text, request.question)
    understood = fast.belief if request.question else any(m.witnesses for m in fast.moments)
    if request.reader == "fast" or (request.reader == "auto" and understood):
        return _result(fast, "fast", [])
    model = await runtime.default_model()
    ask = partial(runtime.model_reader.read, request.text, request.question, model=model)
    try:
        surplus = (await runtime.store.latest(_CACHE, None, 2 * _CACHED))[_CACHED - 1 :]
        await runtime.store.remove(_CACHE, [row.key for row in surplus])
        read = await ask(cache_table=_CACHE)
    except UnavailableError:
        read = await ask(cache_table=None)
    rejected = [rejection.reason for rejection in read.rejected]
    if request.reader == "auto" and not read.reading.moments:
        return _result(fast, "fast", rejected)
    return _result(read.reading, "model", rejected)


async def may_read_posts(settings: Settings) -> bool:
    """Nobody asked for a posted message to be sent anywhere, so by default it stays nearby."""
    if settings.model_reader is not None:
        return settings.model_reader
    return settings.upstream is None or await is_nearby(settings.upstream)


async def reading_notice(settings: Settings) -> str:
    if await may_read_posts(settings):
        return "Posted messages are sent to the upstream to be read (ACTIO_MODEL_READER)."
    why = "ACTIO_MODEL_READER" if settings.model_reader is False else _NOT_NEARBY
    return f"Posted messages are not sent to the upstream to be read ({why})."


async def read_events(runtime: "Runtime", job: dict[str, Any]) -> None:
    """Have the model read the events that the rules could not, and store its claims."""
    if not await may_read_posts(runtime.settings):
        return
    await asyncio.sleep(min(job["time"] - time.time(), 0) + _READING_DELAY_SECONDS)
    for position in job["positions"]:
        space = await runtime.ledger.space(job["space"])
        event = space.at.get(position)
        if not event or position in space.readings or not event.is_talk:
            continue
        if not worth_a_model(event.text):
            continue
        if not (model := await _reading_model(space, runtime.settings, runtime.upstream)):
            return
        read = await runtime.model_reader.claims(
            event.person or "",
            event.text,
            model=model,
            cache_table=space.reading_cache,
            cache_salt=space.cache_salt,
        )
        for rejection in read.rejected:
            logger.info("Rejected part of the reading of %s: %s.", event.key, rejection.reason)
        made = (position, event.text, pack_claims(read.claims))
        await runtime.ledger.attach(space.name, "reading", [made])
        space = await runtime.ledger.space(space.name)
        if space.outdated([event.key], max(event.position, event.edited_at or 0)):
            # Erased while the model was reading, so the cache has words that the ledger lost.
            await runtime.store.drop(space.reading_cache)


async def _reading_model(space: Space, settings: Settings, upstream: Upstream) -> str | None:
    """Never a guess among several: the first listed may be costly, or hosted elsewhere."""
    if model := space.model or settings.model:
        return model
    names = await upstream.model_names()
    return names[0] if len(names) == 1 else None


def _result(reading: Reading, reader: Literal["fast", "model"], rejected: list[str]) -> ReadResult:
    return ReadResult(
        events=[ReadEvent(text=m.text, witnesses=sorted(m.witnesses)) for m in reading.moments],
        belief=reading.belief and ReadBelief.model_validate(reading.belief, from_attributes=True),
        reader=reader,
        rejected=rejected,
    )
