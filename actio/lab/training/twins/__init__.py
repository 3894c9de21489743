"""Model-written stories, each in two versions that differ only in what somebody finds out.

Nothing but that passage tells the answers apart, so a model cannot learn the topic in its place.
A file's name starts with its ability. With the first of the `turns`, `who` finds out how it `is`,
and with the second goes by how it `seemed`. An ask is a question, each version's answer, and any
options that are wrong in both.
"""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from actio.evaluation.item import Item, Question

TWINS = "twins"

_HELD_OUT_ONE_IN = 10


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
                _working(written, version, turns_on_it=answers[0] != answers[1]),
            )
            for version, turn in enumerate(written["turns"])
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
        for number, written in enumerate(yaml.safe_load(path.read_bytes()))
        for place, (text, *answers) in enumerate(written["asks"])
    ]


def _working(written: dict[str, Any], version: int, *, turns_on_it: bool) -> str:
    """An answer turns on two things at once: which state is the true one, and who knows it.

    Neither alone predicts it, so a small model learns neither from answers. Here each is a step.
    """
    who, steps = written["who"], [f"How it {view}: {written[view]}." for view in ("seemed", "is")]
    if not turns_on_it:
        return "\n".join([*steps, f"What {who} knows makes no difference here."])
    state, view = (("knows", "is"), ("does not know", "seemed"))[version]
    verdict = f"So {who} {state}, and goes by how it {view}: {written[view]}."
    return "\n".join([*steps, f"What decides it: {written['turns'][version]}", verdict])


def _question(text: str, answers: list[str], right: str) -> Question:
    options = tuple(dict.fromkeys(answers))
    return Question(text, "single", options, frozenset([options.index(right)]))
