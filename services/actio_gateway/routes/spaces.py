"""Spaces and their people: settings, minds, export and erasure."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from actio.memory.change import Change
from actio.memory.declarations import Id, Person, SpaceSettings
from actio.memory.posting import update_person
from actio.runtime.views.export import Export, export
from actio.runtime.views.recalled import Recalled, RecallRequest, recalled
from actio.runtime.views.records import PersonView, SpaceView, person_view, space_view
from actio.supports.starling.recall.minds import Mind, mind_of
from actio_gateway.dependencies import KeyDep, PathId, RuntimeDep, existing_space
from actio_gateway.lazy_response import LazyResponse

router = APIRouter(prefix="/v1/spaces", tags=["spaces"])


class SpaceList(BaseModel):
    spaces: list[str]


class Erased(BaseModel):
    events: int
    traces: int


@router.get("")
async def list_spaces(runtime: RuntimeDep, key: KeyDep) -> SpaceList:
    """The spaces that the key may use."""
    return SpaceList(spaces=[name for name in await runtime.ledger.names() if key.opens(name)])


@router.put("/{space}")
async def put_space(space: PathId, body: SpaceSettings, runtime: RuntimeDep) -> SpaceSettings:
    """Set the fields that the body states."""

    def update(change: Change) -> SpaceSettings:
        settings = change.space.settings.model_copy(update=body.model_dump(exclude_unset=True))
        change.put_record("settings", record=settings)
        return settings

    return (await runtime.spaces.change(space, update))[1]


@router.get("/{space}", response_model=SpaceView)
async def get_space(space: PathId, runtime: RuntimeDep) -> Response:
    ledger = await existing_space(runtime, space)
    return LazyResponse(space_view(ledger), ledger)


@router.delete("/{space}")
async def erase_space(space: PathId, runtime: RuntimeDep) -> Erased:
    """Erase all of a space's words, names, members, traces, lessons and norms."""
    events, traces = await runtime.spaces.erase_space(space)
    return Erased(events=events, traces=traces)


@router.get("/{space}/export", response_model=Export)
async def export_space(space: PathId, runtime: RuntimeDep) -> Response:
    """The events up to now, and all else that is kept, less what is erased before it is sent."""
    ledger = await existing_space(runtime, space)
    return LazyResponse(export(ledger, runtime.traces, runtime.starling.reader), ledger)


@router.put("/{space}/people/{person}")
async def put_person(
    space: PathId, person: PathId, body: Person, runtime: RuntimeDep
) -> PersonView:
    """Name a person, or set their role. Names never grant access."""
    change, _ = await runtime.spaces.change(space, lambda c: update_person(c, person, body))
    return person_view(change.space, person)


@router.get("/{space}/minds/{person}")
async def get_mind(
    space: PathId,
    person: PathId,
    runtime: RuntimeDep,
    about: Annotated[str | None, Query(description="A topic, or a person's name.")] = None,
    via: Annotated[tuple[Id, ...], Query(description="`via=bo`: what they think Bo knows.")] = (),
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
) -> Mind:
    """What a person has witnessed, and the claims in it."""
    ledger, reader = await runtime.ledger.space(space), runtime.starling.reader
    return await mind_of(ledger, reader, (person, *via), about, limit)


@router.post("/{space}/recall")
async def recall(space: PathId, body: RecallRequest, runtime: RuntimeDep) -> Recalled:
    """What a reply to a message would be told. It stores nothing, and calls no model."""
    return await recalled(space, body, runtime.spaces, runtime.starling, runtime.settings.model)


@router.delete("/{space}/minds/{person}")
async def erase_person(space: PathId, person: PathId, runtime: RuntimeDep) -> Erased:
    """Erase a person's words and all that derives from them, traces included."""
    events, traces = await runtime.spaces.erase_person(space, person)
    return Erased(events=events, traces=traces)


@router.get("/{space}/minds/{person}/export", response_model=Export)
async def export_person(space: PathId, person: PathId, runtime: RuntimeDep) -> Response:
    """A person's words, the claims in them, and the replies to them."""
    ledger = await existing_space(runtime, space)
    return LazyResponse(export(ledger, runtime.traces, runtime.starling.reader, person), ledger)
