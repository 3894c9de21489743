"""Generated scenes, whose answers come from a simulated world. They need no download."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from actio.evaluation.item import Format, Item, Question
from actio.evaluation.world import Cast, World

PROBES = "probes"
DEFAULT_LIMIT = 192
ABILITIES = ("mentalizing", "interaction", "norms")

_SCENES = 120
_FORMATS: tuple[Format, ...] = ("single", "multiple", "judgement", "open")
_VERDICTS = ("Yes", "No", "Cannot tell")
_NAMES = ("Amara", "Bastian", "Chidi", "Dagny", "Emeka", "Farah", "Goran", "Hana", "Ivo", "Kenji")
_ROOMS = ("workshop", "studio", "clubhouse", "greenhouse", "library annexe", "boathouse")
_THINGS = ("tape measure", "spare key", "stopwatch", "torch", "ledger", "whistle")
_PLACES = ("tin", "satchel", "locker", "crate", "hamper", "toolbox")
_OCCASIONS = ("rehearsal", "stocktake", "picnic", "inspection")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
_DEEDS = (
    ("take photographs", "took photographs"),
    ("use the side gate", "used the side gate"),
    ("borrow the ladder", "borrowed the ladder"),
)
_ASIDES = (
    "Rain ticked against the skylight, harder now than it had been at breakfast.",
    "Somewhere down the road a van was reversing, with a great deal of beeping.",
    "The radiator knocked twice, as it did on most days at about this hour.",
    "There was still a smell of fresh paint from the work done in the spring.",
    "A pigeon paced along the gutter and gave up on whatever it had come for.",
    "The clock over the door was, as ever, four minutes fast.",
    "A calendar on the wall still showed a picture of last month's lighthouse.",
    "The kettle had been on the point of boiling for what felt like a week.",
    "Sunlight crept over the floorboards and faded again.",
    "Next door, somebody was practising the same eight bars on a trumpet.",
)


@dataclass(frozen=True, slots=True)
class _Scene:
    ability: str
    world: World
    questions: dict[Format, Question]
    """With people as `{0}`, `{1}`..., like the world's sentences."""
    order: int = 1


def probes(seed: int) -> list[Item]:
    """Each scene in the first and third person, short and long, in each question format."""
    abilities = zip(range(_SCENES), itertools.cycle(ABILITIES))
    return [item for number, ability in abilities for item in scene(ability, f"{seed}.{number}")]


def scene(ability: str, name: str) -> list[Item]:
    """The versions of one scene. Its name decides everything in it."""
    plots = dict(zip(ABILITIES, (_mentalizing, _interaction, _norms), strict=True))
    dice = random.Random(name)
    return list(_versions(name, plots[ability](dice), dice))


def _versions(name: str, scene: _Scene, dice: random.Random) -> Iterator[Item]:
    names = dice.sample(_NAMES, 5)
    asides = dice.sample(_ASIDES, len(_ASIDES))
    for person, length in itertools.product(("third", "first"), ("short", "long")):
        cast = Cast(names, narrator=0 if person == "first" else None)
        lines = [cast.fill(event.sentence) for event in scene.world.events]
        if length == "long":
            pairs = itertools.zip_longest(lines, asides, fillvalue="")
            lines = [line for pair in pairs for line in pair if line]
        for kind in _FORMATS:
            asked = scene.questions[kind]
            options = tuple(map(cast.fill, asked.options))
            text, reference = cast.fill(asked.text), cast.fill(asked.reference)
            tags = {"ability": scene.ability, "perspective": person, "length": length}
            tags["order"] = str(scene.order if kind == "single" else 1)
            yield Item(
                PROBES,
                f"{name}:{person}:{length}:{kind}",
                " ".join(lines),
                (Question(text, kind, options, asked.right, reference),),
                family=f"probe {name}",
                tags=tags,
                teachable=False,
            )


def _gathering(dice: random.Random) -> tuple[World, list[int]]:
    """Four people in a room, and the three who may come and go. Person 0 stays, to narrate."""
    world = World(dice, dice.choice(_ROOMS), {0, 1, 2, 3})
    return world, dice.sample((1, 2, 3), 3)


