"""Who knows what in a space, for the dashboard. An event is named by its `key` in the grid."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from actio.errors import NotFoundError
from actio.memory.declarations import Declaration
from actio.memory.space import Space
from actio.runtime.views.audience import EventAudience, audience_of
from actio.runtime.views.grid import Grid, GridQuery, grid
from actio.runtime.views.person import PersonDetails, details_of
from actio.runtime.views.status import SpaceStatus, status_of
from actio.runtime.views.timeline import Timeline, timeline_of
from actio.supports.starling.reading.changes import overrule
from actio_gateway.dependencies import PathId, RuntimeDep

router = APIRouter(prefix="/v1/spaces/{space}", tags=["spaces"])


class LinkVerdict(Declaration):
    earlier: str
    later: str
    changes: bool


async def _in_use(space: PathId, runtime: RuntimeDep) -> Space:
    ledger = await runtime.ledger.space(space)
    if ledger.erased or not ledger.exists:
        raise NotFoundError(f"space: there is no space `{space}`.", param="space")
    return ledger


SpaceDep = Annotated[Space, Depends(_in_use)]


@router.get("/grid")
async def get_grid(
    ledger: SpaceDep, wanted: Annotated[GridQuery, Query()], runtime: RuntimeDep
) -> Grid:
    """Who witnessed each of a page of events, and a chain's beliefs beside reality."""
    return await grid(ledger, runtime.starling.matters, wanted)


@router.get("/audience")
async def get_audience(
    ledger: SpaceDep, event: str, runtime: RuntimeDep, name: str = ""
) -> EventAudience:
    """Who heard a message, who may be told it, and why. `name` finds people."""
    return await audience_of(ledger, runtime.embedder, event, name)


@router.get("/timeline")
async def get_timeline(ledger: SpaceDep, event: str, runtime: RuntimeDep) -> Timeline:
    """What was said on a message's matter, and who is up to date."""
    ledger.line(event)
    return await timeline_of(ledger, await runtime.starling.matters.of(ledger), event)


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
