"""Each route as a function from its arguments to a `Call`. Both clients are made of these."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, Unpack

from actio.client import types
from actio.client.call import Call, segment, stated


def spaces() -> Call[list[str]]:
    """The ids of all spaces."""
    return Call("GET", "/v1/spaces", pick="spaces")


def space(space: str) -> Call[types.SpaceView]:
    """A space's settings, conversations and people."""
    return Call("GET", _space(space))


def put_space(space: str, **settings: Unpack[types.SpaceSettings]) -> Call[types.SpaceSettings]:
    """Set the fields that are given."""
    return Call("PUT", _space(space), settings)


def put_conversation(
    space: str, conversation: str, **update: Unpack[types.ConversationUpdate]
) -> Call[types.ConversationView]:
    """Set the fields that are given. `members` is the whole list: others leave."""
    return Call("PUT", _conversation(space, conversation), update)


def put_person(space: str, person: str, **update: Unpack[types.Person]) -> Call[types.PersonView]:
    """Name a person, or set their role. Names never grant access."""
    return Call("PUT", f"{_space(space)}/people/{segment('person', person)}", update)


def add_events(
    space: str, conversation: str, events: Iterable[types.NewEvent]
) -> Call[list[types.PostedEvent]]:
    """Store events, all or none, with no reply. It returns once they are durable."""
    return Call("POST", f"{_conversation(space, conversation)}/events", events, pick="events")


def events(
    space: str, conversation: str, *, limit: int | None = None, cursor: int | None = None
) -> Call[types.EventPage]:
    """The latest events, oldest first. `next_cursor` leads to the page before."""
    query = {"limit": limit, "cursor": cursor}
    return Call("GET", f"{_conversation(space, conversation)}/events", query=query)


def witnesses(
    space: str,
    conversation: str,
    event: str,
    *,
    limit: int | None = None,
    cursor: str | None = None,
) -> Call[types.WitnessPage]:
    """A page of an event's witnesses. `next_cursor` leads to the next."""
    route = f"{_conversation(space, conversation)}/events/{segment('event', event)}/witnesses"
    return Call("GET", route, query={"limit": limit, "cursor": cursor})


def chat(
    space: str,
    conversation: str,
    person: str | None = None,
    text: str | None = None,
    *,
    to: Collection[str] | None = None,
    confidential: bool | None = None,
    as_: str | None = None,
    id: str | None = None,
    system: str | None = None,
    **fields: Any,
) -> Call[types.ChatReply]:
    """Store a message and reply to it, or with no `text`, to the log as it stands.

    Deliver the reply to its `recipients` only. Other keywords go into the body as they are.
    """
    own = {"person": person, "text": text, "to": to, "confidential": confidential, "as": as_}
    body = stated({**own, "id": id, "system": system, **fields})
    return Call("POST", f"{_conversation(space, conversation)}/chat", body)


def recall(
    space: str,
    conversation: str,
    person: str,
    text: str,
    *,
    to: Collection[str] | None = None,
    as_: str | None = None,
    reply_to: str | None = None,
) -> Call[types.Recalled]:
    """What a reply to this message would be told, for your own call to a model. Stores nothing."""
    body = {"conversation": conversation, "person": person, "text": text, "to": to, "as": as_}
    return Call("POST", f"{_space(space)}/recall", stated({**body, "reply_to": reply_to}))


def mind(
    space: str,
    person: str,
    *,
    about: str | None = None,
    via: Sequence[str] = (),
    limit: int | None = None,
) -> Call[types.Mind]:
    """What a person has witnessed. With `via=["bo"]`, what they can think that Bo knows."""
    return Call("GET", _mind(space, person), query={"about": about, "via": via, "limit": limit})


def withheld(
    space: str, *, limit: int | None = None, cursor: int | None = None
) -> Call[types.WithheldPage]:
    """What people's words have had forgotten or kept from someone, newest first."""
    return Call("GET", f"{_space(space)}/withheld", query={"limit": limit, "cursor": cursor})


def restore_withheld(space: str, id: str) -> Call[types.Withheld]:
    """Undo a withholding."""
    return Call("POST", f"{_space(space)}/withheld/{segment('id', id)}/restore")


def erase_withheld(space: str, id: str) -> Call[int]:
    """Erase what it withholds for good. Returns how many events lost words."""
    return Call("DELETE", f"{_space(space)}/withheld/{segment('id', id)}", pick="events")


def export_space(space: str) -> Call[types.Export]:
    """All that is kept of a space."""
    return Call("GET", f"{_space(space)}/export")


def export_person(space: str, person: str) -> Call[types.Export]:
    """A person's words, the claims in them, and the replies to them."""
    return Call("GET", f"{_mind(space, person)}/export")


def erase_space(space: str) -> Call[types.Erased]:
    """Erase a space, with its traces, lessons and norms."""
    return Call("DELETE", _space(space))


def erase_person(space: str, person: str) -> Call[types.Erased]:
    """Erase a person's words and all that derives from them."""
    return Call("DELETE", _mind(space, person))


def handbooks(*, space: str | None = None) -> Call[list[types.Handbook]]:
    """A space's handbooks, or else those that hold everywhere."""
    return Call("GET", "/v1/handbooks", query={"space": space}, pick="handbooks")


def put_handbook(name: str, content: bytes, *, space: str | None = None) -> Call[types.NormsAdded]:
    """Add a file's rules, in place of any handbook of that name. Its ending gives the format."""
    return Call("PUT", f"/v1/handbooks/{segment('name', name)}", content, {"space": space})


def remove_handbook(name: str, *, space: str | None = None) -> Call[int]:
    """Returns how many norms it held."""
    route = f"/v1/handbooks/{segment('name', name)}"
    return Call("DELETE", route, query={"space": space}, pick="removed")


def read(
    text: str,
    question: str | None = None,
    *,
    reader: Literal["fast", "model", "auto"] | None = None,
) -> Call[types.ReadResult]:
    """Who witnessed what in a story or a transcript, and the belief that a question asks for."""
    return Call("POST", "/v1/read", stated({"text": text, "question": question, "reader": reader}))


def traces(**filters: Unpack[types.TraceFilter]) -> Call[types.TracePage]:
    """Summaries of traces, newest first."""
    return Call("GET", "/v1/traces", query=filters)


def trace(trace_id: str) -> Call[types.Trace]:
    """What Actio did with one request, step by step."""
    return Call("GET", f"/v1/traces/{segment('trace_id', trace_id)}")


def feedback(trace_id: str, score: float, correction: str | None = None) -> Call[types.Receipt]:
    """Judge a reply, so that a lesson may be drawn from it. A score of 1 is good, and 0 is bad."""
    body = {"trace_id": trace_id, "score": score, "correction": correction}
    return Call("POST", "/v1/feedback", stated(body))


def request(method: str, path: str, body: Any = None, **query: Any) -> Call[types.Json]:
    """Any other route that answers in JSON. `path` is sent as it is."""
    return Call(method, path, body, query)


def _space(space: str) -> str:
    return f"/v1/spaces/{segment('space', space)}"


def _conversation(space: str, conversation: str) -> str:
    return f"{_space(space)}/conversations/{segment('conversation', conversation)}"


def _mind(space: str, person: str) -> str:
    return f"{_space(space)}/minds/{segment('person', person)}"
