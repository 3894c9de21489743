"""Routes that add, search, list and remove norms and handbooks."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request
from pydantic import BaseModel, Field

from actio.errors import InvalidRequestError
from actio.keys import Key
from actio.supports.norms import Handbook, Match, NewNorm, Norm, read_aside
from actio.supports.norms.document import KINDS
from actio.supports.norms.reader import FORMATS, NormFile, format_named
from actio.supports.norms.starter import Language
from actio_gateway.dependencies import KeyDep, RuntimeDep
from actio_gateway.roles import require_operator, require_space

router = APIRouter(tags=["norms"])

Name = Annotated[str | None, Query(min_length=1, max_length=256)]
HandbookName = Annotated[str, Path(min_length=1, max_length=256)]

_BODY: dict[str, Any] = {
    "required": True,
    "content": {
        "application/json": {"schema": {"type": "array", "items": NewNorm.model_json_schema()}},
        **{
            kind: {"schema": {"type": "string"}}
            for kind in ("application/jsonl", "text/csv", "text/markdown", "text/plain")
        },
        **{kind: {"schema": {"type": "string", "format": "binary"}} for kind in KINDS.values()},
    },
}


class NormsAdded(BaseModel):
    added: int = Field(description="How many were new.")
    removed: int = Field(description="How many of a replaced handbook's are gone.")
    ids: list[str] = Field(description="The id of each norm in the body, new or not.")
    ignored: list[str] = Field(description="The body's fields that a norm has no place for.")


class NormMatches(BaseModel):
    norms: list[Match]


class NormPage(BaseModel):
    norms: list[Norm]
    total: int
    next_cursor: str | None


class NormsRemoved(BaseModel):
    removed: int


class Handbooks(BaseModel):
    handbooks: list[Handbook]
    formats: list[str] = Field(description="The endings of the files that can be read.")


def _require_shelf(key: Key, space: str | None) -> None:
    """An app keeps its spaces' handbooks. Norms that hold everywhere are the operator's."""
    if space is None:
        require_operator(key, "using norms with no `space`")
    else:
        require_space(key, space)


async def _allowed_space(key: KeyDep, space: Name = None) -> str | None:
    _require_shelf(key, space)
    return space


AllowedSpace = Annotated[str | None, Depends(_allowed_space)]


@router.post("/v1/norms", openapi_extra={"requestBody": _BODY})
async def add_norms(
    request: Request, runtime: RuntimeDep, key: KeyDep, space: Name = None, source: Name = None
) -> NormsAdded:
    """Add a JSON list of norms, or a file sent as the raw body. A bad entry adds none.

    `source` is what notes cite for norms that give no source. Where it is a file's name, and the
    body is not sent as JSON, the file replaces the handbook of that name.
    """
    if space is not None:
        require_space(key, space)
    norms, ignored = await _read(request, source or "", space)
    for tagged in dict.fromkeys(norm.space for norm in norms):
        _require_shelf(key, tagged)
    is_file = format_named(source or "") and "json" not in request.headers.get("content-type", "")
    added = await runtime.norms.add(norms, handbook=source if is_file else None)
    return NormsAdded(added=added.new, removed=added.removed, ids=added.ids, ignored=ignored)


@router.get("/v1/handbooks")
async def list_handbooks(runtime: RuntimeDep, space: AllowedSpace) -> Handbooks:
    """A space's handbooks, or else those that hold everywhere."""
    return Handbooks(handbooks=await runtime.norms.handbooks(space), formats=[*FORMATS])


@router.put("/v1/handbooks/{name:path}", openapi_extra={"requestBody": _BODY})
async def put_handbook(
    request: Request, runtime: RuntimeDep, name: HandbookName, space: AllowedSpace
) -> NormsAdded:
    """Add the file in the raw body, in place of any handbook of that name."""
    norms, ignored = await _read(request, name, space)
    added = await runtime.norms.add(norms, handbook=name)
    return NormsAdded(added=added.new, removed=added.removed, ids=added.ids, ignored=ignored)


@router.delete("/v1/handbooks/{name:path}")
async def remove_handbook(
    runtime: RuntimeDep, name: HandbookName, space: AllowedSpace
) -> NormsRemoved:
    """Remove a handbook. A rule that another holds too stays."""
    return NormsRemoved(removed=await runtime.norms.remove_handbook(name, space=space))


@router.get("/v1/norms/search")
async def search_norms(
    runtime: RuntimeDep,
    q: str,
    space: AllowedSpace,
    k: Annotated[int, Query(ge=1, le=100)] = 3,
    setting: Name = None,
    role: Name = None,
    relationship: Name = None,
    power: Name = None,
    culture: Name = None,
) -> NormMatches:
    """The norms that pass the threshold, which is often none. A space's own come first."""
    tags = {
        "setting": setting,
        "role": role,
        "relationship": relationship,
        "power": power,
        "culture": culture,
    }
    context = {tag: value for tag, value in tags.items() if value}
    return NormMatches(norms=await runtime.norms.search(q, k, space=space, context=context))


@router.get("/v1/norms")
async def list_norms(
    runtime: RuntimeDep,
    space: AllowedSpace,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    cursor: str = "",
    handbook: Name = None,
    language: Language = "en",
) -> NormPage:
    """A space's own norms. With no space, the general ones and then the starter pack."""
    norms, total = await runtime.norms.page(
        limit + 1, cursor, space=space, language=language, handbook=handbook
    )
    next_cursor = norms[limit - 1].id if len(norms) > limit else None
    return NormPage(norms=norms[:limit], total=total, next_cursor=next_cursor)


@router.delete("/v1/norms")
async def remove_source(runtime: RuntimeDep, source: str, space: AllowedSpace) -> NormsRemoved:
    """Remove a space's norms, or else the general ones, that cite a source."""
    return NormsRemoved(removed=await runtime.norms.remove_source(source, space=space))


@router.delete("/v1/norms/{id}")
async def remove_norm(runtime: RuntimeDep, id: str, space: AllowedSpace) -> NormsRemoved:
    """Remove a norm, a starter one too. With `space`, only if it is that space's own."""
    return NormsRemoved(removed=await runtime.norms.remove([id], space=space))


async def _read(request: Request, name: str, space: str | None) -> NormFile:
    kind = request.headers.get("content-type", "")
    if kind.casefold().startswith("multipart/"):
        raise InvalidRequestError(
            "body: send the file as the raw body, as with curl --data-binary @FILE.", param="body"
        )
    return await read_aside(await request.body(), name, kind=kind, space=space)
