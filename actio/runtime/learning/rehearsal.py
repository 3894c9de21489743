"""A call to the upstream whose answer goes to nobody: it leaves no trace and no event."""

from collections.abc import Sequence

from actio.models.completion import TOKEN_LIMITS, Json, first_message
from actio.models.messages import last_user_index, text_of
from actio.runtime.steps.compose import Recipe, compose
from actio.runtime.steps.generate import Generator
from actio.runtime.steps.read import Reading
from actio.runtime.traces.trace import ComposeStep, GatherStep, GenerateStep, Trace
from actio.runtime.turn import Turn
from actio.supports.base import Note, Scene


async def rehearse(
    generator: Generator,
    request: Json,
    notes: Sequence[Note] = (),
    budget: int = 0,
    *,
    own: bool = True,
) -> str:
    """The reply to a request, with notes composed exactly as they would be for a live one."""
    turn = Turn.for_completion(request, own=own)
    reading = Reading(Scene(question_of(request)), request["messages"])
    draft = await generator.generate(turn, compose(turn, Recipe(reading, notes, budget)))
    return text_of(first_message(draft.completion))


def question_of(request: Json) -> str:
    messages = request.get("messages", [])
    last = last_user_index(messages)
    return "" if last is None else text_of(messages[last])


def setting_of(request: Json) -> Json:
    """The app's side of a request: its system messages, and its limit on a reply's length."""
    limits = {name: request[name] for name in TOKEN_LIMITS if name in request}
    told = [m for m in request.get("messages", []) if m["role"] in ("system", "developer")]
    return {**limits, "messages": told}


def request_of(trace: Trace) -> Json:
    """What the upstream was first asked, less Actio's notes. Empty if it was never asked."""
    added = ""
    for step in trace.steps:
        if isinstance(step, ComposeStep):
            added = step.added
        elif isinstance(step, GenerateStep) and step.response is not None and step.request:
            messages = [_without(added, message) for message in step.request["messages"]]
            return {**step.request, "messages": messages}
    return {}


def notes_of(trace: Trace) -> list[Note]:
    """The notes that made it into the prompt."""
    composed = [step for step in trace.steps if isinstance(step, ComposeStep)]
    dropped = composed[-1].dropped if composed else []
    gathered = (step for step in trace.steps if isinstance(step, GatherStep))
    return [note for step in gathered for note in step.notes if note.source not in dropped]


def _without(added: str, message: Json) -> Json:
    content = message.get("content")
    if not added or message["role"] != "user" or not content:
        return message
    if isinstance(content, str):
        return {**message, "content": content.replace(f"\n\n{added}", "").removesuffix(added)}
    return {**message, "content": [part for part in content if part.get("text") != added]}
