"""`previous_response_id`. A response's messages are in its trace, so they go when that does."""

from contextlib import suppress

from actio.errors import NotFoundError
from actio.models.completion import Json
from actio.runtime.responses.items import unserved
from actio.runtime.responses.request import ResponseRequest
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import History, Trace


def response_id(trace: Trace) -> str:
    return trace.id.replace("tr_", "resp_")


def history_of(request: ResponseRequest, messages: list[Json]) -> History:
    options, user = request.actio, (request.model_extra or {}).get("user")
    person = (options and options.person) or (user if isinstance(user, str) else None)
    return History(messages=messages, person=person, conversation=options and options.conversation)


async def earlier_messages(request: ResponseRequest, traces: TraceLog) -> list[Json]:
    """Another space's, person's or conversation's response is as one that does not exist."""
    if request.previous_response_id is None:
        return []
    if request.actio and request.actio.temporary:
        raise unserved("previous_response_id", "an earlier response in a temporary chat")
    with suppress(NotFoundError):
        trace = await traces.get(request.previous_response_id.replace("resp_", "tr_"))
        is_here = trace.space == (request.actio and request.actio.space) and trace.status == "ok"
        if (
            is_here
            and trace.history
            and trace.history == history_of(request, trace.history.messages)
        ):
            return trace.history.messages
    raise NotFoundError(
        "previous_response_id: this person has no such response in this space and conversation. "
        "It may be erased or expired, or was not stored. Send the whole `input`.",
        param="previous_response_id",
        code="previous_response_not_found",
    )
