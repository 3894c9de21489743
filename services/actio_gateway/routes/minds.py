"""Who knows what in a space, for the dashboard. An event is named by its `key` in the grid."""

from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response

from actio.memory.declarations import Declaration
from actio.memory.space import Space
from actio.runtime.views.audience import EventAudience, audience_of
from actio.runtime.views.grid import Grid, GridQuery, grid
from actio.runtime.views.person import PersonDetails, details_of
from actio.runtime.views.status import SpaceStatus, status_of
from actio.runtime.views.timeline import Timeline, timeline_of
from actio.supports.starling.reading.changes import overrule
from actio_gateway.dependencies import PathId, RuntimeDep, existing_space
from actio_gateway.hang_up import unless_hung_up

T = TypeVar("T")

router = APIRouter(prefix="/v1/spaces/{space}", tags=["spaces"])


class LinkVerdict(Declaration):
    earlier: str
    later: str
    changes: bool


async def _in_use(space: PathId, runtime: RuntimeDep) -> Space:
    return await existing_space(runtime, space, unless_erased=True)


SpaceDep = Annotated[Space, Depends(_in_use)]


async def _current(
    ledger: Space, request: Request, view: Callable[[], Awaitable[T]]
) -> T | Response:
    """A view is made in slices, so it is made again if words were taken back meanwhile."""

    def losses() -> tuple[int, set[str]]:
        return len(ledger.lost), {*ledger.withholdings.forgetting}

    async def until_it_stands() -> T:
        while True:
            before, made = losses(), await view()
            await ledger.catch_up()
            if losses() == before:
                return made

    return await unless_hung_up(request.receive, until_it_stands()) or Response()


@router.get("/grid", response_model=Grid)
async def get_grid(
    ledger: SpaceDep, wanted: Annotated[GridQuery, Query()], request: Request, runtime: RuntimeDep
) -> Grid | Response:
    """Who witnessed each of a page of events, and a chain's beliefs beside reality."""
    return await _current(ledger, request, lambda: grid(ledger, runtime.starling.matters, wanted))


@router.get("/audience")
async def get_audience(
    ledger: SpaceDep, event: str, runtime: RuntimeDep, name: str = ""
) -> EventAudience:
    """Who heard a message, who may be told it, and why. `name` finds people."""
    return await audience_of(ledger, runtime.embedder, event, name)


@router.get("/timeline", response_model=Timeline)
async def get_timeline(
    ledger: SpaceDep, event: str, request: Request, runtime: RuntimeDep
) -> Timeline | Response:
    """What was said on a message's matter, and who is up to date."""
    matters = runtime.starling.matters
    return await _current(ledger, request, lambda: timeline_of(ledger, matters, event))


@router.put("/links")
async def put_link(ledger: SpaceDep, body: LinkVerdict, runtime: RuntimeDep) -> LinkVerdict:
    """Say whether one message changes an earlier one. It outranks both readers."""
    await runtime.spaces.change(
        ledger.name, lambda change: overrule(change, body.earlier, body.later, body.changes)
    )
    return body


@router.get("/people/{person}")
async def get_person(ledger: SpaceDep, person: PathId, runtime: RuntimeDep) -> PersonDetails:
    return await details_of(ledger, runtime.starling.reader, person)


@router.get("/status")
async def get_status(ledger: SpaceDep, runtime: RuntimeDep) -> SpaceStatus:
    """What a space holds, and how far it has been imported, embedded and read."""
    return await status_of(ledger, runtime)
