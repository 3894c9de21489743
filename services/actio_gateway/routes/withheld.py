"""What people's own words have had withheld, and the reading of those words."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from actio.memory.declarations import Declaration, People
from actio.memory.settling import erase_withheld, find, keep, restore
from actio.memory.withholding import Audience
from actio.runtime.jobs.reading import ReaderStatus, reader_status
from actio.runtime.views.withheld import Withheld, withheld_view
from actio_gateway.dependencies import PathId, RuntimeDep

router = APIRouter(prefix="/v1", tags=["spaces"])

_WITHHELD = "/spaces/{space}/withheld"


class WithheldPage(BaseModel):
    withheld: list[Withheld] = Field(description="Newest first.")
    next_cursor: int | None


class NewKeep(Declaration):
    event: str = Field(description="Its `key`.")
    audience: Audience = "witnesses"
    kept_from: People = Field([], description="Those who may not be told, though they heard it.")


class ErasedEvents(BaseModel):
    events: int = Field(description="How many were erased, or lost a value.")


@router.get(_WITHHELD)
async def list_withheld(
    space: PathId,
    runtime: RuntimeDep,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[int | None, Query(description="The last page's `next_cursor`.")] = None,
) -> WithheldPage:
    """What has been forgotten or kept from someone, and why."""
    ledger = await runtime.ledger.space(space)
    every = ledger.withholdings.by_id.values()
    orders = sorted({w.order for w in every if cursor is None or w.order < cursor}, reverse=True)
    page = sorted((w for w in every if w.order in orders[:limit]), key=lambda w: -w.order)
    return WithheldPage(
        withheld=[withheld_view(ledger, each) for each in page],
        next_cursor=orders[limit - 1] if orders[limit:] else None,
    )


@router.post(_WITHHELD)
async def keep_private(space: PathId, body: NewKeep, runtime: RuntimeDep) -> Withheld:
    """Mark a message as private, or correct whom a reader kept it from."""
    change, kept = await runtime.spaces.change(
        space, lambda change: keep(change, body.event, body.audience, body.kept_from)
    )
    return withheld_view(change.space, kept)


@router.get(f"{_WITHHELD}/{{id}}")
async def get_withheld(space: PathId, id: PathId, runtime: RuntimeDep) -> Withheld:
    ledger = await runtime.ledger.space(space)
    return withheld_view(ledger, find(ledger, id))


@router.post(f"{_WITHHELD}/{{id}}/restore")
async def restore_withheld(
    space: PathId,
    id: PathId,
    runtime: RuntimeDep,
    event: Annotated[str | None, Query(description="The `key` of one line to restore.")] = None,
) -> Withheld:
    """Undo it. Its events go back to the readers that they had."""
    change, restored = await runtime.spaces.change(space, lambda c: restore(c, id, event))
    return withheld_view(change.space, restored)


@router.delete(f"{_WITHHELD}/{{id}}")
async def erase(space: PathId, id: PathId, runtime: RuntimeDep) -> ErasedEvents:
    """Erase its events for good, and its values from all others."""
    _, count = await runtime.spaces.change(space, lambda change: erase_withheld(change, id))
    return ErasedEvents(events=count)


@router.get("/reader")
async def get_reader(runtime: RuntimeDep) -> ReaderStatus:
    """The model reader's calls today, and what each model's exam has it trusted with."""
    return await reader_status(runtime.reading.exams, runtime.reading.allowance)
