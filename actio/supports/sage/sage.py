"""SAGE as a support: recall the active lessons that bear on a request and may enter its prompt."""

from collections.abc import Sequence

import numpy as np

from actio.models.embedder import Embedder, Vectors
from actio.store import Store
from actio.store.glance import Glance
from actio.supports import SupportName
from actio.supports.base import Note, Scene
from actio.supports.sage.curator import Curator
from actio.supports.sage.lesson import LONGEST_EXAMPLE, Lesson
from actio.supports.sage.lessons import Lessons
from actio.text import estimate_tokens, quote, script_of

SAME_LESSON = 0.85
"""The least likeness of two lessons that say the same."""

# Two requests are more alike than a request and a sentence of advice, related or not.
_EXAMPLE_HANDICAP = 0.1
# Requests in one situation may share no subject, and a habit costs less when given in vain than
# when missed.
_THRESHOLD, _HABIT_THRESHOLD = 0.3, 0.15
_MOST_STANDING, _MOST_RECALLED = 8, 3
_FOLLOW_UP_TOKENS = 8


class Sage:
    name: SupportName = "sage"

    def __init__(self, store: Store, embedder: Embedder) -> None:
        self.lessons = Lessons(store)
        self.curator = Curator(self.lessons)
        self._embedder = embedder
        self._glance = Glance(self.lessons)

    async def start(self) -> None:
        if active := [lesson for lesson in await self.lessons.all() if lesson.status == "active"]:
            await self.lessons.vectors(active, self._embedder)

    async def has_lessons(self, space: str | None) -> bool:
        """Whether people have taught any that hold there. Plain requests ask."""
        await self._glance()
        return any(map(_is_the_houses, self.lessons.active_in(space)))

    async def would_recall(self, lesson: Lesson, request: str) -> bool:
        """Whether a request is of a lesson's kind, its status and the other lessons aside."""
        vectors = await self.lessons.vectors([lesson], self._embedder, keep=False)
        [[score]] = relevance(vectors, await self._embedder.embed([excerpt(request)]))
        return is_recalled(lesson, float(score))

    async def gather(self, scene: Scene) -> list[Note]:
        await self.lessons.catch_up()
        usable = [lesson for lesson in self.lessons.active_in(scene.space) if _fits(lesson, scene)]
        if not usable or not scene.text.strip():
            return []
        usable.sort(key=lambda one: (one.released, one.edited or one.created), reverse=True)
        vectors = await self.lessons.vectors(usable, self._embedder, keep=not scene.dry_run)
        scores = np.ones(len(usable), dtype=np.float32)
        if len(usable) > _MOST_STANDING or not all(lesson.always for lesson in usable):
            scores = relevance(vectors, await self._embedder.embed(_queries(scene))).max(axis=1)
        if not (chosen := _best(usable, vectors, scores)):
            least = _threshold(usable[int(scores.argmax())])
            remark = f"The nearest lesson scored {scores.max():.2f}, under {least}."
            scene.remarks.setdefault(self.name, []).append(remark)
        return [
            note_for(usable[i], scene, None if usable[i].always else round(float(scores[i]), 3))
            for i in chosen
        ]


def relevance(lessons: Sequence[Vectors], requests: Vectors) -> Vectors:
    """A row for each lesson, by the nearest of its vectors, and a column for each request."""
    starts = np.cumsum([0, *map(len, lessons[:-1])])
    scores = np.einsum("vd,rd->vr", np.concatenate(lessons), requests) - _EXAMPLE_HANDICAP
    scores[starts] += _EXAMPLE_HANDICAP
    nearest: Vectors = np.maximum.reduceat(scores, starts)
    return nearest


def is_recalled(lesson: Lesson, score: float) -> bool:
    return lesson.always or score >= _threshold(lesson)


def excerpt(request: str) -> str:
    """A request on one line. Of a long one, the start and the end, where the question stands."""
    half = LONGEST_EXAMPLE // 4
    if len(request) > 2 * half:
        request = f"{request[:half]} … {request[-half:]}"
    return " ".join(request.split())


def note_for(lesson: Lesson, scene: Scene, score: float | None = None) -> Note:
    chinese = script_of(scene.text) == "chinese"
    if _is_the_houses(lesson):
        label = "回答须遵守的规矩" if chinese else "Your reply must follow this house rule"
    else:
        label = "以往的经验" if chinese else "A lesson from experience"
    return Note(
        support="sage",
        text=f"{label}: {quote(lesson.gist)}",
        short=f"{label}: {quote(lesson.text)}",
        source=f"lesson:{lesson.id}",
        score=score,
        events=_inherited(lesson, scene),
    )


def _threshold(lesson: Lesson) -> float:
    return _HABIT_THRESHOLD if lesson.check else _THRESHOLD


def _queries(scene: Scene) -> list[str]:
    """A few words, such as "and when?", are in the situation of the turn before them."""
    asked = excerpt(scene.text)
    before = next((line.text for line in reversed(scene.earlier) if line.role == "user"), "")
    is_follow_up = before.strip() and estimate_tokens(asked) <= _FOLLOW_UP_TOKENS
    return [asked, excerpt(before)] if is_follow_up else [asked]


def _best(lessons: Sequence[Lesson], vectors: Sequence[Vectors], scores: Vectors) -> list[int]:
    """Of two that read alike, the first is kept: the released one, or else a change of mind."""
    room = {True: _MOST_STANDING, False: _MOST_RECALLED}
    chosen: list[int] = []
    # What a person teaches for themselves cannot crowd out what the house holds for all.
    firm = np.array([lesson.always and lesson.released for lesson in lessons])
    for i in map(int, np.lexsort((-scores, ~firm))):
        always = lessons[i].always
        if not (room[always] and is_recalled(lessons[i], scores[i])):
            continue
        twin = next((j for j in chosen if vectors[i][0] @ vectors[j][0] >= SAME_LESSON), None)
        if twin is None:
            chosen.append(i)
            room[always] -= 1
        elif i < twin:
            chosen[chosen.index(twin)] = i
    return chosen


def _is_the_houses(lesson: Lesson) -> bool:
    """What an evaluation taught is about social questions, and is left to the gate."""
    return lesson.origin != "evaluation"


def _fits(lesson: Lesson, scene: Scene) -> bool:
    if lesson.harms(scene.model) or ("sage" in scene.unchosen and not _is_the_houses(lesson)):
        return False
    return lesson.released or _is_own_prompt(lesson, scene)


def _is_own_prompt(lesson: Lesson, scene: Scene) -> bool:
    """Words that no operator has read go back to the person who taught them, and no further."""
    memory, source = scene.memory, lesson.source
    if memory is None or source is None or lesson.owner is None or lesson.space != scene.space:
        return False
    if memory.speaker != lesson.owner or memory.recipients != {lesson.owner}:
        return False
    events = map(memory.open_event, source.events)
    return all(event and not event.changed_since(source.position) for event in events)


def _inherited(lesson: Lesson, scene: Scene) -> tuple[str, ...]:
    source = lesson.source
    if lesson.released or source is None or scene.memory is None:
        return ()
    # A poor reply is often regenerated, which abandons it. The lesson outlives that.
    if source.reply_event and scene.memory.open_event(source.reply_event):
        return (*source.events, source.reply_event)
    return tuple(source.events)
