"""Step 1 on the OpenAI route: messages become a scene, and in a space they are remembered."""

from dataclasses import replace
from typing import NamedTuple

from actio.errors import InvalidRequestError
from actio.memory.change import Change
from actio.memory.declarations import MAX_ID
from actio.memory.disclosure import Disclosure
from actio.memory.event import ASSISTANT, Event
from actio.memory.fingerprint import fingerprint
from actio.memory.history import Message, remember_history, replies_to, unnamed_conversation
from actio.memory.posting import addressees, admit, arrive, seat
from actio.memory.space import Space
from actio.models.completion import Json
from actio.models.messages import last_user_index, text_of
from actio.runtime.chat_ui import is_housekeeping, own_words
from actio.runtime.request import CompletionRequest, Options
from actio.runtime.spaces import Spaces
from actio.runtime.speakers import label_speakers
from actio.runtime.traces.trace import Provenance
from actio.runtime.turn import Placement, Turn
from actio.supports.base import Line, Scene
from actio.text import label

_PROMPT_ECHOING_FIELDS = (
    "echo",
    "prompt_logprobs",
    "return_prompt_text",
    "return_token_ids",
    "verbose",
)
_EARLIER_LINES = 40
_NO_OPTIONS = Options.model_validate({})


class _Remembered(NamedTuple):
    events: list[Event]
    recipients: set[str]
    to: tuple[str, ...] | None


async def read_completion(turn: Turn, request: CompletionRequest, spaces: Spaces) -> str:
    """Fill in the turn's scene, messages and placement. Returns what became of memory."""
    options = request.actio or _NO_OPTIONS
    messages: list[Json] = turn.fields["messages"]
    default_speaker = options.person or request.user or None
    turn.scene = _scene(turn, messages, options, default_speaker)
    turn.people = {m["name"] for m in messages if m.get("name")} | {default_speaker or ""}
    turn.trace.conversation = options.conversation
    last = last_user_index(messages)
    turn.housekeeping = last is not None and is_housekeeping(text_of(messages[last]))

    excuse = _why_no_memory(turn, options)
    if excuse is None:
        await _remember(turn, options, spaces, default_speaker)
    elif options.space and not turn.dry_run:
        _link_trace(turn, await spaces.ledger.space(options.space))
    memory = turn.scene.memory
    name_of = memory.directory.name_of if memory else label
    turn.messages = label_speakers(messages, name_of, default_speaker)
    return f"neither read nor written: {excuse}" if excuse else "read and written"


def refuse_prompt_echo(space: Space, fields: Json) -> None:
    if space.settings.disclosure != "discreet":
        return
    for name in _PROMPT_ECHOING_FIELDS:
        if fields.get(name) is not None and fields[name] is not False:
            message = f"{name}: would return the prompt, which holds secrets in a discreet space."
            raise InvalidRequestError(message, param=name)


def _link_trace(turn: Turn, space: Space) -> None:
    """Memory is left alone, but erasure must still find a trace that repeats its messages."""
    texts = (own_words(text_of(message)) for message in turn.fields["messages"])
    keys = {key for text in texts for key in space.with_text_of(fingerprint("", text))}
    turn.repeats = Provenance(sorted(keys), [], space.position)


def _scene(turn: Turn, messages: list[Json], options: Options, default: str | None) -> Scene:
    last = last_user_index(messages)
    earlier = [
        Line("user", m.get("name") or default, own_words(text_of(m)))
        if m["role"] == "user"
        else Line("assistant", None, text_of(m))
        for m in messages[: last or 0][-_EARLIER_LINES:]
        if m["role"] in ("user", "assistant")
    ]
    return Scene(
        text="" if last is None else own_words(text_of(messages[last])),
        speaker=None if last is None else messages[last].get("name") or default,
        earlier=tuple(earlier),
        system="\n".join(text_of(m) for m in messages if m["role"] in ("system", "developer")),
        model=turn.fields["model"],
        context={str(tag): value for tag, value in options.context.items()},
        space=options.space,
        dry_run=turn.dry_run,
    )


def _why_no_memory(turn: Turn, options: Options) -> str | None:
    if options.space is None:
        return "no space was named"
    if turn.housekeeping:
        return "a chat UI's housekeeping call"
    if turn.scene.speaker in (None, ASSISTANT, options.replier):
        return "no known speaker"
    if options.audience is not None and not set(options.audience) - {ASSISTANT, options.replier}:
        return "no recipient"
    return None


async def _remember(turn: Turn, options: Options, spaces: Spaces, default: str | None) -> None:
    speaker, replier = turn.scene.speaker or "", options.replier or ASSISTANT
    if len(speaker) > MAX_ID:
        message = f"user: is the speaker's id here, and may have {MAX_ID} characters at most."
        raise InvalidRequestError(message, param="user")
    history = [
        Message.of(m.get("name") or default or "", text, named=bool(m.get("name")))
        for m in turn.fields["messages"]
        if m["role"] == "user"
        and (m.get("name") or default) not in (None, ASSISTANT)
        and (text := own_words(text_of(m))).strip()
    ]
    audience = None if options.audience is None else {*options.audience, speaker, replier}
    people = audience or {speaker, replier, *(message.person for message in history)}
    conversation = options.conversation or unnamed_conversation(people, audience is not None)

    def write(change: Change) -> _Remembered:
        refuse_prompt_echo(change.space, turn.fields)
        if audience is not None:
            admit(change, conversation, audience)
        elif options.conversation is None and len(people - {replier}) > 1:
            change.join_absent(conversation, people)
        seat(change, conversation, replier, speaker)
        members = change.members(conversation)
        to = addressees(audience) if audience is not None and members - audience else None
        events = remember_history(
            change, conversation, history, to, replier, bool(options.confidential)
        )
        arrive(change, conversation, speaker, replier)
        in_a_place = change.open_reach(conversation) == "witnesses"
        listeners = change.present if in_a_place else change.members
        return _Remembered(events, audience or listeners(conversation), to)

    name = options.space or ""
    change, remembered = await spaces.change(name, write, dry_run=turn.dry_run)
    disclosure = Disclosure(
        change,
        spaces.ledger.search,
        conversation,
        speaker=speaker,
        recipients=remembered.recipients,
        replier=replier,
        whispered=remembered.to is not None,
    )
    _place(turn, change, disclosure, remembered)


def _place(turn: Turn, change: Change, disclosure: Disclosure, remembered: _Remembered) -> None:
    keys = [event.key for event in remembered.events]
    answers = keys[-1] if keys and turn.scene.text.strip() else None
    replies = [reply for key in keys for reply in replies_to(change, key) if not reply.abandoned]
    # An earlier answer to this same message is not in the prompt, and must not be recalled.
    resent = [r for r in replies if r.follows != answers or (r.reply and r.reply.tool_calls)]
    turn.placement = Placement(
        disclosure,
        change.space.cache_salt,
        to=remembered.to,
        answers=answers,
        sources={*keys, *(reply.key for reply in resent)},
        activations=change.space.settings.activations,
    )
    shown = frozenset([*keys, *(reply.key for reply in replies)])
    turn.scene = replace(turn.scene, memory=disclosure, shown=shown)
    turn.trace.conversation = disclosure.conversation
