"""SAGE's loop: a judged reply becomes a case, a mistake a lesson, and a lesson goes to trial."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import Any

import orjson
from pydantic import BaseModel, Field

from actio.errors import NotFoundError
from actio.memory.ledger import Ledger
from actio.models.completion import Json
from actio.runtime.jobs import queues
from actio.runtime.jobs.worker import Handler, Worker
from actio.runtime.learning.forgetting import Forgetting
from actio.runtime.learning.marking import short_answer
from actio.runtime.learning.rehearsal import notes_of, question_of, request_of
from actio.runtime.learning.replay import CASE_REQUESTS
from actio.runtime.learning.teacher import Teacher
from actio.runtime.learning.trial import Trial
from actio.runtime.request import CompletionRequest, parse
from actio.runtime.spaces.sweep import is_deleted
from actio.runtime.steps.read.chat_ui import own_words
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import ReadStep, Trace
from actio.supports.sage.cases import ERASED, Case, Cases, Verdict
from actio.supports.sage.lesson import Lesson, Source
from actio.supports.sage.lessons import Lessons
from actio.supports.sage.sage import excerpt

_NEUTRAL = 0.5

Opens = Callable[[str], bool]
"""Whether a caller may use a space. To that caller, another space's trace does not exist."""


def _any_space(space: str) -> bool:
    return True


class Rating(BaseModel):
    trace_id: str = Field(min_length=1, max_length=256)
    score: float = Field(
        ge=-1, le=1, description="Above 0.5 is good, and below it is bad: 1 is up, 0 or -1 is down."
    )
    correction: str | None = Field(
        None, max_length=20_000, description="The right answer, or what was wrong."
    )

    @property
    def verdict(self) -> Verdict:
        return "neutral" if self.score == _NEUTRAL else "good" if self.score > _NEUTRAL else "bad"


class Receipt(BaseModel):
    trace_id: str
    verdict: Verdict
    correction: str = Field(description="Empty if none was given, or the trace keeps no text.")
    pending: bool = Field(description="A worker has yet to reflect on it.")
    replayable: bool = Field(description="It gives a right answer that code can check.")
    outcome: str = Field(description="What reflection came to.")
    lesson: str | None


