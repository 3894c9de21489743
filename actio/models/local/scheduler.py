"""Decides whose tokens the network reads in each step."""

from collections.abc import Hashable, Iterator

from actio.models.local.generation import Generation
from actio.models.local.runner import Batch, Runner

MAX_RUNNING = 64


class Scheduler:
    """A step has one token of every reply under way, and a bounded slice of the prompts.

    A prompt is due when, read alone from its arrival, it would have been finished. The earliest
    goes first, so a short prompt overtakes a long one and a long one cannot starve.
    """

    def __init__(self, runner: Runner, prompt_tokens_per_step: int) -> None:
        self._runner = runner
        self._budget = prompt_tokens_per_step
        self._clock = 0
        """Prompt tokens scheduled so far."""
        self._due: dict[Generation, int] = {}
        self.running: set[Generation] = set()

    def __len__(self) -> int:
        return len(self._due)

    def __iter__(self) -> Iterator[Generation]:
        return iter(self._due)

    def add(self, generation: Generation) -> None:
        work = generation.prompt_length - self._runner.known_prefix(generation)
        self._due[generation] = self._clock + work

    def next_batch(self) -> Batch:
        """Drop what is done or cancelled, admit what fits, and choose the next tokens."""
        for generation in [g for g in self._due if g.done]:
            del self._due[generation]
            self.running.discard(generation)
            self._runner.release(generation)
        replies = [(g, 1) for g in self._due if g.computed >= g.prompt_length]
        return replies + self._slice_prompts()

    def _slice_prompts(self) -> list[tuple[Generation, int]]:
        prompts = [g for g in self._due if g.computed < g.prompt_length]
        slices: list[tuple[Generation, int]] = []
        budget = self._budget
        being_read: set[Hashable] = set()
        admitting = True
        for generation in sorted(prompts, key=self._due.__getitem__):
            if budget <= 0:
                break
            if generation not in self.running:
                # Once one must wait for memory, those due after it wait too.
                if not (admitting := admitting and self._fits(generation)):
                    continue
                self.running.add(generation)
            if (upcoming := self._runner.reuse_prefix(generation)) is not None:
                if upcoming in being_read:
                    continue  # Another is reading these very tokens. Next step, they are cached.
                being_read.add(upcoming)
            count = generation.unread
            if self._runner.splits_prompts:
                count = min(count, budget)
            slices.append((generation, count))
            budget -= count
            self._clock += count
        return slices

    def _fits(self, generation: Generation) -> bool:
        reserved = sum(g.max_length for g in self.running) + generation.max_length
        room = len(self.running) < MAX_RUNNING and reserved <= self._runner.capacity
        return room or not self.running
