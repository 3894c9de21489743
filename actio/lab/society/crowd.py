"""Does a stage's work for many agents side by side, and counts it for the progress bar."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from actio.evaluation.side_by_side import side_by_side
from actio.lab.arguments import Progress, no_progress

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Watcher:
    """Is told how a study goes."""

    progress: Progress = no_progress
    say: Callable[[str], None] = lambda _: None


class Crowd:
    def __init__(self, concurrency: int, watcher: Watcher, title: str, steps: int) -> None:
        self._concurrency = concurrency
        self._watcher = watcher
        self._title = title
        self._steps = steps
        self._done = 0
        if steps:
            watcher.progress(title, 0, steps)

    def say(self, news: str) -> None:
        self._watcher.say(f"{self._title}, {news}")

    async def each(self, work: Callable[[int], Awaitable[T]], count: int) -> list[T]:
        """The results for 0 to `count` - 1, in that order. The first error cancels the rest."""
        waiting = iter(range(count))
        results: dict[int, T] = {}

        async def take_turns() -> None:
            for number in waiting:
                results[number] = await work(number)
                self._done += 1
                self._watcher.progress(self._title, self._done, self._steps)

        await side_by_side(take_turns, min(self._concurrency, count))
        return [results[number] for number in range(count)]
