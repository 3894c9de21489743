"""Turns what an app declares into events, or refuses it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from actio.errors import ConflictError, ForbiddenError, InvalidRequestError, NotFoundError
from actio.memory.change import Change
from actio.memory.declarations import ConversationUpdate, NewEvent, Person
from actio.memory.editing import edit_text
from actio.memory.erasure import erase_events
from actio.memory.event import ASSISTANT, ID_PREFIX, Event, Movement
from actio.memory.fingerprint import fingerprint
from actio.store import path

_MAX_THREAD_DEPTH = 16


def post_events(change: Change, conversation: str, events: Sequence[NewEvent]) -> list[Event]:
    posted = []
    for index, new in enumerate(events):
        try:
            posted.append(_post(change, conversation, new))
        except InvalidRequestError as error:
            field = f"[{index}].{error.param}"
            message = f"[{index}].{error.message}"
            raise type(error)(message, param=field, code=error.code) from None
    return [change.events[event.key] for event in posted]


def say(
    change: Change,
    conversation: str,
    person: str,
    text: str,
    *,
    to: Iterable[str] | None = None,
    replier: str = ASSISTANT,
    arrives: bool = True,
    **fields: Any,
) -> Event:
    if arrives:
        arrive(change, conversation, person, replier)
    fields.setdefault("fingerprints", (fingerprint(person, text),))
    return change.add(conversation, "say", person=person, text=text, to=addressees(to), **fields)


def arrive(change: Change, conversation: str, person: str, replier: str = ASSISTANT) -> None:
    """Speaking makes one present, though not in another person's direct conversation."""
    change.put_conversation(conversation)
    stranger = person not in (ASSISTANT, replier) and not change.home_of(person, conversation)
    direct = change.kind_of(conversation) == "direct"
    if stranger and direct and change.members(conversation) - {replier}:
        raise ConflictError(
            f"person: `{conversation}` is someone else's direct conversation. "
            f"Give `{person}` one of their own, or declare them with `join`.",
            param="person",
        )
    change.make_present(person, conversation)


def seat(change: Change, conversation: str, replier: str, person: str | None) -> None:
    """The character who replies is present, though not in another's direct conversation."""
    change.put_conversation(conversation)
    stranger = replier != ASSISTANT and not change.home_of(replier, conversation)
    direct = stranger and change.kind_of(conversation) == "direct"
    if direct and len(change.members(conversation) | {person or ""} - {""}) > 1:
        message = f"as: `{conversation}` is a direct conversation between two others."
        raise ConflictError(message, param="as")
    change.make_present(replier, conversation)


def addressees(to: Iterable[str] | None) -> tuple[str, ...] | None:
    return None if to is None else tuple(sorted(set(to) - {ASSISTANT}))


def admit(change: Change, conversation: str, people: Collection[str]) -> None:
    """Declare that these people are members."""
    change.put_conversation(conversation, members_declared=True)
    change.join_absent(conversation, people)


def update_conversation(change: Change, name: str, update: ConversationUpdate) -> None:
    """Set the fields that the update states."""
    fields = update.model_dump(exclude_unset=True, exclude={"members"})
    old = change.conversations.get(name)
    if "parent" in fields and update.parent != (old and old.parent):
        _check_new_parent(change, name, update.parent)
    change.put_conversation(name, **fields)
    if update.parent:
        change.put_conversation(update.parent)
    if update.members is not None:
        if gone := change.own_members(name) - set(update.members):
            change.move(name, "leave", gone)
        admit(change, name, update.members)


def update_person(change: Change, person: str, update: Person) -> None:
    """Set the fields that the update states. A former name still finds its owner."""
    old = change.space.directory.people.get(person, Person())
    new = old.model_copy(update=update.model_dump(exclude_unset=True))
    if old.name and old.name != new.name and "aliases" not in update.model_fields_set:
        new.aliases = list(dict.fromkeys([old.name, *new.aliases]))[:100]
    change.put_record("person", person, record=new)


