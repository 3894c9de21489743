"""Answers one request with a lesson and without, and says which reply was better."""

import hashlib
from typing import NamedTuple

import orjson

from actio.errors import UpstreamError
from actio.memory.ledger import Ledger
from actio.models.completion import Json
from actio.models.upstream import Upstream
from actio.runtime.learning.examiner import CERTAIN, REFUSED, Examiner
from actio.runtime.learning.marking import is_right, passes
from actio.runtime.learning.rehearsal import notes_of, question_of, rehearse, request_of, setting_of
from actio.runtime.steps.generate import Generator
from actio.runtime.traces.log import TraceLog
from actio.supports.base import Note, Scene
from actio.supports.sage.cases import Case
from actio.supports.sage.habit import is_it_kept
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.lessons import Lessons
from actio.supports.sage.sage import note_for
from actio.text import without_thoughts

CASE_REQUESTS = "case-requests"
"""The requests of evaluation cases. That of a feedback case stays in its trace."""

_MARKS = "replay-marks"
_MOST_TOKENS = 512
_NOT_REPLAYED = {"stream", "stream_options", "n", "actio"}
# A small model says yes to nearly any reply, but less surely to a bad one. So its answers are
# compared and not believed, and log-odds that are closer than this are a tie.
_CLEAR_DIFFERENCE = 1


class Sample(NamedTuple):
    """A case's request, or else a `written` one, which is put to the app of the case."""

    model: str
    case: Case | None
    written: str = ""


class Replay:
    """Only each reply's mark is kept, so nothing is asked twice and no words are left behind."""

    def __init__(
        self,
        lessons: Lessons,
        ledger: Ledger,
        traces: TraceLog,
        upstream: Upstream,
        note_budget: int,
    ) -> None:
        self._lessons = lessons
        self._store = lessons.store
        self._ledger = ledger
        self._traces = traces
        self._upstream = upstream
        self._generator = Generator(upstream)
        self._note_budget = note_budget

    async def compare(self, sample: Sample, lesson: Lesson) -> int | None:
        """1 if the lesson helped, -1 if it harmed, and 0 for a tie. None if there was no reply."""
        without = await self._mark(sample, lesson, taught=False)
        with_it = None if without is None else await self._mark(sample, lesson, taught=True)
        if without is None or with_it is None:
            return None
        return (with_it - without >= _CLEAR_DIFFERENCE) - (without - with_it >= _CLEAR_DIFFERENCE)

    async def examiner(self, model: str, space: str | None) -> Examiner:
        salt = (await self._ledger.space(space)).cache_salt if space else None
        return Examiner(self._upstream, model, salt)

    async def request(self, case: Case) -> tuple[Json, list[Note]]:
        """A case's request, and the notes that the other supports gave it."""
        if case.origin == "evaluation":
            [stored] = await self._store.get(CASE_REQUESTS, [case.id])
            return orjson.loads(stored or b"{}"), []
        for trace in await self._traces.get_many([case.id]):
            return request_of(trace), [note for note in notes_of(trace) if note.support != "sage"]
        return {}, []

    async def _mark(self, sample: Sample, lesson: Lesson, *, taught: bool) -> float | None:
        version, case = [lesson.id, lesson.revision], sample.case
        subject: list[object] = [case.id, case.source.time] if case else [sample.model]
        if lesson.check:
            subject += [version, sample.written, taught]
        else:
            # The plain reply's mark serves every lesson that is held to the same answer.
            subject.append(version if taught else None)
        key = hashlib.sha256(orjson.dumps(subject)).hexdigest()
        [kept] = await self._store.get(_MARKS, [key])
        if kept is not None:
            return float(kept)
        if (mark := await self._replay(sample, lesson, taught=taught)) is not None:
            await self._store.write(_MARKS, {key: str(mark).encode()})
        return mark

    async def _replay(self, sample: Sample, lesson: Lesson, *, taught: bool) -> float | None:
        request, notes = await self.request(sample.case) if sample.case else ({}, [])
        await self._lessons.catch_up()
        if lesson.id not in self._lessons.by_id or not (request or sample.written):
            return None
        if sample.written:
            request, notes = {"model": sample.model, **setting_of(request)}, []
            request["messages"].append({"role": "user", "content": sample.written})
        body = {name: value for name, value in request.items() if name not in _NOT_REPLAYED}
        body["temperature"] = 0
        if not body.get("max_tokens") and not body.get("max_completion_tokens"):
            body["max_tokens"] = _MOST_TOKENS
        question, examiner = question_of(request), await self.examiner(sample.model, lesson.space)
        if taught:
            notes.append(note_for(lesson, Scene(question)))
        if examiner.cache_salt:
            body["cache_salt"] = examiner.cache_salt
        try:
            reply = await rehearse(self._generator, body, notes, self._note_budget)
        except UpstreamError as error:
            if error.status in REFUSED:
                return None
            raise
        if lesson.check is None:
            return float(is_right(reply, (sample.case and sample.case.expected) or "", question))
        reply = without_thoughts(reply)
        if not (reply.strip() and passes(reply, lesson.check)):
            return -CERTAIN
        if not lesson.check.question:
            return CERTAIN
        return await examiner.odds(is_it_kept(lesson, lesson.check.question, question, reply))
