"""The app's word on a withholding: it makes or corrects one, restores it, or erases it."""

from collections.abc import Iterable
from dataclasses import replace

from actio.errors import InvalidRequestError, NotFoundError
from actio.memory.change import Change
from actio.memory.editing import edit_text
from actio.memory.erasure import erase_events
from actio.memory.event import Event
from actio.memory.masking import hidden_in, holds, lines_with, masked
from actio.memory.space import Space
from actio.memory.withholding import Audience, Withholding


def keep(change: Change, key: str, audience: Audience, kept_from: Iterable[str]) -> Withholding:
    """Mark a line as private. If a reader did, its mark is corrected and covers the same lines."""
    space, barred = change.space, tuple(sorted({*kept_from}))
    line = space.line(key)
    if strangers := [person for person in barred if person not in space.directory.people]:
        message = f"kept_from: `{space.name}` has no person `{strangers[0]}`."
        raise NotFoundError(message, param="kept_from")
    if audience == "anyone" and not barred:
        message = "kept_from: name someone, or choose a narrower audience."
        raise InvalidRequestError(message, param="kept_from")
    new = Withholding("keep", line.position, line.person or "", lines=(line.position,))
    kept = space.withholdings.keeping.get(new.id, new)
    return _put(change, replace(kept, reader="operator", audience=audience, kept_from=barred))


def restore(change: Change, name: str, key: str | None = None) -> Withholding:
    """All of it, or one line. Its record stays, so that no reader makes it again."""
    found = find(change.space, name)
    if key is None:
        return _put(change, replace(found, restored=True))
    at = change.space.line(key).position
    if at == found.order or at not in (*found.lines, *found.spared):
        message = f"event: is not a line that `{name}` covers, other than its cause."
        raise InvalidRequestError(message, param="event")
    lines = tuple(line for line in found.lines if line != at)
    return _put(change, replace(found, lines=lines, spared=tuple(sorted({*found.spared, at}))))


def _put(change: Change, withholding: Withholding) -> Withholding:
    change.rows[withholding.row] = withholding.pack()
    return withholding


def erase_withheld(change: Change, name: str) -> int:
    """Erase its lines, and edit its values out of the others. How many events lost words."""
    space, withholding = change.space, find(change.space, name)
    count = erase_events(change, [space.at[position].key for position in withholding.lines])
    for event in masked_by(space, withholding):
        if not (now := change.events[event.key]).erased:
            change.add(event.conversation, "edit", target=event.key, to=())
            edit_text(change, now, masked(now.text, hidden_in(space, event, [withholding])))
            count += 1
    return count


def find(space: Space, name: str) -> Withholding:
    if name not in space.withholdings.by_id:
        raise NotFoundError(f"id: `{space.name}` has no withholding `{name}`.", param="id")
    return space.withholdings.by_id[name]


def masked_by(space: Space, withholding: Withholding) -> list[Event]:
    """The lines that are still told, with a part taken out."""
    if withholding.kind == "keep":
        return []
    answers = space.followers.get(space.at[withholding.order].key, ())
    positions = {withholding.order, *(space.events[key].position for key in answers)}
    for value in withholding.values:
        positions.update(event.position for event in lines_with(space, value.text))
    events = (space.at[position] for position in sorted(positions - {*withholding.lines}))
    return [e for e in events if masked(e.text, hidden_in(space, e, [withholding])) != e.text]


def without_erased_words(space: Space) -> dict[str, bytes]:
    """Rows that take from each withholding the words that no line has any more."""
    rows = {}
    for old in space.withholdings.by_id.values():
        order = space.at[old.order]
        new = replace(
            old,
            values=tuple(value for value in old.values if lines_with(space, value.text)),
            topic=tuple(word for word in old.topic if holds(order.text, word)),
        )
        if order.erased and not new.values and all(space.at[at].erased for at in old.lines):
            rows[old.row] = b""
        elif new != old:
            rows[old.row] = new.pack()
    return rows
