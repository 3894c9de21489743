"""Replies that users corrected, from the spaces that opted in.

Whoever uses a model may draw out what it was trained on. So the talk is rebuilt from the ledger,
as `Disclosure` would show it to a stranger, and nothing comes from the prompt that was sent. Only
its writer has seen a correction, so none is used until an operator has approved it.
"""

import hashlib
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field

import orjson

from actio.errors import InvalidRequestError, NotFoundError
from actio.memory.change import Change
from actio.memory.disclosure import Disclosure
from actio.memory.ledger import Ledger
from actio.memory.space import Space
from actio.models.completion import Json
from actio.models.embedder import Embedder
from actio.runtime.steps.read.recent_turns import as_messages
from actio.sentences import sentences_of
from actio.settings import Settings
from actio.store import store_for
from actio.supports.sage.cases import ERASED, Case, Cases
from actio.supports.starling.reading.quick_reader import QuickReader

# No id can hold a control character, so this person is in no conversation.
_STRANGER = "\0stranger"
_TURNS = 12
_CUT = " … "
# A shorter correction that is no answer is a verdict, such as "wrong".
_FEWEST_CHARACTERS = 12
# Of one this short, such as "No, it is Tuesday", only the answer is kept.
_ANSWER_CHARACTERS = 30


@dataclass(frozen=True, slots=True)
class Correction:
    trace_id: str
    space: str
    messages: list[Json]
    answer: str

    @property
    def id(self) -> str:
        """It changes with any word, so an approval holds only for the text that was shown."""
        row = orjson.dumps([self.trace_id, self.messages, self.answer])
        return f"cr_{hashlib.sha256(row).hexdigest()[:16]}"


@dataclass(slots=True)
class Corrections:
    usable: list[Correction] = field(default_factory=list)
    """Those approved. Each list has the newest first."""
    waiting: list[Correction] = field(default_factory=list)
    rejected: list[Correction] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """By reason. Spaces that did not opt in are not counted."""


async def read_corrections(settings: Settings, spaces: Collection[str] = ()) -> Corrections:
    """Of the spaces named, or else of all that opted in."""
    async with _opened(settings) as (cases, ledger):
        return await _read(cases, ledger, spaces)


async def review_corrections(settings: Settings, ids: Collection[str], approved: bool) -> int:
    """Approve or reject them all, or none if one is unknown. Returns how many."""
    async with _opened(settings) as (cases, ledger):
        found = await _read(cases, ledger, ())
        known = {one.id: one for one in (*found.waiting, *found.usable, *found.rejected)}
        if unknown := [key for key in ids if key not in known]:
            message = f"id: there is no correction `{unknown[0]}`. If it changed, list them again."
            raise NotFoundError(message, param="id")
        rows = {known[key].trace_id: key for key in ids}
        await cases.revise(
            rows, lambda c: c.model_copy(update={"reviewed": rows[c.id], "approved": approved})
        )
        return len(rows)


@asynccontextmanager
async def _opened(settings: Settings) -> AsyncIterator[tuple[Cases, Ledger]]:
    store = store_for(settings)
    try:
        with closing(Embedder(settings.embedder)) as embedder:
            yield Cases(store), Ledger(store, embedder, settings.kind)
    finally:
        await store.close()


async def _read(cases: Cases, ledger: Ledger, spaces: Collection[str]) -> Corrections:
    for name in spaces:
        if not (await ledger.space(name)).settings.training:
            message = f"space: {name} has not opted in. Set its `training` to true."
            raise InvalidRequestError(message, param="space")
    await cases.catch_up()
    newest_first = sorted(cases.by_id.values(), key=lambda case: case.source.time, reverse=True)
    corrected = [case for case in newest_first if case.correction and case.verdict == "bad"]
    # A withdrawal that was cut short has left its mark, and also its case.
    withdrawn = await cases.store.get(ERASED, [case.id for case in corrected])
    found, reader = Corrections(), QuickReader(ledger.embedder)
    await reader.start()
    for case, is_withdrawn in zip(corrected, withdrawn, strict=True):
        if is_withdrawn or case.space is None or (spaces and case.space not in spaces):
            continue
        if (space := await ledger.space(case.space)).settings.training:
            match _correction(case, space, reader):
                case Correction() as correction if correction.id != case.reviewed:
                    found.waiting.append(correction)
                case Correction() as correction:
                    (found.usable if case.approved else found.rejected).append(correction)
                case reason:
                    found.left_out[reason] += 1
    return found


def _correction(case: Case, space: Space, reader: QuickReader) -> Correction | str:
    """Or else the reason to leave it out."""
    source = case.source
    reply = space.events.get(source.reply_event or "")
    if reply is None or not source.events:
        return "its talk is not in the ledger"
    if space.outdated([*source.events, reply.key], source.position):
        return "its talk has changed"
    disclosure = Disclosure(
        Change(space),
        reader.embedder,
        reply.conversation,
        speaker=None,
        recipients=[_STRANGER],
        replier=reply.person or "",
    )
    if not disclosure.allows_all([*source.events, reply.key]):
        return "not everyone may read its talk"
    if max(reader.cues(sentences_of(case.correction)), default=0) > 0.5:
        return "its correction asks for confidence"
    is_verdict = case.expected is None and len(case.correction) < _FEWEST_CHARACTERS
    if is_verdict or _CUT in case.correction:
        return "its correction is no whole answer"
    events = sorted(map(space.events.__getitem__, source.events), key=lambda e: e.position)
    turns = [event for event in events if event.is_talk][-_TURNS:]
    messages = as_messages(disclosure, None, turns, ())
    answer = case.expected if len(case.correction) <= _ANSWER_CHARACTERS else None
    return Correction(case.id, space.name, messages, answer or case.correction)
