"""Model-written stories, each in two versions that differ only in what somebody finds out.

Nothing but that passage tells the answers apart, so a model cannot learn the topic in its place.
A file's name starts with its ability. An ask is a question, each version's answer, and any options
that are wrong in both.
"""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from actio.evaluation.item import Item, Question

TWINS = "twins"

_HELD_OUT_ONE_IN = 10

Twin = tuple[Item, ...]
"""One question, put to both versions of a story."""


def held_out_twins() -> list[Item]:
    """From stories that no run trains on."""
    return [item for twin in _twins() if _is_held_out(twin) for item in twin]


def dealt_twins(ability: str, name: str) -> Iterator[Twin]:
    """An endless series, in which each comes once before any comes again."""
    deck = [t for t in _twins() if t[0].tags["ability"] == ability and not _is_held_out(t)]
    dice = random.Random(f"{name} {ability}")
    for number in itertools.count():
        for twin in dice.sample(deck, len(deck)):
            # Both have their options in one order, so that no letter is the better guess.
            order = f"{name} {number} {twin[0].id}"
            yield tuple(replace(i, questions=(i.questions[0].shuffled(order),)) for i in twin)


def _is_held_out(twin: Twin) -> bool:
    return int(twin[0].story_key, 16) % _HELD_OUT_ONE_IN == 0


@cache
def _twins() -> list[Twin]:
    return [
        tuple(
            Item(
                TWINS,
                f"{path.stem}.{number}.{place}.{version}",
                written["story"].replace("{turn}", turn),
                (_question(text, answers, answers[version]),),
                family=written["story"],
                tags={"ability": path.stem.partition("-")[0]},
            )
            for version, turn in enumerate(written["turns"])
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
        for number, written in enumerate(yaml.safe_load(path.read_bytes()))
        for place, (text, *answers) in enumerate(written["asks"])
    ]


def _question(text: str, answers: list[str], right: str) -> Question:
    options = tuple(dict.fromkeys(answers))
    return Question(text, "single", options, frozenset([options.index(right)]))
