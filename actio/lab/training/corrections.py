"""Replies that users corrected, from the spaces that opted in.

Whoever uses a model may draw out what it was trained on. So the talk is rebuilt from the ledger,
as `Disclosure` would show it to a stranger, and nothing comes from the prompt that was sent.
"""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from actio.memory.change import Change
from actio.memory.disclosure import Disclosure
from actio.memory.ledger import Ledger
from actio.models.completion import Json
from actio.models.embedder import Embedder
from actio.runtime.recent_turns import as_messages
from actio.settings import Settings
from actio.store import store_for
from actio.supports.sage.cases import Case, Cases

# No id can hold a control character, so this person is in no conversation.
_STRANGER = "\0stranger"
_TURNS = 12
_CUT = " … "
# A shorter correction that is no answer is a verdict, such as "wrong".
_FEWEST_CHARACTERS = 12


@dataclass(frozen=True, slots=True)
class Correction:
    trace_id: str
    messages: list[Json]
    answer: str


@dataclass(slots=True)
class Corrections:
    usable: list[Correction] = field(default_factory=list)
    """The newest first."""
    left_out: Counter[str] = field(default_factory=Counter)
    """By reason. Spaces that did not opt in are not counted."""


async def read_corrections(settings: Settings) -> Corrections:
    found = Corrections()
    store = store_for(settings)
    try:
        cases = Cases(store)
        await cases.catch_up()
        with closing(Embedder(settings.embedder)) as embedder:
            ledger = Ledger(store, embedder, settings.kind)
            for case in sorted(cases.by_id.values(), key=lambda c: c.source.time, reverse=True):
                match await _correction(case, ledger):
                    case Correction() as correction:
                        found.usable.append(correction)
                    case str() as reason:
                        found.left_out[reason] += 1
    finally:
        await store.close()
    return found


async def _correction(case: Case, ledger: Ledger) -> Correction | str | None:
    """Or else the reason to leave it out. None if it is no candidate."""
    if case.origin != "feedback" or case.space is None or not case.correction:
        return None
    space = await ledger.space(case.space)
    if not space.settings.training:
        return None
    source = case.source
    reply = space.events.get(source.reply_event or "")
    if reply is None or not source.events:
        return "its talk is not in the ledger"
    if space.outdated([*source.events, reply.key], source.position):
        return "its talk has changed"
    disclosure = Disclosure(
        Change(space),
        ledger.search,
        reply.conversation,
        speaker=None,
        recipients=[_STRANGER],
        replier=reply.person or "",
    )
    if not disclosure.allows_all([*source.events, reply.key]):
        return "not everyone may read its talk"
    is_verdict = case.expected is None and len(case.correction) < _FEWEST_CHARACTERS
    if is_verdict or _CUT in case.correction:
        return "its correction is no whole answer"
    events = sorted(map(space.events.__getitem__, source.events), key=lambda e: e.position)
    turns = [event for event in events if event.is_talk][-_TURNS:]
    messages = as_messages(disclosure, None, turns, ())
    return Correction(case.id, messages, case.expected or case.correction)
