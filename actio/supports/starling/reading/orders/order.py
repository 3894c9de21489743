"""Finds the orders to memory in lines, a sentence at a time."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from actio.errors import UnavailableError
from actio.memory.directory import Directory
from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.passages import MENTION
from actio.memory.talk import Talk
from actio.memory.words import terms
from actio.sentences import sentences_of
from actio.supports.starling.reading.marks import Orders
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.reading.training_set import terms_of_asking

_CUED = 0.15
_CUED_SENTENCES = 4
_LONGEST = 320


class Sentence(NamedTuple):
    text: str
    nameless: str
    """With `@` for each person who is known."""
    people: list[list[str]]
    """For each `@`, all who go by that name."""
    marks: Orders


class Read(NamedTuple):
    line: Event
    sentences: list[Sentence]
    """Its opening as a whole, then each sentence whose words hint at an order."""

    def most(self, mark: str) -> float:
        return max((getattr(each.marks, mark) for each in self.sentences), default=0.0)


async def read_orders(
    lines: Sequence[Event], reader: QuickReader, talk: Talk, directory: Directory
) -> list[Read]:
    """A line that has no vector is read only where its words hint at an order."""
    has_vector = [bool(vector.any()) for vector in reader.openings(lines, talk)]
    cued = await asyncio.to_thread(_cued, lines, reader)
    wanted = [
        [*dict.fromkeys([opened(line.text).words[:_LONGEST]] * embedded + sentences)]
        for line, embedded, sentences in zip(lines, has_vector, cued, strict=True)
    ]
    apart = [
        *{text: None for texts, own in zip(wanted, has_vector, strict=True) for text in texts[own:]}
    ]
    vectors = np.zeros((len(apart), reader.width), np.float32)
    with suppress(UnavailableError):
        vectors = (
            await reader.embedder.embed([MENTION.sub("", t) for t in apart]) if apart else vectors
        )
    meanings = dict(zip(apart, vectors, strict=True))

    def sentence(line: Event, text: str) -> Sentence:
        nameless, people = _without_names(text, directory)
        vector = meanings[text][None] if text in meanings else reader.openings([line], talk)
        return Sentence(text, nameless, people, *reader.label(Orders, [nameless], vector))

    def read_all() -> list[Read]:
        pairs = zip(lines, wanted, strict=True)
        return [Read(line, [sentence(line, text) for text in texts]) for line, texts in pairs]

    return read_all() if len(lines) == 1 else await asyncio.to_thread(read_all)


def matter_of(text: str, *, forgetting: bool = False) -> list[str]:
    """The terms that say what a request is about."""
    return [term for term in terms(text) if term not in terms_of_asking(forgetting)]


def _cued(lines: Sequence[Event], reader: QuickReader) -> list[list[str]]:
    found = []
    for line in lines:
        sentences = sentences_of(opened(line.text).words)
        parts = [part.strip()[:_LONGEST] for each in sentences for part in each.split("; ")]
        ranked = sorted(zip(reader.cues(parts), parts, strict=True), reverse=True)
        found.append([part for chance, part in ranked[:_CUED_SENTENCES] if chance >= _CUED])
    return found


def _without_names(text: str, directory: Directory) -> tuple[str, list[list[str]]]:
    text = MENTION.sub(lambda mention: mention["id"], text).replace("@", "")
    pieces, people, end = [], [], 0
    for start, stop, called in directory.mentions(text):
        pieces += [text[end:start], "@"]
        people.append(called)
        end = stop
    return "".join([*pieces, text[end:]]), people
