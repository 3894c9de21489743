"""Turns a mistake into a lesson on trial, or adds it to a lesson that says the same."""

import numpy as np

from actio.errors import UpstreamError
from actio.memory.ledger import Ledger
from actio.models.embedder import Embedder
from actio.models.messages import text_of
from actio.runtime.learning.marking import only_answers
from actio.runtime.learning.rehearsal import rehearse, setting_of
from actio.runtime.learning.replay import Replay
from actio.runtime.steps.generate import Generator
from actio.supports.sage.cases import Case
from actio.supports.sage.habit import FOLLOWS, is_it_a_habit, is_it_for_every_reply
from actio.supports.sage.lesson import Check, Lesson
from actio.supports.sage.lessons import Changes, Lessons
from actio.supports.sage.reflection import Draft, draft_in, reflection_request, second_request
from actio.supports.sage.sage import SAME_LESSON
from actio.supports.sage.screen import objection_to, own_words

_ATTEMPTS = 2
# Log-odds. A small model leans to no on both questions, and a wrong no is what loses a habit.
_HABIT_ODDS = -2.5
_ALWAYS_ODDS = -3


class Teacher:
    def __init__(
        self,
        lessons: Lessons,
        ledger: Ledger,
        replay: Replay,
        generator: Generator,
        embedder: Embedder,
    ) -> None:
        self._lessons = lessons
        self._ledger = ledger
        self._replay = replay
        self._generator = generator
        self._embedder = embedder

    async def teach(self, case: Case) -> tuple[str, str | None]:
        """What came of reflecting on a case, and the lesson's id."""
        await self._lessons.catch_up()
        if taught := self._taught_by(case):
            return "It taught a lesson.", taught.id
        lesson = await self._habit_in(case)
        if lesson is None:
            draft = await self._reflect(case)
            if isinstance(draft, str):
                return f"No lesson: {draft}.", None
            lesson = _lesson_from(case, draft)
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

    async def _habit_in(self, case: Case) -> Lesson | None:
        """A correction that states a habit is its own lesson. A small model would garble it."""
        if case.origin != "feedback" or only_answers(case.correction, case.question):
            return None
        if (words := own_words(case, await self._people(case))) is None:
            return None
        examiner = await self._replay.examiner(case.model, case.space)
        odds = await examiner.odds(is_it_a_habit(words))
        # Where the model will not say, what is short enough to be an answer is taken for one.
        if odds < _HABIT_ODDS or (odds == 0 and case.expected):
            return None
        lesson = _lesson_from(case, Draft("", words))
        lesson.check = Check(question=FOLLOWS)
        if await self._twin_of(lesson) is None:
            request, _ = await self._replay.request(case)
            system = "\n".join(map(text_of, setting_of(request)["messages"]))
            lesson.always = await examiner.odds(is_it_for_every_reply(words)) > _ALWAYS_ODDS
            lesson.similar = await examiner.similar(lesson, system)
        return lesson

    async def _people(self, case: Case) -> list[str]:
        if case.space is None:
            return []
        directory = (await self._ledger.space(case.space)).directory
        return [directory.name_of(person) for person in directory.people]

    async def _reflect(self, case: Case) -> Draft | str:
        """A draft that passed the screen, or else why there is none."""
        request, people = reflection_request(case), await self._people(case)
        if case.space:
            request["cache_salt"] = (await self._ledger.space(case.space)).cache_salt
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
        peers = [old for old in peers if old.status != "draft"]
        if lesson.check:
            # "Say members, not customers" is as near as can be to its opposite.
            peers = [x for x in peers if x.status == "retired" or _bare(x) == _bare(lesson)]
        if not peers:
            return None
        gists = np.stack([each[0] for each in await self._lessons.vectors(peers, self._embedder)])
        likeness = gists @ (await self._embedder.embed([lesson.gist]))[0]
        return peers[int(likeness.argmax())].id if likeness.max() >= SAME_LESSON else None


def _lesson_from(case: Case, draft: Draft) -> Lesson:
    return Lesson(
        text=draft.text,
        when=draft.when,
        example=case.question,
        space=case.space,
        reason="No replay has shown a gain yet.",
        origin=case.origin,
        released=case.origin == "evaluation",
        source=case.source,
    )


def _bare(lesson: Lesson) -> str:
    return "".join(filter(str.isalnum, lesson.gist.casefold()))


def _circle(lesson: Lesson) -> tuple[str | None, bool, str | None]:
    return lesson.space, lesson.released, lesson.owner
