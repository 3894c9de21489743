"""What a conversation's settings come to, once its parents' and its space's are counted."""

from collections.abc import Mapping

from actio.memory.declarations import Conversation, SpaceSettings
from actio.memory.event import Reach
from actio.settings import Kind

Conversations = Mapping[str, Conversation]

_OPEN_REACH: dict[Kind, Reach] = {"group": "addressees", "channel": "members"}


def lineage(conversations: Conversations, name: str) -> list[str]:
    """A conversation, its parent, and so on up."""
    names = [name]
    while (record := conversations.get(names[-1])) and record.parent:
        names.append(record.parent)
    return names


def with_threads(conversations: Conversations, names: set[str]) -> set[str]:
    threads = (name for name, record in conversations.items() if record.parent)
    return names.union(t for t in threads if not names.isdisjoint(lineage(conversations, t)))


def kind_of(conversations: Conversations, name: str, space: SpaceSettings) -> Kind:
    records = _records(conversations, name)
    for kind in (*(record.kind for record in records), space.kind):
        if kind:
            return kind
    # A thread has its parent's listeners, so only the top can say that all of them are known.
    top = conversations.get(lineage(conversations, name)[-1])
    return "group" if top and top.members_declared else "channel"


def is_public(conversations: Conversations, name: str) -> bool:
    stated = (r.public for r in _records(conversations, name) if r.public is not None)
    return next(stated, False)


def open_reach(conversations: Conversations, name: str, space: SpaceSettings) -> Reach:
    """Who may read talk that is neither whispered nor confidential."""
    if is_public(conversations, name):
        return "space"
    return _OPEN_REACH.get(kind_of(conversations, name, space), "witnesses")


def _records(conversations: Conversations, name: str) -> list[Conversation]:
    return [conversations[n] for n in lineage(conversations, name) if n in conversations]
