"""A lesson's trial: replay cases with it and without, count, and admit or retire it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable

from actio.models.embedder import Embedder
from actio.runtime.learning.replay import Replay, Sample
from actio.supports.sage.cases import Case, Cases
from actio.supports.sage.lesson import Counts, Lesson
from actio.supports.sage.lessons import Changes, Lessons
from actio.supports.sage.sage import is_recalled, relevance

_CASES_SEARCHED = 1000
_CASES_REPLAYED = 24
_NOT_TRIED = ("draft", "retired")


class Trial:
    """Counts are worked out afresh from cases and cached marks, so nothing is counted twice."""

    def __init__(
        self,
        lessons: Lessons,
        cases: Cases,
        replay: Replay,
        embedder: Embedder,
        default_model: Callable[[], Awaitable[str]],
    ) -> None:
        self._lessons = lessons
        self._cases = cases
        self._replay = replay
        self._embedder = embedder
        self._default_model = default_model

    async def hold(self, lesson_id: str) -> None:
        """It makes at most four upstream calls for each request that it has not replayed before."""
        await self._lessons.catch_up()
        lesson = self._lessons.by_id.get(lesson_id)
        if lesson is None or lesson.status in _NOT_TRIED:
            return
        await self._cases.catch_up()
        counts: defaultdict[str, Counts] = defaultdict(Counts)
        if lesson.check and lesson.status == "active":
            # A check shows only that a habit is kept, which is settled. Scores may still object.
            for model, count in lesson.counts.items():
                counts[model] = count.model_copy(update={"praised": 0, "blamed": 0})
        else:
            for model, samples in (await self._samples(lesson)).items():
                if (count := await self._count(lesson, samples)).replayed:
                    counts[model] = count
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
            if lesson.status not in _NOT_TRIED and case.may_test(lesson)
        ]
        if not tested:
            return case.lessons
        vectors = await self._lessons.vectors(tested, self._embedder)
        scores = relevance(vectors, await self._cases.vectors([case], self._embedder))[:, 0]
        near = (x.id for x, score in zip(tested, scores, strict=True) if is_recalled(x, score))
        return list(dict.fromkeys([*case.lessons, *near]))

    async def _count(self, lesson: Lesson, samples: list[Sample]) -> Counts:
        count = Counts()
        for done, sample in enumerate(samples):
            if lesson.check and not 0 < count.wins_needed <= len(samples) - done:
                break
            if (outcome := await self._replay.compare(sample, lesson)) is not None:
                count.replayed += 1
                count.helped += outcome > 0
                count.harmed += outcome < 0
        return count

    async def _samples(self, lesson: Lesson) -> dict[str, list[Sample]]:
        """By model. One correction brings no second case, so written requests come first."""
        samples: defaultdict[str, list[Sample]] = defaultdict(list)
        if lesson.check:
            origin = self._cases.by_id.get(lesson.source.case) if lesson.source else None
            model = origin.model if origin else await self._default_model()
            similar = lesson.similar or await self._write_similar(lesson, model)
            samples[model] = [Sample(model, origin, one) for one in dict.fromkeys(similar)]
        for case in await self._chosen(lesson):
            samples[case.model].append(Sample(case.model, case))
        return {model: some[:_CASES_REPLAYED] for model, some in samples.items()}

    async def _write_similar(self, lesson: Lesson, model: str) -> list[str]:
        """For an operator's lesson. One from feedback has had them written already."""
        if lesson.origin != "operator":
            return []
        similar = await (await self._replay.examiner(model, lesson.space)).similar(lesson)

        def decide() -> Changes:
            current = self._lessons.by_id.get(lesson.id)
            if current is None or current.revision != lesson.revision:
                return {}
            return {lesson.id: current.model_copy(update={"similar": current.similar or similar})}

        changed = (await self._lessons.change(decide)).get(lesson.id)
        return changed.similar if changed else []

    async def _chosen(self, lesson: Lesson) -> list[Case]:
        """The first cases that would recall the lesson. A question counts once.

        The first and not the latest: a sample that kept moving would sooner or later gain by luck.
        """
        distinct = {
            (case.model, case.question.casefold()): case
            for case in sorted(self._cases.by_id.values(), key=lambda c: (c.asked, c.id))
            if case.may_test(lesson) and _is_counted(case, lesson)
        }
        origin = self._cases.by_id.get(lesson.source.case) if lesson.source else None
        drawn_from = {x.casefold() for x in (lesson.example, origin.question if origin else "")}
        if lesson.check:
            drawn_from.update(map(str.casefold, lesson.similar))
        cases = [case for (_, asked), case in distinct.items() if asked not in drawn_from]
        if not (cases := cases[-_CASES_SEARCHED:]):
            return []
        vectors = await self._lessons.vectors([lesson], self._embedder)
        [scores] = relevance(vectors, await self._cases.vectors(cases, self._embedder))
        return [
            case for case, score in zip(cases, scores, strict=True) if is_recalled(lesson, score)
        ]

    def _votes(self, lesson: Lesson) -> list[Case]:
        """On a shared lesson each person has one vote, and so have all unknown people together."""
        votes = {}
        for case in sorted(self._cases.by_id.values(), key=lambda case: case.source.time):
            is_current = lesson.edited is None or case.asked > lesson.edited
            if lesson.id in case.lessons and is_current and _is_counted(case, lesson):
                person = f"{case.space}/{case.source.person}" if case.source.alone else ""
                votes[case.model, person if lesson.released else case.id] = case
        return list(votes.values())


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
