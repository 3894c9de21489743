"""Reads the chat API: the message joins the ledger, and the prompt is drawn from it."""

from functools import partial

from actio.errors import ConflictError, InvalidRequestError
from actio.memory.change import Change
from actio.memory.event import ASSISTANT, Event
from actio.memory.posting import addressees, arrive, say, seat
from actio.memory.tool_calls import add_tool_results
from actio.runtime.request import ChatRequest
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.read.entering import Audience, Posted, enter
from actio.runtime.steps.read.reading import Placement, Reading, scene_of
from actio.runtime.steps.read.recent_turns import as_messages, halves, recent_turns
from actio.runtime.traces.trace import Provenance
from actio.runtime.turn import Turn
from actio.store import path
from actio.supports.base import Line


def reply_id(request: ChatRequest) -> str | None:
    """Derived from the request's id, so that two processes cannot both store a reply to it."""
    if request.id is None:
        return None
    return f"{request.id}:reply" + (f":{request.replier}" if request.replier else "")


async def read_chat(turn: Turn, request: ChatRequest, spaces: Spaces, budget: int) -> Reading:
    conversation = turn.trace.conversation or ""
    post = partial(_post, conversation=conversation, request=request)
    said = [request.text] if request.text else []
    entry = await enter(turn, spaces, conversation, request.person, post, said)
    change, current, to, disclosure = entry
    if not disclosure.recipients:
        message = f"person: nobody is in `{conversation}` to reply to. Say who asks."
        raise InvalidRequestError(message, param="person")
    if not (turn.dry_run or all(map(disclosure.allows, current))):
        message = "id: what this request answers was deleted, or not all recipients may read it."
        raise ConflictError(message, param="id")

    tool_steps = current if request.tool_results else []
    turns = recent_turns(disclosure, current[0] if current and not tool_steps else None, budget)
    sources = frozenset(event.key for event in (*turns, *tool_steps))
    answers = current[-1].key if current else None
    placement = Placement(
        change.space, disclosure, to, answers, sources, reply_id=reply_id(request)
    )
    people = [request.person] if request.person else []
    turn.brought = Provenance([*sources], people, disclosure.position)

    lines = [
        Line(
            "assistant" if e.person == disclosure.replier else "user",
            e.person,
            disclosure.text_of(e),
        )
        for e in turns
    ]
    index = max((i for i, line in enumerate(lines) if line.role == "user"), default=None)
    last = None if index is None else lines[index]
    if last and disclosure.speaker is None:
        disclosure.speaker = last.speaker
    shown = frozenset(event.key for event in turns)
    reply_to = request.reply_to or (None if index is None else turns[index].reply_to)
    scene = scene_of(turn, lines[:index], last, request.system or "", placement, shown, reply_to)
    messages = partial(as_messages, disclosure, request.system, tool_steps=tool_steps)
    fewer = [partial(messages, half) for half in halves(turns)]
    return Reading(scene, messages(turns), placement, fewer_turns=fewer)


def _post(change: Change, conversation: str, request: ChatRequest) -> Posted:
    replier = request.replier or ASSISTANT
    seat(change, conversation, replier, request.person)
    to = None if request.to is None else addressees([*request.to, request.person or "", replier])
    if request.tool_results:
        results = {result.tool_call_id: result.content for result in request.tool_results}
        steps = add_tool_results(change, conversation, replier, request.person, to, results)
        to = steps[-1].to
        return steps, Audience(change.members(conversation) if to is None else set(to), to)

    message = _message(change, conversation, request, to)
    posted = [message] if message else []
    if message and message.to is not None:
        to = addressees([*message.to, request.person or ""])
    if to is not None:
        return posted, Audience(set(to), to)
    if request.person:
        arrive(change, conversation, request.person, replier)
    confidential = bool(message and message.confidential)
    return posted, Audience.of(change, conversation, confidential=confidential)


def _message(
    change: Change, conversation: str, request: ChatRequest, to: tuple[str, ...] | None
) -> Event | None:
    if request.text is None or request.person is None:
        return None
    if request.id and (repeated := change.events.get(path(conversation, request.id))):
        if not repeated.erased and (repeated.type, repeated.person) != ("say", request.person):
            raise ConflictError(f"id: `{request.id}` is another event's id.", param="id")
        return repeated
    return say(
        change,
        conversation,
        request.person,
        request.text,
        to=to,
        confidential=bool(request.confidential),
        replier=request.replier or ASSISTANT,
        id=request.id,
        reply_to=request.reply_to,
    )
