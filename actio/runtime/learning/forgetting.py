"""How feedback goes: whole, with its lessons, when it is erased, and its words with its trace."""

from collections.abc import Callable, Sequence, Set
from datetime import datetime

from actio.memory.editing import repeats
from actio.pace import Pace
from actio.runtime.spaces.sweep import Sweep, is_deleted
from actio.runtime.traces.shelf import SUMMARIES
from actio.runtime.traces.trace import Provenance
from actio.supports.sage.cases import ERASED, Case, Cases
from actio.supports.sage.lesson import Lesson, Source
from actio.supports.sage.lessons import Changes, Lessons

_PAGE = 500


class Forgetting:
    def __init__(self, cases: Cases, lessons: Lessons) -> None:
        self._store = cases.store
        self._cases = cases
        self._lessons = lessons

    async def sweep(self, sweep: Sweep, trace_ids: Sequence[str]) -> bool:
        """A deletion takes all that derives from it. An edit takes what repeats the words cut."""
        traces, pace = set(trace_ids), Pace()
        cases = await self._cases.in_space(sweep.space.name)
        taught = {one.source.case: one for one in await self._lessons.all() if one.source}
        # Feedback on these may be on its way, and must find its trace marked.
        erased = traces - {case.id for case in cases}
        spared: dict[str, Case] = {}
        for case in cases:
            held, lesson = _held_by(case.source), taught.get(case.id)
            texts = [*case.texts, *([lesson.gist, *lesson.requests] if lesson else [])]
            changed = sweep.changed(held)
            if (
                sweep.person in held.people
                or any(
                    is_deleted(event) or event.key == case.source.reply_event for event in changed
                )
                or (changed and repeats(sweep.cut, " ".join(texts)))
                or (not changed and sweep.deletes and case.id in traces)
                or await sweep.is_in(texts)
            ):
                erased.add(case.id)
            elif changed:
                spared[case.id] = case
            await pace()
        if erased:
            await self.erase(erased)
        if spared:
            await self._clear_of_edits(spared.keys(), sweep)
        return bool(erased)

    async def erase(self, case_ids: Set[str]) -> None:
        """Erase feedback, and the lessons drawn from it, released or not."""
        # Marked first. A writer looks for the mark after it writes, so one side sees the other.
        ids = [*case_ids]
        for start in range(0, len(ids), _PAGE):
            await self._store.write(ERASED, dict.fromkeys(ids[start : start + _PAGE], b"1"))
        await self._cases.catch_up()
        cases = [self._cases.by_id[key] for key in self._cases.by_id.keys() & case_ids]

        def without_them(lesson: Lesson) -> Lesson | None:
            if lesson.source and lesson.source.case in case_ids:
                return None
            merged = [key for key in lesson.merged if key not in case_ids]
            return (
                lesson if merged == lesson.merged else lesson.model_copy(update={"merged": merged})
            )

        await self.revise_lessons(without_them)
        # The cases go last, so that an erasure cut short finds their lessons when it is repeated.
        await self._cases.erase(lambda case: case.id in case_ids)
        await self._lessons.queue_trials({lesson for case in cases for lesson in case.lessons})

    async def erase_space(self, space: str) -> None:
        await self._cases.erase(lambda case: case.space == space)
        await self.revise_lessons(lambda one: None if one.space == space else one)

    async def expire(self, oldest_kept: datetime) -> None:
        """Take the words from feedback whose trace is gone. Its score and its lesson stay."""
        await self._cases.catch_up()
        worded = [c for c in self._cases.by_id.values() if c.origin == "feedback" and any(c.texts)]
        expired: dict[str, Case] = {}
        for start in range(0, len(worded), _PAGE):
            page = worded[start : start + _PAGE]
            # A trace that went for an edit has left an empty summary, and its feedback stays.
            summaries = await self._store.get(SUMMARIES, [case.id for case in page])
            for case, summary in zip(page, summaries, strict=True):
                if summary is None or case.asked < oldest_kept:
                    expired[case.id] = case
        if expired:
            await self.take_words(expired)
        await self._clear_marks()

    async def take_words(self, cases: dict[str, Case]) -> None:
        def without_request(lesson: Lesson) -> Lesson:
            case = cases.get(lesson.source.case) if lesson.source else None
            if case and lesson.requests and (lesson.example == case.question or not lesson.edited):
                return lesson.model_copy(update={"example": "", "similar": []})
            return lesson

        await self.revise_lessons(without_request)
        await self._cases.revise(cases, Case.without_words)

    async def revise_lessons(self, revised: Callable[[Lesson], Lesson | None]) -> Changes:
        def decide() -> Changes:
            pairs = ((lesson, revised(lesson)) for lesson in self._lessons.by_id.values())
            return {old.id: new for old, new in pairs if new is not old}

        return await self._lessons.change(decide)

    async def _clear_of_edits(self, case_ids: Set[str], sweep: Sweep) -> None:
        """Bring their sources up to the sweep, or they would count as outdated."""

        def moved(source: Source) -> Source:
            gone = {event.key for event in sweep.changed(_held_by(source)) if event.erased}
            events = [key for key in source.events if key not in gone]
            return source.model_copy(update={"events": events, "position": sweep.position})

        def lesson_moved(lesson: Lesson) -> Lesson:
            if lesson.source and lesson.source.case in case_ids:
                return lesson.model_copy(update={"source": moved(lesson.source)})
            return lesson

        await self.revise_lessons(lesson_moved)
        await self._cases.revise(
            case_ids, lambda c: c.model_copy(update={"source": moved(c.source)})
        )

    async def _clear_marks(self) -> None:
        """Once nothing is left of a trace or its feedback, nobody will look for its mark."""
        while marks := [row.key for row in (await self._store.changes(ERASED, 0, _PAGE))[1]]:
            summaries = await self._store.get(SUMMARIES, marks)
            gone = (key for key, kept in zip(marks, summaries, strict=True) if kept is None)
            if not (needless := [key for key in gone if key not in self._cases.by_id]):
                return
            await self._store.remove(ERASED, needless)


def _held_by(source: Source) -> Provenance:
    events = [*source.events, source.reply_event] if source.reply_event else source.events
    return Provenance(events, [source.person] if source.person else [], source.position)
