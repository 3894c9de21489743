"""Feedback on replies, and the lessons that come of it."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from actio.runtime.learning.feedback import Rating, Receipt
from actio.runtime.learning.tryout import Tryout, TryoutRequest, try_out
from actio.supports.sage.lesson import Lesson, LessonEdit, LessonFile, LessonStatus, NewLesson
from actio.supports.sage.reader import read_lessons
from actio_gateway.dependencies import KeyDep, RuntimeDep
from actio_gateway.hang_up import unless_hung_up

router = APIRouter(prefix="/v1", tags=["lessons"])

SpaceQuery = Annotated[str | None, Query(min_length=1, max_length=256)]

_FILE: dict[str, Any] = {
    "required": True,
    "content": {
        "application/json": {"schema": {"$ref": "#/components/schemas/LessonFile"}},
        "application/jsonl": {"schema": {"type": "string"}},
    },
}


class LessonPage(BaseModel):
    lessons: list[Lesson]
    total: int
    next_cursor: str | None


class LessonsImported(BaseModel):
    added: int = Field(description="How many were new.")
    ids: list[str] = Field(description="The id of each lesson in the body, new or not.")


@router.post("/feedback")
async def give_feedback(body: Rating, runtime: RuntimeDep, key: KeyDep) -> Receipt:
    """Judge a reply. Later feedback on the same trace replaces it."""
    return await runtime.feedback.give(body, key.opens)


@router.get("/feedback/{trace_id}")
async def get_feedback(trace_id: str, runtime: RuntimeDep, key: KeyDep) -> Receipt:
    """What became of the feedback on a trace."""
    return await runtime.feedback.receipt(trace_id, key.opens)


@router.delete("/feedback/{trace_id}")
async def withdraw_feedback(trace_id: str, runtime: RuntimeDep, key: KeyDep) -> Receipt:
    """Erase the feedback on a trace, and the lesson drawn from it."""
    return await runtime.feedback.withdraw(trace_id, key.opens)


@router.get("/lessons")
async def list_lessons(
    runtime: RuntimeDep,
    space: SpaceQuery = None,
    status: LessonStatus | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    cursor: Annotated[str, Query(description="The last page's `next_cursor`.")] = "",
) -> LessonPage:
    """Newest first."""
    found = await runtime.sage.curator.find(space=space, status=status)
    rest = [lesson for lesson in reversed(found) if not cursor or _place(lesson) < cursor]
    next_cursor = _place(rest[limit - 1]) if len(rest) > limit else None
    return LessonPage(lessons=rest[:limit], total=len(found), next_cursor=next_cursor)


@router.post("/lessons")
async def add_lesson(body: NewLesson, runtime: RuntimeDep) -> Lesson:
    """Add a lesson for a space, or for everyone. Twice adds it once, and revives a retired one."""
    [lesson], _ = await runtime.sage.curator.add([body])
    return lesson


@router.get("/lessons/export")
async def export_lessons(runtime: RuntimeDep, space: SpaceQuery = None) -> LessonFile:
    """The released lessons, as `/v1/lessons/import` takes them."""
    return await runtime.sage.curator.export(space)


@router.post("/lessons/import", openapi_extra={"requestBody": _FILE})
async def import_lessons(
    request: Request, runtime: RuntimeDep, space: SpaceQuery = None
) -> LessonsImported:
    """Add an export, a JSON list or JSON Lines, all or none. `space` replaces the file's."""
    given = await asyncio.to_thread(read_lessons, await request.body(), "body", space)
    lessons, new = await runtime.sage.curator.add(given)
    return LessonsImported(added=new, ids=[lesson.id for lesson in lessons])


@router.get("/lessons/{id}")
async def get_lesson(id: str, runtime: RuntimeDep) -> Lesson:
    return await runtime.sage.curator.get(id)


@router.patch("/lessons/{id}")
async def edit_lesson(id: str, body: LessonEdit, runtime: RuntimeDep) -> Lesson:
    """Reword a lesson. Its counts start again; its status and its audience stay."""
    return await runtime.sage.curator.edit(id, body)


@router.post("/lessons/{id}/approve")
async def approve_lesson(id: str, runtime: RuntimeDep) -> Lesson:
    """Make a lesson active without a replayed gain. Its audience stays."""
    return await runtime.sage.curator.approve(id)


@router.post("/lessons/{id}/release")
async def release_lesson(id: str, runtime: RuntimeDep) -> Lesson:
    """Widen a lesson's audience to its space, or to everyone if it has none. Its status stays."""
    return await runtime.sage.curator.release(id)


@router.post("/lessons/{id}/retire")
async def retire_lesson(id: str, runtime: RuntimeDep) -> Lesson:
    """Stop using a lesson. It is kept, so that the same lesson is not learned again."""
    return await runtime.sage.curator.retire(id)


@router.post("/lessons/{id}/try", response_model=Tryout)
async def try_lesson(
    id: str, body: TryoutRequest, request: Request, runtime: RuntimeDep
) -> Tryout | Response:
    """Answer a request with a lesson and without, whatever its status. Stores nothing."""
    lesson = await runtime.sage.curator.get(id)
    model = body.model or await runtime.default_model()
    trying = try_out(lesson, body.text, model, runtime.sage, runtime.generator, runtime.ledger)
    return await unless_hung_up(request.receive, trying) or Response()


@router.delete("/lessons/{id}")
async def delete_lesson(id: str, runtime: RuntimeDep) -> Lesson:
    return await runtime.sage.curator.delete(id)


def _place(lesson: Lesson) -> str:
    return f"{lesson.created:%Y%m%d%H%M%S%f}-{lesson.id}"
