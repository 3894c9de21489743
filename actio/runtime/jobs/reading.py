"""The job that has the model read a space's new messages."""

import asyncio
import logging
import time
from typing import Any

from actio.memory.ledger import Ledger
from actio.memory.space import Space
from actio.models.nearby import is_nearby
from actio.models.upstream import Upstream
from actio.settings import Settings
from actio.store import Store
from actio.supports.starling.grammar.utterance import worth_a_model
from actio.supports.starling.reading.claims import pack_claims
from actio.supports.starling.reading.model_reader import ModelReader

logger = logging.getLogger(__name__)

# The model reads a message only after this long, so as not to compete with the reply to it.
_READING_DELAY_SECONDS = 20
_NOT_NEARBY = "it is not at a private address; ACTIO_MODEL_READER=true allows it"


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


async def read_events(
    job: dict[str, Any],
    ledger: Ledger,
    store: Store,
    reader: ModelReader,
    upstream: Upstream,
    settings: Settings,
) -> None:
    """Have the model read the events that the rules could not, and store its claims."""
    if not await may_read_posts(settings):
        return
    await asyncio.sleep(min(job["time"] - time.time(), 0) + _READING_DELAY_SECONDS)
    for position in job["positions"]:
        space = await ledger.space(job["space"])
        event = space.at.get(position)
        if not event or position in space.readings or not event.is_talk:
            continue
        if not worth_a_model(event.text):
            continue
        if not (model := await _reading_model(space, settings, upstream)):
            return
        read = await reader.claims(
            event.person or "",
            event.text,
            model=model,
            cache_table=space.reading_cache,
            cache_salt=space.cache_salt,
        )
        for rejection in read.rejected:
            logger.info("Rejected part of the reading of %s: %s.", event.key, rejection.reason)
        made = (position, event.text, pack_claims(read.claims))
        await ledger.attach(space.name, "reading", [made])
        space = await ledger.space(space.name)
        if space.outdated([event.key], max(event.position, event.edited_at or 0)):
            # Erased while the model was reading, so the cache has words that the ledger lost.
            await store.drop(space.reading_cache)


async def _reading_model(space: Space, settings: Settings, upstream: Upstream) -> str | None:
    """Never a guess among several: the first listed may be costly, or hosted elsewhere."""
    if model := space.model or settings.model:
        return model
    names = await upstream.model_names()
    return names[0] if len(names) == 1 else None
