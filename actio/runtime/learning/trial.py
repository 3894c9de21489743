"""A lesson's trial: replay cases with it and without, count, and admit or retire it."""

import hashlib
from collections import defaultdict

import orjson

from actio.errors import UpstreamError
from actio.memory.ledger import Ledger
from actio.models.completion import Json
from actio.models.embedder import Embedder
from actio.runtime.learning.marking import is_right
from actio.runtime.learning.rehearsal import notes_of, question_of, rehearse, request_of
from actio.runtime.steps.generate import Generator
from actio.runtime.traces.log import TraceLog
from actio.supports.base import Note, Scene
from actio.supports.sage.cases import Case, Cases
from actio.supports.sage.lesson import Counts, Lesson
from actio.supports.sage.lessons import Changes, Lessons
from actio.supports.sage.sage import THRESHOLD, note_for, relevance

CASE_REQUESTS = "case-requests"
"""The requests of evaluation cases. That of a feedback case stays in its trace."""

_MARKS = "replay-marks"
_CASES_SEARCHED = 1000
_CASES_REPLAYED = 24
_MOST_TOKENS = 512
_NOT_REPLAYED = {"stream", "stream_options", "n", "actio"}
# The upstream will never take this request, or no longer serves its model.
_REFUSED = (400, 404, 413, 422)


