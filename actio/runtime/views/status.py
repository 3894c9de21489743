"""How much a space holds, and how far it has been imported, embedded and read."""

import time

from pydantic import BaseModel, Field

from actio.memory.space import Space
from actio.runtime.jobs.reading import may_read_posts
from actio.runtime.runtime import Runtime

# An import stores a batch about every second.
_STALLED_SECONDS = 60


class ImportProgress(BaseModel):
    done: int
    total: int
    stopped: bool = Field(description="It ended early. The same command carries on.")


class SpaceStatus(BaseModel):
    people: int
    conversations: int
    messages: int
    traces: int
    lessons: int
    norms: int
    withheld: int = Field(description="The withholdings in force.")
    unembedded: int = Field(description="Messages that no worker has finished with.")
    unread: int | None = Field(description="By the model reader. None if it may not read here.")
    importing: ImportProgress | None = Field(description="The latest import.")


async def status_of(space: Space, runtime: Runtime) -> SpaceStatus:
    withholdings, importing = space.withholdings, None
    if space.importing:
        done, total, seconds = space.importing
        stopped = done < total and time.time() - seconds > _STALLED_SECONDS
        importing = ImportProgress(done=done, total=total, stopped=stopped)
    return SpaceStatus(
        people=len(space.directory.people),
        conversations=len(space.conversations),
        messages=sum(map(len, space.said.values())),
        traces=len((await runtime.traces.newest()).select({"space": space.name})),
        lessons=len(await runtime.sage.curator.find(space=space.name)),
        norms=(await runtime.norms.page(1, "", space=space.name))[1],
        withheld=len(withholdings.keeping) + len(withholdings.forgetting),
        unembedded=len(space.index.unstored),
        unread=len(space.unread) if await may_read_posts(runtime.settings) else None,
        importing=importing,
    )