def _post(change: Change, conversation: str, new: NewEvent) -> Event:
    if new.id and (repeated := change.events.get(path(conversation, new.id))):
        return repeated
    stamp: dict[str, Any] = new.model_dump(include={"id", "time", "reply_to", "metadata"})
    person, confidential = new.person or "", bool(new.confidential)
    text = new.text if new.text and not new.text.isspace() else ""
    match new.type:
        case "say":
            return say(
                change, conversation, person, text, to=new.to, confidential=confidential, **stamp
            )
        case "narrate":
            audience = {"to": addressees(new.to), "confidential": confidential}
            return change.add(
                conversation, "narrate", person=new.person, text=text, **audience, **stamp
            )
        case "join" | "leave":
            if new.type == "join":
                change.put_conversation(conversation, members_declared=True)
            return change.move(conversation, new.type, [person], person=person, **stamp)
        case "away" | "back":
            return _step_out_or_in(change, conversation, new, stamp)
        case "seen":
            return _mark_seen(change, conversation, new, stamp)
    target = _find(change, conversation, new)
    record = change.add(conversation, new.type, person=new.person, target=target.key, **stamp)
    if new.type == "delete":
        erase_events(change, [target.key])
    elif new.type == "edit":
        _edit(change, target, new)
    else:
        _release(change, target, new)
    return record


def _mark_seen(change: Change, conversation: str, new: NewEvent, stamp: dict[str, Any]) -> Event:
    last = _find(change, conversation, new) if new.event else None
    marker = change.add(conversation, "seen", person=new.person, to=(), **stamp)
    return change.amend(marker.key, seen_up_to=(last or marker).order)


def _step_out_or_in(
    change: Change, conversation: str, new: NewEvent, stamp: dict[str, Any]
) -> Event:
    """`away` and `back` never make a member of someone who is none."""
    person = new.person or ""
    home = change.home_of(person, conversation)
    movement: Movement = "away" if new.type == "away" else "back"
    if home and home != conversation:
        change.move(home, movement, [person])
    moved = [person] if home == conversation else []
    return change.move(conversation, movement, moved, person=person, **stamp)


def _edit(change: Change, target: Event, new: NewEvent) -> None:
    _refuse_erased(target)
    if new.person not in (None, target.person):
        raise ForbiddenError(f"person: only its speaker may edit `{target.id}`.", param="person")
    target = change.amend(target.key, confidential=target.confidential or bool(new.confidential))
    # Chat apps report an edit when a link gains a preview.
    if new.text is not None and new.text != target.text:
        edit_text(change, target, new.text)


def _release(change: Change, target: Event, new: NewEvent) -> None:
    _refuse_erased(target)
    if target.type == "narrate" and new.person not in (None, target.person):
        message = (
            f"person: only the app may release narration. Leave `person` out for `{target.id}`."
        )
        raise ForbiddenError(message, param="person")
    if target.type == "say" and new.person != target.person:
        raise ForbiddenError(f"person: only its speaker may release `{target.id}`.", param="person")
    if new.to is None:
        change.amend(target.key, released_to_all=True)
    else:
        change.amend(target.key, released_to=addressees([*target.released_to, *new.to]))


def _find(change: Change, conversation: str, new: NewEvent) -> Event:
    """The event that another names, in this conversation or one above.

    Apps' ids repeat between conversations, and an edit must never land in the wrong one. Only a
    release, or an id of Actio's own making, is looked for in the whole space.
    """
    event_id = new.event or ""

    def among(names: Iterable[str]) -> list[Event]:
        return [event for name in names if (event := change.events.get(path(name, event_id)))]

    anywhere = new.type == "release" or event_id.startswith(ID_PREFIX)
    found = among(change.lineage(conversation))[:1] or among(
        change.conversations if anywhere else ()
    )
    if not found:
        where = "this space" if anywhere else f"`{conversation}`"
        message = f"event: {where} has no event `{event_id}`."
        raise NotFoundError(message, param="event", code="unknown_event")
    if len(found) > 1:
        message = f"event: several conversations have an event `{event_id}`. Post to its own."
        raise ConflictError(message, param="event")
    if found[0].type not in ("say", "narrate") and new.type != "seen":
        message = f"event: `{event_id}` is a `{found[0].type}` event, which has no words."
        raise InvalidRequestError(message, param="event")
    return found[0]


def _refuse_erased(target: Event) -> None:
    if target.erased:
        raise ConflictError(f"event: `{target.id}` has been deleted.", param="event")


def _check_new_parent(change: Change, name: str, parent: str | None) -> None:
    above = change.lineage(parent) if parent else []
    if name in above or len(above) > _MAX_THREAD_DEPTH:
        message = f"parent: threads cannot form a circle or nest over {_MAX_THREAD_DEPTH} deep."
        raise InvalidRequestError(message, param="parent")
    if name not in change.conversations:
        return
    threads = [c for c in change.conversations if name in change.lineage(c)]
    if any(change.at[p].is_talk for thread in threads for p in change.space.logs[thread]):
        message = f"parent: `{name}` has messages, and a new parent would change who heard them."
        raise ConflictError(message, param="parent")
