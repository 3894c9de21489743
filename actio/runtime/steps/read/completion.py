"""Reads the OpenAI route: the caller's messages are the prompt, and a space remembers them."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from actio.errors import InvalidRequestError
from actio.memory.change import Change
from actio.memory.declarations import MAX_ID
from actio.memory.event import ASSISTANT
from actio.memory.fingerprint import fingerprint
from actio.memory.history import Message, remember_history, replies_to, unnamed_conversation
from actio.memory.posting import addressees, admit, arrive, seat
from actio.models.completion import Json
from actio.models.messages import last_user_index, text_of
from actio.runtime.request import Options
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.read.chat_ui import is_housekeeping, own_words
from actio.runtime.steps.read.entering import Audience, Entry, Posted, enter
from actio.runtime.steps.read.reading import Placement, Reading, scene_of
from actio.runtime.steps.read.resent import without_forgotten
from actio.runtime.steps.read.speakers import label_speakers
from actio.runtime.traces.trace import Provenance
from actio.runtime.turn import Turn
from actio.supports.base import Line
from actio.text import label

T = TypeVar("T")

_EARLIER_LINES = 40
_BULKY_CHARACTERS = 200_000


async def read_completion(turn: Turn, options: Options, spaces: Spaces) -> Reading:
    messages: list[Json] = turn.fields["messages"]
    default = options.person or turn.request.user or None
    people = sorted({name for name in (*(m.get("name") for m in messages), default) if name})
    turn.brought = Provenance([], people, 0)
    index = last_user_index(messages)
    last = None if index is None else _line(messages[index], default)
    housekeeping = index is not None and is_housekeeping(text_of(messages[index]))
    # These hold a space's words in a form that erasure would not recognise.
    turn.trace.redacted |= housekeeping and options.space is not None
    work = partial(_unless_bulky, messages)

    placement, shown = None, frozenset[str]()
    excuse = _why_no_memory(options, last, housekeeping)
    if last and not excuse:
        history = await work(partial(_history, messages, default))
        entry = await _remember(turn, options, spaces, last.speaker or "", history)
        placement, shown = _place(entry, answered=bool(last.text.strip()))
        turn.brought = Provenance([*placement.sources], people, entry.disclosure.position)
        if entry.change.space.withholdings.forgetting:
            held = map(entry.change.events.__getitem__, shown)
            messages = without_forgotten(messages, held, entry.disclosure)
    elif options.space and not (turn.dry_run or turn.trace.redacted):
        # Memory is left alone, but erasure must still find a trace that repeats its messages.
        marks = await work(lambda: [fingerprint("", own_words(text_of(m))) for m in messages])
        space = await spaces.ledger.space(options.space)
        keys = set().union(*map(space.with_text_of, marks))
        turn.brought = Provenance([*keys], people, space.position)

    before = messages[: index or 0][-_EARLIER_LINES:]
    earlier = [_line(m, default) for m in before if m["role"] in ("user", "assistant")]
    system = "\n".join(text_of(m) for m in messages if m["role"] in ("system", "developer"))
    scene = scene_of(turn, earlier, last, system, placement, shown)
    name_of = scene.memory.directory.name_of if scene.memory else label
    names = {person: name_of(person) for person in people}
    labelled = await work(partial(label_speakers, messages, names.__getitem__, default))
    return Reading(scene, labelled, placement, excuse, housekeeping)


async def _unless_bulky(messages: list[Json], work: Callable[[], T]) -> T:
    """Work that grows with the messages goes to a thread where it would hold up other callers."""
    bulky = sum(len(text_of(message)) for message in messages) > _BULKY_CHARACTERS
    return await asyncio.to_thread(work) if bulky else work()


def _line(message: Json, default: str | None) -> Line:
    if message["role"] == "user":
        return Line("user", message.get("name") or default, own_words(text_of(message)))
    return Line("assistant", None, text_of(message))


def _why_no_memory(options: Options, last: Line | None, housekeeping: bool) -> str | None:
    if options.space is None:
        return "no space was named"
    if options.temporary:
        return "a temporary chat"
    if housekeeping:
        return "a chat UI's housekeeping call"
    if last is None or last.speaker in (None, ASSISTANT, options.replier):
        return "no known speaker"
    if options.audience is not None and not set(options.audience) - {ASSISTANT, options.replier}:
        return "no recipient"
    return None


def _history(messages: list[Json], default: str | None) -> list[Message]:
    lines = ((m, _line(m, default)) for m in messages if m["role"] == "user")
    return [
        Message.of(line.speaker, line.text, named=bool(message.get("name")))
        for message, line in lines
        if line.speaker and line.speaker != ASSISTANT and line.text.strip()
    ]


async def _remember(
    turn: Turn, options: Options, spaces: Spaces, speaker: str, history: list[Message]
) -> Entry:
    if len(speaker) > MAX_ID:
        message = f"user: is the speaker's id here, and may have {MAX_ID} characters at most."
        raise InvalidRequestError(message, param="user")
    replier = options.replier or ASSISTANT
    named = None if options.audience is None else {*options.audience, speaker, replier}
    people = named or {speaker, replier, *(message.person for message in history)}
    conversation = options.conversation or unnamed_conversation(people, named is not None)

    def post(change: Change) -> Posted:
        if named is not None:
            admit(change, conversation, named)
        elif options.conversation is None and len(people - {replier}) > 1:
            change.join_absent(conversation, people)
        seat(change, conversation, replier, speaker)
        to = addressees(named) if named and change.members(conversation) - named else None
        confidential = bool(options.confidential)
        events = remember_history(change, conversation, history, to, replier, confidential)
        arrive(change, conversation, speaker, replier)
        # This route names no recipients, so even the answer to a confidence may reach all.
        return events, Audience(named, to) if named else Audience.of(change, conversation)

    return await enter(turn, spaces, conversation, speaker, post)


def _place(entry: Entry, *, answered: bool) -> tuple[Placement, frozenset[str]]:
    """With the keys of all that recall must not repeat."""
    change, keys = entry.change, [event.key for event in entry.events]
    answers = keys[-1] if keys and answered else None
    replies = [reply for key in keys for reply in replies_to(change, key) if not reply.abandoned]
    # An earlier answer to this same message is not in the prompt, and must not be recalled.
    resent = [r for r in replies if r.follows != answers or (r.reply and r.reply.tool_calls)]
    held = [*entry.events, *resent]
    placement = Placement(
        change.space,
        entry.disclosure,
        entry.to,
        answers,
        sources=frozenset(event.key for event in held),
        erased=frozenset(event.key for event in held if event.erased),
    )
    return placement, frozenset([*keys, *(reply.key for reply in replies)])
