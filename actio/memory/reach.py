"""A quick, generous guess at the lines that an audience may be told.

It decides nothing. It spares asking `Disclosure.allows` of whole conversations that are closed.
"""

from collections.abc import Set
from itertools import islice

import numpy as np

from actio.memory.conversations import with_threads
from actio.memory.passage_vectors import Mask
from actio.memory.space import Space

_PEOPLE_ASKED = 4


def in_reach(space: Space, people: Set[str], nearby: Set[str] | None, here: str) -> Mask:
    """`nearby` are the conversations to keep to, public ones aside, if there is such a limit."""
    size, conversations = space.position + 1, space.conversations
    public = {name for name, record in conversations.items() if record.public}
    opened = with_threads(conversations, public).union(space.lineage(here))
    index, rosters = space.index, [*space.rosters.items()]
    reach = np.ones(size, np.bool_) if nearby is None else index.said_in(nearby, size)
    for person in islice(people, _PEOPLE_ASKED):
        theirs = with_threads(conversations, {name for name, r in rosters if person in r.ever})
        reach &= index.said_in(theirs, size) | index.said_by([person], size)
    return reach | index.said_in(opened, size) | index.addressed(size)