class Feedback:
    def __init__(
        self,
        lessons: Lessons,
        cases: Cases,
        ledger: Ledger,
        traces: TraceLog,
        teacher: Teacher,
        trial: Trial,
        default_model: Callable[[], Awaitable[str]],
    ) -> None:
        self._lessons = lessons
        self._cases = cases
        self._store = cases.store
        self._ledger = ledger
        self._traces = traces
        self._teacher = teacher
        self._trial = trial
        self._default_model = default_model
        self.forgetting = Forgetting(cases, lessons)

    async def give(self, rating: Rating, opens: Opens = _any_space) -> Receipt:
        """Store a user's feedback and queue its work. A trace keeps only its latest feedback."""
        trace = await self._traces.get(rating.trace_id, opens)
        correction = (rating.correction or "").strip() if not trace.redacted else ""
        reply = trace.reply or ""
        await self._add(
            Case(
                origin="feedback",
                source=await self._source_of(trace),
                space=trace.space,
                model=trace.model or "",
                verdict=rating.verdict,
                question=excerpt(own_words(question_of(request_of(trace)))),
                reply=excerpt(reply),
                correction=correction,
                expected=short_answer(correction or (reply if rating.verdict == "good" else "")),
                lessons=[
                    note.source.removeprefix("lesson:")
                    for note in notes_of(trace)
                    if note.support == "sage"
                ],
                asked=trace.time,
            )
        )
        return await self.receipt(trace.id)

    async def receipt(self, trace_id: str, opens: Opens = _any_space) -> Receipt:
        case = await self._current(trace_id)
        if case is None or not (case.space is None or opens(case.space)):
            message = f"trace_id: there is no feedback on a trace `{trace_id}`."
            raise NotFoundError(message, param="trace_id")
        return Receipt(
            trace_id=case.id,
            verdict=case.verdict,
            correction=case.correction,
            pending=case.teaches and not case.reflected,
            replayable=case.expected is not None,
            outcome=case.outcome,
            lesson=case.lesson,
        )

    async def withdraw(self, trace_id: str, opens: Opens = _any_space) -> Receipt:
        """Erase the feedback on a trace, and the lesson drawn from it."""
        receipt = await self.receipt(trace_id, opens)
        await self._erase(trace_id)
        return receipt

    async def add_mistake(self, request: Json, wrong: str, right: str) -> None:
        """Queue a failed evaluation item, to learn from and to replay.

        `request` is an OpenAI chat body with no lesson in it. `right` is an option's letter or a
        short answer. The caller is trusted: a lesson that wins its trial reaches everyone.
        """
        await self._add_item(request, right, wrong)

    async def add_case(self, request: Json, right: str) -> None:
        """Queue an evaluation item to replay only. Items that went well are what shows harm."""
        await self._add_item(request, right, None)

    @property
    def handlers(self) -> dict[str, Handler]:
        return {queues.REFLECT: self._reflect, queues.TRIAL: self._try_lesson}

    async def settle(self) -> None:
        """Do the queued reflections and trials here, for a program that runs no worker."""
        worker = Worker(self._store, self.handlers)
        while await worker.work_once(queues.REFLECT) or await worker.work_once(queues.TRIAL):
            pass

    async def _reflect(self, job: dict[str, Any]) -> None:
        case = await self._current(job["case"])
        if case and case.teaches and not case.reflected:
            outcome, lesson = await self._teacher.teach(case)
            await self._cases.conclude(case, outcome, lesson)
            # It may have been erased or replaced while the model wrote.
            case = await self._current(job["case"])
        if case:
            taught = [case.lesson] if case.lesson else []
            touched = await self._trial.touched_by(case)
            await self._lessons.queue_trials(dict.fromkeys([*taught, *touched]))

    async def _try_lesson(self, job: dict[str, Any]) -> None:
        await self._trial.hold(job["lesson"])

    async def _add_item(self, request: Json, right: str, wrong: str | None) -> None:
        model = parse(CompletionRequest, request).model or await self._default_model()
        body = orjson.dumps({**request, "model": model}, option=orjson.OPT_SORT_KEYS)
        case_id = f"ev_{hashlib.sha256(body).hexdigest()[:32]}"
        await self._store.write(CASE_REQUESTS, {case_id: body})
        await self._add(
            Case(
                origin="evaluation",
                source=Source(case=case_id),
                model=model,
                verdict="good" if wrong is None else "bad",
                question=excerpt(question_of(request)),
                reply=excerpt(wrong or ""),
                correction="" if wrong is None else excerpt(right),
                expected=right.strip() or None,
            )
        )

    async def _add(self, case: Case) -> None:
        await self._cases.put(case)
        await self._store.enqueue(queues.REFLECT, [orjson.dumps({"case": case.id})])

    async def _source_of(self, trace: Trace) -> Source:
        if trace.space is None:
            return Source(case=trace.id, person=trace.person)
        provenance = await self._traces.provenance(trace)
        space = await self._ledger.space(trace.space)
        events = (space.events[key] for key in provenance.events if key in space.events)
        reply = next((e.key for e in events if e.reply and e.reply.trace_id == trace.id), None)
        asked = [key for key in provenance.events if key != reply]
        read = next((step for step in trace.steps if isinstance(step, ReadStep)), ReadStep())
        return Source(
            case=trace.id,
            person=trace.person,
            # Feedback names no author, so on a reply to several it could be anyone's.
            alone=bool(asked) and read.recipients == [trace.person],
            events=asked,
            reply_event=reply,
            position=provenance.position,
        )

    async def _current(self, case_id: str) -> Case | None:
        """A case, after clearing away what is left of an erased or a replaced one."""
        case = await self._cases.get(case_id)
        [erased] = await self._store.get(ERASED, [case_id])
        if erased or (case and await self._has_deleted_source(case)):
            await self._erase(case_id)
            return None
        if case is None:
            return None

        def is_withdrawn(lesson: Lesson) -> bool:
            source = lesson.source
            return bool(
                source and source.case == case_id and source.time < case.source.time
            ) and not (lesson.released or lesson.edited)

        await self.forgetting.revise_lessons(lambda one: None if is_withdrawn(one) else one)
        if case.origin == "feedback" and not any(case.texts):
            await self.forgetting.take_words({case.id: case})
        return case

    async def _has_deleted_source(self, case: Case) -> bool:
        if case.space is None:
            return False
        space = await self._ledger.space(case.space)
        return any(map(is_deleted, filter(None, map(space.events.get, case.source.events))))

    async def _erase(self, case_id: str) -> None:
        await self.forgetting.erase({case_id})
        await self._store.scrub()
