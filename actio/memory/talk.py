"""The talk that one reader may see, to search and to walk through in the order it was said.

Scores are arrays by position, over all of a space. Events come out only through `allows`.
"""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from actio.errors import UnavailableError
from actio.memory.event import Event
from actio.memory.passage_vectors import Mask, Scores
from actio.memory.passages import to_embed
from actio.memory.space import Space
from actio.models.embedder import Embedder, Vectors

T = TypeVar("T")

# Lines that no worker has reached yet are embedded for the query itself, up to this many.
_FRESH_LINES = 16
_PASSAGES_A_LINE = 2.5
_FIRST_SORTED = 128
_SAMPLED = 2048
_MOST_ASKED = 20_000
# How many lines are looked through for each one wanted, when some may not be told.
_REACH = 4


class Talk:
    def __init__(
        self,
        space: Space,
        embedder: Embedder,
        allows: Callable[[Event], bool],
        in_reach: Mask | None = None,
    ) -> None:
        """`in_reach` has every line that `allows` could pass. It only saves asking of the rest."""
        self.size = space.position + 1
        self._space = space
        self._index = space.index
        self._embedder = embedder
        self._allows = allows
        self._in_reach = np.ones(self.size, np.bool_) if in_reach is None else in_reach

    async def embed(
        self, texts: Sequence[str], lines: Iterable[Event] | None = None
    ) -> Vectors | None:
        """None if the embedder is not to be had, which leaves search by words.

        Any of `lines` that has no vector gets one on the way. By default those are the newest.
        """
        if lines is None:
            lines = map(
                self._space.at.__getitem__, islice(reversed(self._index.unembedded), _FRESH_LINES)
            )
        waiting = [line for line in lines if line.position in self._index.unembedded]
        fresh, room = [], max(len(waiting), _FRESH_LINES) * _PASSAGES_A_LINE
        for event in waiting:
            if len(passages := to_embed(event.text)) <= room:
                fresh.append((event, passages))
                room -= len(passages)
        if not (texts or fresh):
            return None
        try:
            vectors = await self._embedder.embed([*texts, *(p for _, each in fresh for p in each)])
        except UnavailableError:
            return None
        start = len(texts)
        for event, passages in fresh:
            if self._space.at.get(event.position) is event:
                self._index.hold_vectors(event.position, vectors[start : start + len(passages)])
            start += len(passages)
        return vectors[: len(texts)]

    def found_in(
        self, events: Sequence[Event], what: Hashable, find: Callable[[list[Event]], Iterable[T]]
    ) -> list[T]:
        """What `find` makes of each line, from its words and vectors alone. It is asked once."""
        at, index = self._space.at, self._index
        known = [index.findings(e.position) if at.get(e.position) is e else {} for e in events]
        if new := [n for n, findings in enumerate(known) if what not in findings]:
            for n, found in zip(new, find([events[n] for n in new]), strict=True):
                known[n][what] = found
        return [findings[what] for findings in known]

    def along(self, directions: Vectors, among: Mask | bool = True) -> Scores:
        return self._index.vectors.along(directions, self.size, self._in_reach & among)

    def vectors_of(self, event: Event, width: int) -> Vectors:
        return self._index.vectors.of(event.position, width)

    def openings(self, events: Sequence[Event], width: int) -> Vectors:
        return self._index.vectors.firsts([event.position for event in events], width)

    def nearest_vectors(self, events: Sequence[Event], direction: Vectors) -> Vectors:
        return self._index.vectors.nearest([event.position for event in events], direction)

    def with_words(self, words: Iterable[str], *, loosely: bool = True) -> Scores:
        return self._index.word_scores(words, self.size, loosely=loosely)

    def said_by(self, people: Iterable[str]) -> Mask:
        return self._index.said_by(people, self.size)

    def said_in(self, conversations: Iterable[str]) -> Mask:
        return self._index.said_in(conversations, self.size)

    @property
    def seconds(self) -> NDArray[np.float64]:
        return self._index.seconds(self.size)

    @property
    def characters(self) -> NDArray[np.int32]:
        return self._index.characters(self.size)

    def best(self, scores: NDArray[np.floating]) -> Iterator[Event]:
        """The lines with a score above 0, best first. One that may not be told takes no place."""
        return self._told(islice(_ranked(scores * self._in_reach), _MOST_ASKED))

    def ask_for(self, scores: NDArray[np.floating], count: int) -> None:
        """Ask for the best lines out of reach all the same, so that they count as withheld."""
        deque(self._told(islice(_ranked(scores * ~self._in_reach), count)), maxlen=0)

    def best_of(self, positions: NDArray[np.intp], scores: NDArray[np.floating]) -> Iterator[Event]:
        """As `best`, for a few lines."""
        return self._told(positions[np.argsort(scores, kind="stable")[::-1]].tolist())

    def newest(self, among: Mask) -> Iterator[Event]:
        return self.best(np.where(among, self.seconds - self.seconds.min() + 1, 0))

    def before(self, event: Event, count: int) -> Iterator[Event]:
        """The lines before one in its conversation, nearest first."""
        order = self._space.said[event.conversation]
        at = bisect_left(order, event.order)
        earlier = order[max(at - count * _REACH, 0) : at][::-1]
        return islice(self._told(position for _, position in earlier), count)

    def after(self, event: Event, count: int) -> Iterator[Event]:
        order = self._space.said[event.conversation]
        at = bisect_left(order, event.order) + 1
        later = order[at : at + count * _REACH]
        return islice(self._told(position for _, position in later), count)

    def around(self, events: Sequence[Event], count: int) -> NDArray[np.intp]:
        """By event, side and distance: the positions of its neighbours, told or not, or else 0."""
        positions = np.zeros((len(events), 2, count), np.intp)
        for sides, event in zip(positions, events, strict=True):
            order = self._space.said[event.conversation]
            at = bisect_left(order, event.order)
            earlier, later = order[max(at - count, 0) : at], order[at + 1 : at + 1 + count]
            sides[0, : len(earlier)] = [position for _, position in reversed(earlier)]
            sides[1, : len(later)] = [position for _, position in later]
        return np.where(positions < self.size, positions, 0)

    def answered(self, event: Event) -> Event | None:
        """The line that one replies to, or that its thread hangs from."""
        space = self._space
        target = space.replied_to(event) or space.root_of(event.conversation)
        return next(self._told([target.position]), None) if target else None

    def root(self, conversation: str, reply_to: str | None) -> Event | None:
        """The line that opens the thread in which a new message stands, if it stands in one."""
        space = self._space
        root = space.root_of(conversation) or space.event_above(conversation, reply_to)
        return next(self._told([root.position]), None) if root else None

    def replies(self, event: Event, most: int) -> list[Event]:
        """What answers a line, or is in a thread that it opens, oldest first. The last are kept."""
        space = self._space
        named = (space.at[position] for position in space.replies.get(event.id, ()))
        direct = [reply for reply in named if space.replied_to(reply) is event]
        places = {reply.order for reply in direct}
        for thread in {reply.conversation for reply in direct} - {event.conversation}:
            places.update(space.said[thread][-most:])
        return [*self._told(position for _, position in sorted(places)[-most:])]

    def changing(self, event: Event) -> list[Event]:
        """The later lines that the model reader took to change it."""
        return [*self._told(sorted(self._space.changed_by.get(event.position, ())))]

    def judged_against(self, event: Event) -> list[Event]:
        """The earlier lines of which the model reader was asked whether it changes them."""
        return [*self._told(self._space.links.get(event.position, ()))]

    def verdict_on(self, earlier: Event, later: Event) -> bool | None:
        """Whether one changes the other, if the model reader was asked."""
        return self._space.links.get(later.position, {}).get(earlier.position)

    def _told(self, positions: Iterable[int]) -> Iterator[Event]:
        events = map(self._space.at.get, positions)
        return (event for event in events if event and event.is_talk and self._allows(event))


def _ranked(scores: NDArray[np.floating]) -> Iterator[int]:
    """Few callers go past the first, so the rest are sorted on demand. The later wins a tie."""
    step = len(scores) // _SAMPLED + 1
    sample = np.sort(scores[::step])[::-1]
    rank, above = _FIRST_SORTED // step + 1, np.inf
    while above > 0:
        least = max(sample[rank], 0) if rank < len(sample) else 0
        found = np.flatnonzero(scores > least)[::-1]
        found = found[scores[found] <= above]
        yield from found[np.argsort(-scores[found], kind="stable")].tolist()
        rank, above = rank * 8, least


def is_question(text: str) -> bool:
    """Whether a text only asks."""
    return text.rstrip().endswith(("?", "？")) and not re.search(r"[.!]\s|[。！]", text)
