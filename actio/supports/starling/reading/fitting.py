"""Fits the quick reader on `examples/`. After an edit to them, run this module to ship it."""

import asyncio
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from actio.models.classifier import Classifier, words_in
from actio.models.embedder import Embedder, Vectors
from actio.models.fitted import Arrays, Fitted
from actio.supports.starling.reading import linking, training_set
from actio.supports.starling.reading.marks import Asks, Marks, Orders, Revisions, Voices
from actio.supports.starling.reading.training_set import Example

_WORDS_AROUND = 4
_FOLDS = 5

_Embed = Callable[[Sequence[str]], Vectors]


class Weights(NamedTuple):
    classifiers: dict[str, Classifier]
    links: Vectors

    @classmethod
    def of(cls, arrays: Arrays) -> Self:
        names = {key.partition(".")[0] for key in arrays if "." in key}
        return cls({name: Classifier.named(name, arrays) for name in names}, arrays["links"])


def around(text: str, at: int) -> str:
    """The words on either side of the `@` at an index. Other names are blanked."""
    before, after = (words_in(part.replace("@", " _ ")) for part in (text[:at], text[at + 1 :]))
    return " ".join([*before[-_WORDS_AROUND:], "@", *after[:_WORDS_AROUND]])


async def fit(embedder: Embedder) -> Arrays:
    sets = await asyncio.to_thread(_sets)
    texts = [*{example.meaning: None for examples in sets.values() for example in examples}]
    vectors = dict(zip(texts, await embedder.embed(texts), strict=True))
    return await asyncio.to_thread(_fit, sets, lambda some: np.stack([vectors[t] for t in some]))


def _sets() -> dict[type, list[Example]]:
    return {
        Marks: training_set.lines(),
        Asks: training_set.asks(),
        Orders: training_set.orders(),
        Voices: training_set.voices(),
        Revisions: training_set.revisions(training_set.chats("changes_*")),
    }


def _fit(sets: dict[type, list[Example]], embed: _Embed) -> Arrays:
    classifiers = {kind.__name__: _on(examples, kind, embed) for kind, examples in sets.items()}
    for kind in (Orders, Voices):
        classifiers[f"{kind.__name__} by words"] = _on(sets[kind], kind, _no_meaning)
    texts, labels = zip(
        *((around(t, at), is_so) for t, at, is_so in training_set.mentions()), strict=True
    )
    classifiers["whom"] = Classifier.fit(texts, _no_meaning(texts), labels)
    arrays = {"links": _links(embed)}
    for name, classifier in classifiers.items():
        arrays |= classifier.arrays(name)
    return arrays


def _no_meaning(texts: Sequence[str]) -> Vectors:
    return np.zeros((len(texts), 0), np.float32)


def _on(examples: Sequence[Example], kind: type, embed: _Embed) -> Classifier:
    words, meanings, labels = zip(*examples, strict=True)
    numbers = [*map(kind._fields.index, labels)]  # type: ignore[attr-defined]
    return Classifier.fit(words, embed(meanings), numbers, gently=kind in (Marks, Asks))


def _links(embed: _Embed) -> Vectors:
    """Each chat is marked by a classifier that has not seen it, as real talk will be."""
    chats, chance, choices = training_set.chats("changes_*"), random.Random(0), []
    for fold in range(_FOLDS):
        others = (chat for at, chat in enumerate(chats) if at % _FOLDS != fold)
        revising = _on(training_set.revisions(others), Revisions, embed)
        unseen = chats[fold::_FOLDS]
        for chat in (*unseen, *(training_set.retold(chat, chance) for chat in unseen)):
            texts = [line.text for line in chat.lines]
            vectors = embed(texts)
            read = zip(chat.lines, vectors, revising(texts, vectors).tolist(), strict=True)
            lines = [
                linking.Line.of(e.person, e.text, v, Revisions(*marks)) for e, v, marks in read
            ]
            for at in range(1, len(lines)):
                features = linking.features(lines[at], lines[:at], range(at, 0, -1))
                choices.append((features, chat.changed_by(chat.lines[at])))
    return linking.fit(choices)


FITTED = Fitted(
    Path(__file__).with_name("quick_reader.npz"), sorted(training_set.FOLDER.rglob("*.txt")), fit
)

if __name__ == "__main__":
    FITTED.ship()