class Trial:
    """Counts are worked out afresh from cases and cached marks, so nothing is counted twice."""

    def __init__(
        self,
        lessons: Lessons,
        cases: Cases,
        ledger: Ledger,
        traces: TraceLog,
        generator: Generator,
        embedder: Embedder,
        note_budget: int,
    ) -> None:
        self._lessons = lessons
        self._cases = cases
        self._store = cases.store
        self._ledger = ledger
        self._traces = traces
        self._generator = generator
        self._embedder = embedder
        self._note_budget = note_budget

    async def hold(self, lesson_id: str) -> None:
        """It makes at most two upstream calls for each case that it has not replayed before."""
        await self._lessons.catch_up()
        lesson = self._lessons.by_id.get(lesson_id)
        if lesson is None or lesson.status == "retired":
            return
        await self._cases.catch_up()
        counts: defaultdict[str, Counts] = defaultdict(Counts)
        for case in await self._chosen(lesson):
            without = await self._mark(case, None)
            with_it = None if without is None else await self._mark(case, lesson)
            if with_it is not None:
                counts[case.model].replayed += 1
                counts[case.model].helped += with_it and not without
                counts[case.model].harmed += not with_it and bool(without)
        for case in self._votes(lesson):
            counts[case.model].praised += case.verdict == "good"
            counts[case.model].blamed += case.verdict == "bad"

        def decide() -> Changes:
            current = self._lessons.by_id.get(lesson_id)
            if current is None or _terms_of_trial(current) != _terms_of_trial(lesson):
                return {}
            return {lesson_id: _judged(current, dict(counts))}

        await self._lessons.change(decide)

    async def touched_by(self, case: Case) -> list[str]:
        """The lessons whose counts a case may change."""
        tested = [
            lesson
            for lesson in await self._lessons.all()
            if lesson.status != "retired" and case.may_test(lesson)
        ]
        if not tested:
            return case.lessons
        vectors = await self._lessons.vectors(tested, self._embedder)
        scores = relevance(vectors, await self._cases.vectors([case], self._embedder))[:, 0]
        near = (one.id for one, score in zip(tested, scores, strict=True) if score >= THRESHOLD)
        return list(dict.fromkeys([*case.lessons, *near]))

    async def _chosen(self, lesson: Lesson) -> list[Case]:
        """For each model, the first cases that would recall the lesson. A question counts once.

        The first and not the latest: a sample that kept moving would sooner or later gain by luck.
        """
        distinct = {
            (case.model, case.question.casefold()): case
            for case in sorted(self._cases.by_id.values(), key=lambda c: (c.asked, c.id))
            if case.may_test(lesson) and _is_counted(case, lesson)
        }
        origin = self._cases.by_id.get(lesson.source.case) if lesson.source else None
        drawn_from = {lesson.example.casefold(), origin.question.casefold() if origin else ""}
        cases = [case for (_, asked), case in distinct.items() if asked not in drawn_from]
        if not (cases := cases[-_CASES_SEARCHED:]):
            return []
        vectors = await self._lessons.vectors([lesson], self._embedder)
        [scores] = relevance(vectors, await self._cases.vectors(cases, self._embedder))
        by_model: defaultdict[str, list[Case]] = defaultdict(list)
        for case, score in zip(cases, scores, strict=True):
            if score >= THRESHOLD:
                by_model[case.model].append(case)
        return [case for near in by_model.values() for case in near[:_CASES_REPLAYED]]

    def _votes(self, lesson: Lesson) -> list[Case]:
        """On a shared lesson each person has one vote, and so have all unknown people together."""
        votes = {}
        for case in sorted(self._cases.by_id.values(), key=lambda case: case.source.time):
            is_current = lesson.edited is None or case.asked > lesson.edited
            if lesson.id in case.lessons and is_current and _is_counted(case, lesson):
                person = f"{case.space}/{case.source.person}" if case.source.alone else ""
                votes[case.model, person if lesson.released else case.id] = case
        return list(votes.values())

    async def _mark(self, case: Case, lesson: Lesson | None) -> bool | None:
        """Whether the replayed reply is right. Only that is kept. None if there was no reply."""
        subject = [case.id, case.source.time, lesson and [lesson.id, lesson.revision]]
        key = hashlib.sha256(orjson.dumps(subject)).hexdigest()
        [mark] = await self._store.get(_MARKS, [key])
        if mark is None:
            right = await self._replay(case, lesson)
            if right is None:
                return None
            mark = b"1" if right else b"0"
            await self._store.write(_MARKS, {key: mark})
        return mark == b"1"

    async def _replay(self, case: Case, lesson: Lesson | None) -> bool | None:
        request, notes = await self._request(case)
        await self._lessons.catch_up()
        if not request or (lesson and lesson.id not in self._lessons.by_id):
            return None
        body = {name: value for name, value in request.items() if name not in _NOT_REPLAYED}
        body["temperature"] = 0
        if not body.get("max_tokens") and not body.get("max_completion_tokens"):
            body["max_tokens"] = _MOST_TOKENS
        question = question_of(request)
        if lesson:
            notes.append(note_for(lesson, Scene(question)))
            if lesson.space:
                body["cache_salt"] = (await self._ledger.space(lesson.space)).cache_salt
        try:
            reply = await rehearse(self._generator, body, notes, self._note_budget)
        except UpstreamError as error:
            if error.status in _REFUSED:
                return None
            raise
        return is_right(reply, case.expected or "", question)

    async def _request(self, case: Case) -> tuple[Json, list[Note]]:
        """A case's request, and the notes that the other supports gave it."""
        if case.origin == "evaluation":
            [stored] = await self._store.get(CASE_REQUESTS, [case.id])
            return orjson.loads(stored or b"{}"), []
        for trace in await self._traces.get_many([case.id]):
            return request_of(trace), [note for note in notes_of(trace) if note.support != "sage"]
        return {}, []


def _is_counted(case: Case, lesson: Lesson) -> bool:
    return lesson.counted_from is None or case.source.time > lesson.counted_from


def _terms_of_trial(lesson: Lesson) -> tuple[object, ...]:
    """If an operator changed any of these meanwhile, the counts are about something else."""
    return lesson.revision, lesson.released, lesson.counted_from, lesson.status == "retired"


def _judged(lesson: Lesson, counts: dict[str, Counts]) -> Lesson:
    status, reason = lesson.status, lesson.reason
    if counts and all(count.harms for count in counts.values()):
        status, reason = "retired", f"It did harm on {', '.join(counts)}."
    elif status == "trial":
        for model, count in counts.items():
            if count.gains:
                status = "active"
                reason = (
                    f"Of {count.replayed} cases replayed on {model}, it helped {count.helped} "
                    f"and harmed {count.harmed}."
                )
    return lesson.model_copy(update={"counts": counts, "status": status, "reason": reason})
