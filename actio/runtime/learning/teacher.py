"""Turns a mistake into a lesson on trial, or adds it to a lesson that says the same."""

from actio.errors import UpstreamError
from actio.memory.ledger import Ledger
from actio.models.embedder import Embedder
from actio.runtime.learning.rehearsal import rehearse
from actio.runtime.steps.generate import Generator
from actio.supports.sage.cases import Case
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.lessons import Changes, Lessons
from actio.supports.sage.reflection import Draft, draft_in, reflection_request, second_request
from actio.supports.sage.sage import SAME_LESSON
from actio.supports.sage.screen import objection_to

_ATTEMPTS = 2


class Teacher:
    def __init__(
        self, lessons: Lessons, ledger: Ledger, generator: Generator, embedder: Embedder
    ) -> None:
        self._lessons = lessons
        self._ledger = ledger
        self._generator = generator
        self._embedder = embedder

    async def teach(self, case: Case) -> tuple[str, str | None]:
        """What came of reflecting on a case, and the lesson's id. Up to two upstream calls."""
        await self._lessons.catch_up()
        if taught := self._taught_by(case):
            return "It taught a lesson.", taught.id
        draft = await self._reflect(case)
        if isinstance(draft, str):
            return f"No lesson: {draft}.", None
        lesson = Lesson(
            text=draft.text,
            when=draft.when,
            example=case.question,
            space=case.space,
            reason="No replay has shown a gain yet.",
            origin=case.origin,
            released=case.origin == "evaluation",
            source=case.source,
        )
        twin = await self._twin_of(lesson)

        def decide() -> Changes:
            if taught := self._taught_by(case):
                return {taught.id: taught}
            if kept := self._lessons.by_id.get(twin or ""):
                merged = list(dict.fromkeys([*kept.merged, case.id]))
                return {kept.id: kept.model_copy(update={"merged": merged})}
            return {lesson.id: lesson}

        [lesson_id] = await self._lessons.change(decide)
        return "It repeated a lesson." if lesson_id == twin else "It taught a lesson.", lesson_id

    def _taught_by(self, case: Case) -> Lesson | None:
        lessons = self._lessons.by_id.values()
        judged = (case.id, case.source.time)
        return next(
            (x for x in lessons if x.source and (x.source.case, x.source.time) == judged), None
        )

    async def _reflect(self, case: Case) -> Draft | str:
        """A draft that passed the screen, or else why there is none."""
        request, people = reflection_request(case), []
        if case.space:
            space = await self._ledger.space(case.space)
            request["cache_salt"] = space.cache_salt
            people = [space.directory.name_of(person) for person in space.directory.people]
        objection = None
        for _ in range(_ATTEMPTS):
            try:
                answer = await rehearse(self._generator, request)
            except UpstreamError as error:
                if error.status not in (400, 404, 422):
                    raise
                # A refusal need not say that it is of the schema. The answer is validated anyway.
                objection = f"the upstream refused the request with status {error.status}"
                request.pop("response_format", None)
                continue
            draft = draft_in(answer)
            objection = objection_to(draft, case, people) if draft else "it does not fit the schema"
            if draft and objection is None:
                return draft
            request = second_request(request, answer, str(objection))
        return str(objection)

    async def _twin_of(self, lesson: Lesson) -> str | None:
        """A lesson that says the same to the same people. A retired one absorbs its repeats."""
        peers = [old for old in await self._lessons.all() if _circle(old) == _circle(lesson)]
        if not peers:
            return None
        gists = (await self._lessons.vectors(peers, self._embedder))[:, 0]
        likeness = gists @ (await self._embedder.embed([lesson.gist]))[0]
        return peers[int(likeness.argmax())].id if likeness.max() >= SAME_LESSON else None


def _circle(lesson: Lesson) -> tuple[str | None, bool, str | None]:
    return lesson.space, lesson.released, lesson.owner
