"""Twins and probes to train on, and others to be scored on. No story is in both."""

import itertools
import random
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from string import ascii_uppercase

import orjson

from actio.evaluation.item import Format, Item, Question
from actio.evaluation.probes import ABILITIES, scene
from actio.evaluation.prompt import Decoding, Prompt
from actio.lab.training.twins import TWINS, dealt_twins
from actio.models.completion import Json
from actio.supports.starling.stories.notes import story_notes

CHOICES: dict[Format, float] = {"single": 2, "multiple": 2, "judgement": 2}
EVERY_FORMAT: dict[Format, float] = {**CHOICES, "open": 1}

# The rest are answered in JSON, which names the option and so teaches a small model sooner.
_LETTER_SHARE = 0.2
# Probes bring the other formats, but have only three plots.
_PROBE_SHARE = 0.08


@dataclass(frozen=True, slots=True)
class Exercise:
    item: Item
    in_json: bool
    working: str = ""
    """With it, the model is asked to think step by step, and this comes before its answer."""

    @property
    def question(self) -> Question:
        return self.item.questions[0]

    @property
    def messages(self) -> list[Json]:
        """Exactly what `actio eval` would send."""
        prompt = Prompt(self.item, self.question, Decoding("", constrain=self.in_json))
        messages: list[Json] = (prompt.reasoning() if self.working else prompt.direct())["messages"]
        return messages

    @property
    def answer(self) -> str:
        question, right = self.question, sorted(self.question.right)
        if question.format == "open":
            return question.reference
        if self.working:
            return f"{self.working}\nAnswer: {question.answer}"
        if not self.in_json:
            return ", ".join(ascii_uppercase[index] for index in right)
        texts = [orjson.dumps(question.options[index]).decode() for index in right]
        chosen = f"[{', '.join(texts)}]" if question.format == "multiple" else texts[0]
        return f'{{"answer": {chosen}}}'

    def opened(self) -> "Exercise":
        """A twin without its options, for a judge to mark. Probes have open questions already."""
        if self.item.dataset != TWINS:
            return self
        question = Question(self.question.text, "open", reference=self.question.answer)
        return Exercise(replace(self.item, questions=(question,)), in_json=False)

    def note(self) -> str | None:
        """What Starling would add to the prompt, if it works out a belief and has it right."""
        notes = story_notes(self.messages[-1]["content"])
        is_right = all(n.expects and n.expects.value in self.question.answer for n in notes)
        return "\n".join(note.text for note in notes) if notes and is_right else None


def fresh_probes(seed: int, count: int) -> list[Item]:
    """One question a scene, since a scene's versions rise and fall together. Code marks them."""
    kinds = itertools.cycle(itertools.product(CHOICES, ABILITIES))
    numbered = zip(range(count), kinds, strict=False)
    return [_version(ability, kind, f"fresh.{seed}.{n}") for n, (kind, ability) in numbered]


def exercises(
    name: str,
    shares: Mapping[str, float],
    formats: Mapping[Format, float],
    unseen: Set[str],
    worked_share: float = 0,
) -> Iterator[Exercise]:
    """An endless series, the same for the same name. It has none of the `unseen` stories."""
    dice = random.Random(name)
    decks = {ability: dealt_twins(ability, name) for ability in shares}
    for number in itertools.count():
        [ability] = dice.choices(list(shares), list(shares.values()))
        if dice.random() < _PROBE_SHARE:
            drawn = [_probe(ability, formats, f"{name}.{number}", dice)]
        else:
            twin, in_json = next(decks[ability]), dice.random() >= _LETTER_SHARE
            if dice.random() < worked_share:
                # The other version would repeat most of the steps.
                item, working = dice.choice(twin)
                drawn = [Exercise(item, in_json, working)]
            else:
                # Side by side, so that they mostly share a step, in which their topic cancels out.
                drawn = [Exercise(item, in_json) for item, _ in twin]
        yield from (exercise for exercise in drawn if exercise.item.story not in unseen)


def noted_exercises(name: str, unseen: Set[str]) -> Iterator[tuple[Exercise, str]]:
    """Probes on which Starling has a right note. It has none for the other plots and formats."""
    dice = random.Random(name)
    for number in itertools.count():
        exercise = _probe("mentalizing", {"single": 4, "open": 1}, f"{name}.{number}", dice)
        if exercise.item.story not in unseen and (note := exercise.note()):
            yield exercise, note


def _probe(
    ability: str, formats: Mapping[Format, float], name: str, dice: random.Random
) -> Exercise:
    [kind] = dice.choices(list(formats), list(formats.values()))
    in_json = dice.random() >= _LETTER_SHARE and kind != "open"
    return Exercise(_version(ability, kind, name).shuffled(0), in_json)


def _version(ability: str, kind: Format, name: str) -> Item:
    versions = [item for item in scene(ability, name) if item.questions[0].format == kind]
    return random.Random(f"version {name}").choice(versions)
