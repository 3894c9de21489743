"""One person in a space: where they are, how much they have said, and their profile."""

import numpy as np
from pydantic import Field

from actio.errors import NotFoundError
from actio.memory.disclosure import Disclosure
from actio.memory.space import Space
from actio.runtime.views.grid import GridEvent, row_of
from actio.runtime.views.records import PersonView, person_view
from actio.supports.base import Scene
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.profile import profile_of
from actio.supports.starling.recall.query import query_of
from actio.supports.starling.recall.search import Search


class PersonDetails(PersonView):
    conversations: list[str] = Field(description="Those that they are a member of now.")
    messages: int
    replies: int = Field(description="Those that drew on their words, and would be erased too.")
    profile: list[GridEvent] = Field(description="Standing facts, in their own words.")


async def details_of(space: Space, reader: QuickReader, person: str) -> PersonDetails:
    if person not in space.directory.people:
        raise NotFoundError(f"person: `{space.name}` has no person `{person}`.", param="person")
    await reader.start()
    memory = Disclosure.alone_with(person, space, reader.embedder)
    talk = memory.talk()
    query = await query_of(Scene(space.directory.name_of(person), person), memory, talk, reader)
    facts = profile_of([person], Search(query, memory, talk, reader))
    own = {space.at[at].key for at in np.flatnonzero(talk.said_by([person])).tolist()}
    return PersonDetails(
        **dict(person_view(space, person)),
        conversations=sorted(name for name, r in space.rosters.items() if person in r.members),
        messages=len(own),
        replies=sum(space.events[key].is_talk for key in space.descendants(*own) - own),
        profile=[row_of(space, e).model_copy(update={"text": memory.text_of(e)}) for e in facts],
    )
