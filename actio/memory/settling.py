"""The end of a withholding: the app restores what it covers, or erases it for good."""

from dataclasses import replace

from actio.errors import NotFoundError
from actio.memory.change import Change
from actio.memory.editing import edit_text
from actio.memory.erasure import erase_events
from actio.memory.event import Event
from actio.memory.masking import hidden_in, holds, lines_with, masked
from actio.memory.space import Space
from actio.memory.withholding import Withholding


def restore(change: Change, name: str) -> Withholding:
    """Its record stays, so that no reader makes it again."""
    restored = replace(find(change.space, name), restored=True)
    change.rows[restored.row] = restored.pack()
    return restored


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
