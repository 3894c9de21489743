"""What an operator does with lessons. Each change takes effect in every process at once."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from actio.supports.sage.lesson import Lesson, LessonEdit, LessonFile, LessonStatus, NewLesson, now
from actio.supports.sage.lessons import Changes, Lessons

_SETTINGS = ("example", "similar", "always", "check")
_TOWARDS_USE = ("retired", "draft", "trial", "active")


class Added(NamedTuple):
    lessons: list[Lesson]
    """One for each that was given, new or not."""
    new: int


class Curator:
    def __init__(self, lessons: Lessons) -> None:
        self._lessons = lessons

    async def get(self, lesson_id: str) -> Lesson:
        return await self._lessons.get(lesson_id)

    async def find(
        self, *, space: str | None = None, status: LessonStatus | None = None
    ) -> list[Lesson]:
        return [
            lesson
            for lesson in await self._lessons.all()
            if space in (None, lesson.space) and status in (None, lesson.status)
        ]

    async def add(self, given: Sequence[NewLesson]) -> Added:
        """Add them all or none. One that is there, released, can only move towards use."""
        written = [
            Lesson(**new.model_dump(), origin="operator", released=True, reason="An operator's.")
            for new in given
        ]
        stored: list[Lesson] = []

        def decide() -> Changes:
            known = self._lessons.by_id
            active_last = sorted(known.values(), key=lambda old: _TOWARDS_USE.index(old.status))
            there = {_words(old): old for old in active_last if old.released}
            for lesson in written:
                old = there.setdefault(_words(lesson), lesson)
                if _TOWARDS_USE.index(lesson.status) > _TOWARDS_USE.index(old.status):
                    there[_words(lesson)] = _revived(old, lesson)
            stored[:] = [there[_words(lesson)] for lesson in written]
            return {lesson.id: lesson for lesson in stored if lesson != known.get(lesson.id)}

        new = await self._lessons.change(decide)
        await self._lessons.queue_trials(new)
        return Added(stored, len(new))

    async def edit(self, lesson_id: str, edit: LessonEdit) -> Lesson:
        """New words start new counts. The status and the audience stay."""

        def fields(old: Lesson) -> dict[str, Any]:
            words = {name: value for name, value in edit if value is not None}
            if old.model_copy(update=words) == old:
                return {}
            return {**words, "revision": old.revision + 1, "counts": {}, "edited": now()}

        return await self._update(lesson_id, fields)

    async def approve(self, lesson_id: str) -> Lesson:
        """Make a lesson active for its audience. Counts that condemn it are overruled."""

        def fields(old: Lesson) -> dict[str, Any]:
            active = {"status": "active", "reason": "An operator approved it."}
            if any(map(old.harms, old.counts)):
                return {**active, "counts": {}, "counted_from": now()}
            return active

        return await self._update(lesson_id, fields)

    async def release(self, lesson_id: str) -> Lesson:
        """Widen a lesson's audience to its whole space, or to everyone if it has none.

        Whatever the person who taught it showed in its favour stops counting.
        """

        def fields(old: Lesson) -> dict[str, Any]:
            return {} if old.released else {"released": True, "counts": {}}

        return await self._update(lesson_id, fields)

    async def retire(self, lesson_id: str) -> Lesson:
        retired = {"status": "retired", "reason": "An operator retired it."}
        return await self._update(lesson_id, lambda _: retired)

    async def delete(self, lesson_id: str) -> Lesson:
        lesson = await self._lessons.get(lesson_id)
        await self._lessons.change(lambda: {lesson_id: None})
        await self._lessons.store.scrub()
        return lesson

    async def export(self, space: str | None = None) -> LessonFile:
        """Released lessons only, since an import releases. No user's request goes with them."""
        lessons = [
            NewLesson(
                **lesson.model_dump(include={"text", "when", "always", "check", "space", "status"}),
                example="" if lesson.origin == "feedback" else lesson.example,
                similar=[] if lesson.origin == "feedback" else lesson.similar,
            )
            for lesson in await self.find(space=space)
            if lesson.released
        ]
        return LessonFile(lessons=lessons)

    async def _update(self, lesson_id: str, fields: Callable[[Lesson], dict[str, Any]]) -> Lesson:
        def decide() -> Changes:
            old = self._lessons.known(lesson_id)
            return {lesson_id: old.model_copy(update=fields(old))}

        await self._lessons.change(decide)
        await self._lessons.queue_trials([lesson_id])
        return self._lessons.known(lesson_id)


def _revived(old: Lesson, new: Lesson) -> Lesson:
    """It keeps its id and source, so erasure still finds it. What condemned it is overruled."""
    given = {name: value for name in _SETTINGS if (value := getattr(new, name))}
    afresh = {"revision": old.revision + 1, "counts": {}, "counted_from": now()}
    reason = "An operator added it again."
    return old.model_copy(update={**given, **afresh, "status": new.status, "reason": reason})


def _words(lesson: Lesson) -> tuple[str | None, str]:
    return lesson.space, lesson.gist.casefold()
