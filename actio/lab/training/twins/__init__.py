"""Model-written stories, each in two versions that differ only in what somebody finds out.

Nothing but that passage tells the answers apart, so a model cannot learn the topic in its place.
A file's name starts with its ability. `who` finds out in the first of the `turns`, and not in the
second. An ask is a question, each version's answer, and any options that are wrong in both.
"""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from actio.evaluation.item import Item, Question

TWINS = "twins"

_HELD_OUT_ONE_IN = 10

_STATES = ("knows", "does not know")


class Version(NamedTuple):
    item: Item
    working: str
    """The steps to its answer."""


Twin = tuple[Version, ...]
"""One question, put to both versions of a story."""


def held_out_twins() -> list[Item]:
    """From stories that no run trains on."""
    return [item for twin in _twins() for item, _ in twin if _is_held_out(item)]


def dealt_twins(ability: str, name: str) -> Iterator[Twin]:
    """An endless series, in which each comes once before any comes again."""
    deck = [t for t in _twins() if t[0].item.tags["ability"] == ability]
    deck = [twin for twin in deck if not _is_held_out(twin[0].item)]
    dice = random.Random(f"{name} {ability}")
    for number in itertools.count():
        for twin in dice.sample(deck, len(deck)):
            # Both have their options in one order, so that no letter is the better guess.
            order = f"{name} {number} {twin[0].item.id}"
            yield tuple(
                Version(replace(item, questions=(item.questions[0].shuffled(order),)), working)
                for item, working in twin
            )


def _is_held_out(item: Item) -> bool:
    return int(item.story_key, 16) % _HELD_OUT_ONE_IN == 0


@cache
def _twins() -> list[Twin]:
    return [
        tuple(
            Version(
                Item(
                    TWINS,
                    f"{path.stem}.{number}.{place}.{version}",
                    written["story"].replace("{turn}", turn),
                    (_question(text, answers, answers[version]),),
                    family=written["story"],
                    tags={"ability": path.stem.partition("-")[0]},
                ),
                _working(written["who"], answers, turn, version),
            )
            for version, turn in enumerate(written["turns"])
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
        for number, written in enumerate(yaml.safe_load(path.read_bytes()))
        for place, (text, *answers) in enumerate(written["asks"])
    ]


def _working(who: str, answers: list[str], turn: str, version: int) -> str:
    """An answer turns on two things at once: which option goes with knowing, and who knows.

    Neither alone predicts it, so a small model learns neither from answers. Here each is a step.
    """
    cases = [f"If {who} {state}: {answer}" for state, answer in zip(_STATES, answers, strict=False)]
    return "\n".join([*cases, f"What decides it: {turn}", f"So {who} {_STATES[version]}."])


def _question(text: str, answers: list[str], right: str) -> Question:
    options = tuple(dict.fromkeys(answers))
    return Question(text, "single", options, frozenset([options.index(right)]))
