"""SAGE as a support: recall the active lessons that bear on a request and may enter its prompt."""

import numpy as np

from actio.models.embedder import Embedder, Vectors
from actio.store import Store
from actio.supports import SupportName
from actio.supports.base import Note, Scene
from actio.supports.sage.curator import Curator
from actio.supports.sage.lesson import LONGEST_EXAMPLE, Lesson
from actio.supports.sage.lessons import Lessons
from actio.text import quote, script_of

THRESHOLD = 0.3
SAME_LESSON = 0.85
"""The least likeness of two lessons that say the same."""

# Two requests are more alike than a request and a sentence of advice, related or not.
_EXAMPLE_HANDICAP = 0.1
_MOST_NOTES = 2


class Sage:
    name: SupportName = "sage"

    def __init__(self, store: Store, embedder: Embedder) -> None:
        self.lessons = Lessons(store)
        self.curator = Curator(self.lessons)
        self._embedder = embedder

    async def start(self) -> None:
        if active := [lesson for lesson in await self.lessons.all() if lesson.status == "active"]:
            await self.lessons.vectors(active, self._embedder)

    async def gather(self, scene: Scene) -> list[Note]:
        await self.lessons.catch_up()
        usable = [lesson for lesson in self.lessons.active_in(scene.space) if _fits(lesson, scene)]
        if not usable or not scene.text.strip():
            return []
        vectors = await self.lessons.vectors(usable, self._embedder, keep=not scene.dry_run)
        scores = relevance(vectors, await self._embedder.embed([excerpt(scene.text)]))[:, 0]
        chosen: list[int] = []
        for i in map(int, np.argsort(-scores, kind="stable")):
            if scores[i] < THRESHOLD or len(chosen) == _MOST_NOTES:
                break
            if all(vectors[i, 0] @ vectors[j, 0] < SAME_LESSON for j in chosen):
                chosen.append(i)
        if not chosen:
            remark = f"The nearest lesson scored {scores.max():.2f}, under {THRESHOLD}."
            scene.remarks.setdefault(self.name, []).append(remark)
        return [note_for(usable[i], scene, round(float(scores[i]), 3)) for i in chosen]


def relevance(lessons: Vectors, requests: Vectors) -> Vectors:
    """A row for each lesson's pair of vectors, and a column for each request."""
    by_gist, by_example = np.einsum("lkd,rd->klr", lessons, requests)
    scores: Vectors = np.maximum(by_gist, by_example - _EXAMPLE_HANDICAP)
    return scores


def excerpt(request: str) -> str:
    """A request on one line. Of a long one, the start and the end, where the question stands."""
    half = LONGEST_EXAMPLE // 4
    if len(request) > 2 * half:
        request = f"{request[:half]} … {request[-half:]}"
    return " ".join(request.split())


def note_for(lesson: Lesson, scene: Scene, score: float | None = None) -> Note:
    chinese = script_of(scene.text) == "chinese"
    label = "以往的经验" if chinese else "A lesson from experience"
    return Note(
        support="sage",
        text=f"{label}: {quote(lesson.gist)}",
        short=f"{label}: {quote(lesson.text)}",
        source=f"lesson:{lesson.id}",
        score=score,
        events=_inherited(lesson, scene),
    )


def _fits(lesson: Lesson, scene: Scene) -> bool:
    return not lesson.harms(scene.model) and (lesson.released or _is_own_prompt(lesson, scene))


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
