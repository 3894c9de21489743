"""Reads the OpenAI route: the caller's messages are the prompt, and a space remembers them."""

import asyncio
import logging
from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate
from typing import TypeVar

from actio.errors import ConflictError
from actio.memory.disclosure import Disclosure
from actio.memory.event import ASSISTANT, Event
from actio.memory.fingerprint import fingerprint
from actio.memory.history import Message
from actio.memory.talk import is_question
from actio.models.completion import Json
from actio.models.messages import last_user_index, speech_of, text_of
from actio.runtime.request import Options
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.read.chat_ui import as_spoken, is_about_a_chat, is_housekeeping, own_words
from actio.runtime.steps.read.reading import Reading, scene_of
from actio.runtime.steps.read.remembering import Sent, place, remember
from actio.runtime.steps.read.resent import without_forgotten
from actio.runtime.steps.read.speakers import label_speakers
from actio.runtime.traces.trace import Provenance
from actio.runtime.turn import Turn
from actio.supports.base import Line
from actio.text import estimate_tokens, label

T = TypeVar("T")

logger = logging.getLogger(__name__)

_EARLIER_LINES = 40
_BULKY_CHARACTERS = 200_000
_NO_SPEAKER = "no known speaker"
_REMEDY = "Send X-Actio-Person or `user`, or start Actio with --person."


async def read_completion(
    turn: Turn, options: Options, spaces: Spaces, person: str | None, room: int | None
) -> Reading:
    """`person` speaks where nobody is named. `room` is for an upstream that drops older turns."""
    messages: list[Json] = turn.fields["messages"]
    default = options.person or turn.request.user or person
    people = sorted({name for name in (*(m.get("name") for m in messages), default) if name})
    turn.brought = Provenance([], people, 0)
    work = partial(_unless_bulky, messages)
    turns, housekeeping = await _turns(messages, options, spaces, default)
    index = last_user_index(turns)
    last = None if index is None else _asked(turns[: index + 1], default)
    # These hold a space's words in a form that erasure would not recognise.
    turn.trace.redacted |= housekeeping and options.space is not None

    placement, shown = None, frozenset[str]()
    excuse = _why_no_memory(options, last, housekeeping)
    if last and not excuse:
        sent = await work(partial(_sent, turns, default, last.speaker or "", person))
        entry = await remember(turn, options, spaces, sent)
        placement, events = place(entry, sent.since, answered=bool(last.text.strip()))
        shown = _within(room, events)
        turn.brought = Provenance([*placement.sources], people, entry.disclosure.position)
        if turn.continues:
            _require_readers(events, entry.disclosure)
        if orders := entry.change.space.withholdings.forgetting.values():
            messages = without_forgotten(messages, events, orders, entry.disclosure)
    elif options.space and not (turn.dry_run or turn.trace.redacted):
        # Memory is left alone, but erasure must still find a trace that repeats its messages.
        marks = await work(lambda: [fingerprint("", own_words(text_of(m))) for m in messages])
        space = await spaces.ledger.space(options.space)
        keys = set().union(*map(space.with_text_of, marks))
        turn.brought = Provenance([*keys], people, space.position)
    if excuse == _NO_SPEAKER:
        turn.warning = f"Nothing was remembered or recalled: {_NO_SPEAKER}. {_REMEDY}"
        _warn_once(turn.warning)

    before = turns[: index or 0][-_EARLIER_LINES:]
    earlier = [_line(m, default) for m in before if m["role"] in ("user", "assistant")]
    system = "\n".join(text_of(m) for m in messages if m["role"] in ("system", "developer"))
    scene = scene_of(turn, earlier, last, system, placement, shown)
    name_of = scene.memory.directory.name_of if scene.memory else label
    names = {person: name_of(person) for person in people}
    labelled = await work(partial(label_speakers, messages, names.__getitem__, default))
    return Reading(scene, labelled, placement, excuse, housekeeping)


async def _turns(
    messages: list[Json], options: Options, spaces: Spaces, person: str | None
) -> tuple[list[Json], bool]:
    """The messages that are talk, and whether a chat UI is asking on its own account."""
    index = last_user_index(messages)
    housekeeping = index is not None and is_housekeeping(text_of(messages[index]))
    if housekeeping or options.space is None or options.temporary:
        return messages, housekeeping
    space = await spaces.ledger.space(options.space)
    return as_spoken(messages, space), is_about_a_chat(messages, person or "", space)


async def _unless_bulky(messages: list[Json], work: Callable[[], T]) -> T:
    """Work that grows with the messages goes to a thread where it would hold up other callers."""
    bulky = sum(len(text_of(message)) for message in messages) > _BULKY_CHARACTERS
    return await asyncio.to_thread(work) if bulky else work()


def _line(message: Json, default: str | None) -> Line:
    if message["role"] == "user":
        return Line("user", message.get("name") or default, own_words(text_of(message)))
    return Line("assistant", None, text_of(message))


def _asked(turns: list[Json], default: str | None) -> Line:
    """The last user message, with the question that it trails, if it does."""
    *before, last = (_line(turn, default) for turn in turns[-2:])
    for line in before:
        is_theirs = (line.role, line.speaker) == (last.role, last.speaker) and last.text.strip()
        if is_theirs and is_question(line.text) and not is_question(last.text):
            return Line("user", last.speaker, f"{line.text}\n{last.text}")
    return last


def _why_no_memory(options: Options, last: Line | None, housekeeping: bool) -> str | None:
    if options.space is None:
        return "no space was named"
    if options.temporary:
        return "a temporary chat"
    if housekeeping:
        return "a chat UI's housekeeping call"
    if last is None or last.speaker in (None, ASSISTANT, options.replier):
        return _NO_SPEAKER
    if options.audience is not None and not set(options.audience) - {ASSISTANT, options.replier}:
        return "no recipient"
    return None


def _sent(turns: list[Json], default: str | None, speaker: str, person: str | None) -> Sent:
    lines = ((m, _line(m, default)) for m in turns if m["role"] == "user")
    history = [
        Message.of(line.speaker, line.text, text_of(message), named=bool(message.get("name")))
        for message, line in lines
        if line.speaker and line.speaker != ASSISTANT and line.text.strip()
    ]
    replies = {at: speech_of(m) for at, m in enumerate(turns) if m["role"] == "assistant"}
    last = last_user_index(turns) or 0
    since = [text for at, text in replies.items() if at > last]
    return Sent(speaker, history, [*replies.values()], since, speaker == person)


def _require_readers(events: list[Event], memory: Disclosure) -> None:
    """Here Actio supplies the history, so it answers for who is told it."""
    if not all(e.erased or memory.is_forgotten(e) or memory.allows(e) for e in events):
        message = "previous_response_id: not all who would read this reply may read that one."
        raise ConflictError(message, param="previous_response_id")


def _within(room: int | None, events: list[Event]) -> frozenset[str]:
    """The keys of those that the model will see, which recall need not repeat."""
    if room is None:
        return frozenset(event.key for event in events)
    totals = accumulate(estimate_tokens(event.text) for event in reversed(events))
    return frozenset(e.key for e, total in zip(events[::-1], totals, strict=True) if total <= room)


@cache
def _warn_once(warning: str) -> None:
    logger.warning("A request in a space: %s", warning)