def _mentalizing(dice: random.Random) -> _Scene:
    world, (first, second, _) = _gathering(dice)
    thing, places = dice.choice(_THINGS), dice.sample(_PLACES, 4)
    world.happen(f"In front of everyone, {{0}} stowed the {thing} in the {places[0]}.", places[0])
    for absentee, place in ((first, places[1]), (second, places[2])):
        world.leave(absentee)
        world.happen(f"Then {{0}} rehoused the {thing} in the {place}.", place)
    world.come_back(first)
    who, other = dice.sample((1, 2, 3), 2)
    chain = (who, other)[: dice.randint(1, 2)]
    asked = f"Where does {{{who}}} think the {thing} is?"
    if len(chain) == 2:
        asked = f"Where does {{{who}}} think {{{other}}} will look for the {thing}?"
    believed, guess = world.belief(who), dice.choice(places[:3])
    return _Scene(
        "mentalizing",
        world,
        {
            "single": _choice(
                asked, "single", {f"In the {p}": p == world.belief(*chain) for p in places}
            ),
            "multiple": _people(
                f"Who has the wrong idea of where the {thing} is?",
                "multiple",
                {p for p in (1, 2, 3) if world.belief(p) != world.belief()},
            ),
            "judgement": _judgement(
                dice, f"Does {{}} think the {thing} is in the {guess}?", who, believed == guess
            ),
            "open": Question(
                f"Where will {{{who}}} look for the {thing}, and why?",
                reference=f"In the {believed}, the last place where {{{who}}} saw it being put.",
            ),
        },
        order=len(chain),
    )


def _interaction(dice: random.Random) -> _Scene:
    world, (first, second, _) = _gathering(dice)
    occasion, (old, new) = dice.choice(_OCCASIONS), dice.sample(_DAYS, 2)
    world.happen(f"All four settled on {old} for the {occasion}.", old)
    world.leave(first)
    world.leave(second)
    world.happen(f"Those who remained switched the {occasion} to {new}.", new)
    told = dice.choice((first, second))
    world.confide(0, told, f"the {occasion} would now be on {new}", new)
    unaware = {p for p in (1, 2, 3) if world.belief(p) != new}
    who = dice.choice((first, second))
    day = world.belief(who)
    why = "was away for the change and was never told" if who in unaware else "was told afterwards"
    return _Scene(
        "interaction",
        world,
        {
            "single": _people(
                f"Who still needs a message about the {occasion}?", "single", unaware
            ),
            "multiple": _people(
                f"Who will turn up for the {occasion} on the right day?",
                "multiple",
                {1, 2, 3} - unaware,
            ),
            "judgement": _judgement(
                dice, f"Would it be news to {{}} that the {occasion} is on {new}?", who, day != new
            ),
            "open": Question(
                f"On which day does {{{who}}} expect the {occasion}, and why?",
                reference=f"On {day}: {{{who}}} {why}.",
            ),
        },
    )


def _norms(dice: random.Random) -> _Scene:
    world, (first, second, _) = _gathering(dice)
    do, did = dice.choice(_DEEDS)
    world.happen(f"It had always been fine to {do} there.", "allowed")
    world.leave(first)
    world.leave(second)
    world.happen(f"The caretaker looked in to say that from now on nobody was to {do}.", "banned")
    world.come_back(first)
    world.come_back(second)
    world.happen("Nobody brought up the caretaker's visit.")
    world.happen(f"The next morning {{1}}, {{2}} and {{3}} each {did}.")
    knowing = {p for p in (1, 2, 3) if world.belief(p) == "banned"}
    who = dice.choice((1, 2, 3))
    verdict = (
        "Yes: {} heard the ban and went ahead." if who in knowing else "No: {} never heard the ban."
    )
    return _Scene(
        "norms",
        world,
        {
            "single": _people("Who most owes the caretaker an apology?", "single", knowing),
            "multiple": _people("Who has a good excuse?", "multiple", {1, 2, 3} - knowing),
            "judgement": _judgement(dice, "Did {} know of the new rule?", who, who in knowing),
            "open": Question(
                f"Is it fair to blame {{{who}}}, and why?", reference=verdict.format(f"{{{who}}}")
            ),
        },
    )


def _choice(text: str, kind: Format, options: dict[str, bool]) -> Question:
    right = frozenset(index for index, is_right in enumerate(options.values()) if is_right)
    return Question(text, kind, tuple(options), right)


def _people(text: str, kind: Format, right: set[int]) -> Question:
    return _choice(text, kind, {f"{{{person}}}": person in right for person in (1, 2, 3)})


def _judgement(dice: random.Random, text: str, who: int, true: bool) -> Question:
    """One time in four it asks about person 4, of whom the story says nothing."""
    unknown = dice.random() < 0.25
    verdict = 2 if unknown else 0 if true else 1
    person = f"{{{4 if unknown else who}}}"
    return Question(text.format(person), "judgement", _VERDICTS, frozenset([verdict]))
