"""Reads tasks from files in SOTOPIA's layout. Records are told apart by their fields."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from actio.errors import InvalidRequestError
from actio.files import decode, faults_in, json_values
from actio.lab.play.task import RELATIONSHIPS, Character, Fact, Task, seed_of
from actio.lab.runs import as_text

BUILT_IN = Path(__file__).with_name("scenarios.yaml")
NAMED = {Path("hidden-facts"): BUILT_IN.with_name("hidden-facts.yaml")}

_SUFFIXES = (".json", ".jsonl", ".yaml", ".yml")

Text = Annotated[str, BeforeValidator(lambda text: "" if text is None else text)]
Words = Annotated[str, Field(pattern=r"[^\W_]")]
Facts = list[tuple[Words, Words, Words]]
Parsed = TypeVar("Parsed", bound=BaseModel)


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Person(_Record):
    first_name: str = Field(min_length=1)
    last_name: Text = ""
    age: int | None = None
    occupation: Text = ""
    public_info: Text = ""
    personality_and_values: Text = ""
    secret: Text = ""

    def playing(self, goal: str, facts: Facts) -> Character:
        return Character(
            name=f"{self.first_name} {self.last_name}".strip(),
            personality=self.personality_and_values,
            goal=goal,
            facts=[Fact(*fact) for fact in facts],
            **self.model_dump(include={"age", "occupation", "public_info", "secret"}),
        )


class _Scenario(_Record):
    scenario: str = Field(min_length=1)
    agent_goals: list[str] = Field(min_length=2, max_length=2)
    agent_facts: list[Facts] = Field([[], []], min_length=2, max_length=2)
    relationship: int = Field(0, ge=0, le=len(RELATIONSHIPS) - 1)
    characters: list[_Person] | None = Field(None, min_length=2, max_length=2)

    def task(self, name: str, scenario: str, cast: list[_Person]) -> Task:
        first, second = map(_Person.playing, cast, self.agent_goals, self.agent_facts)
        return Task(
            id=name,
            scenario=scenario,
            situation=self.scenario,
            relationship=self.relationship,
            characters=(first, second),
        )


class _Casting(_Record):
    env_id: str
    agent_ids: list[str] = Field(min_length=2, max_length=2)


def read_tasks(path: Path = BUILT_IN) -> list[Task]:
    """From a folder or one file. With no list of tasks, each scenario is cast once."""
    scenarios: dict[str, _Scenario] = {}
    people: dict[str, _Person] = {}
    castings: list[tuple[str, _Casting]] = []
    for place, name, record in _records(path):
        if "env_id" in record or "agent_ids" in record:
            castings.append((place, _parsed(_Casting, record, place)))
        elif "agent_goals" in record or "scenario" in record:
            _add(scenarios, name, _parsed(_Scenario, record, place), place)
        elif "first_name" in record:
            _add(people, name, _parsed(_Person, record, place), place)
    if not scenarios:
        raise InvalidRequestError(f"{path}: no record has `scenario` and `agent_goals`.")
    if not castings:
        return [
            scenario.task(name, name, scenario.characters or _any_two(people, name, path))
            for name, scenario in scenarios.items()
        ]
    tasks = {}
    for place, casting in castings:
        if casting.env_id not in scenarios:
            raise InvalidRequestError(f"{place}: env_id: there is no scenario {casting.env_id}.")
        if unknown := [name for name in casting.agent_ids if name not in people]:
            raise InvalidRequestError(f"{place}: agent_ids: there is no character {unknown[0]}.")
        name = "+".join([casting.env_id, *casting.agent_ids])
        cast = [people[person] for person in casting.agent_ids]
        tasks[name] = scenarios[casting.env_id].task(name, casting.env_id, cast)
    return list(tasks.values())


def _add(records: dict[str, Parsed], name: str, record: Parsed, place: str) -> None:
    if records.setdefault(name, record) != record:
        raise InvalidRequestError(f"{place}: an earlier record has this id, and other content.")


def _any_two(people: dict[str, _Person], scenario: str, path: Path) -> list[_Person]:
    if len(people) < 2:
        message = f"{path}: {scenario} needs two `characters`, or a file of characters beside it."
        raise InvalidRequestError(message)
    return [people[name] for name in random.Random(seed_of(scenario)).sample(sorted(people), 2)]


def _parsed(kind: type[Parsed], record: dict[str, Any], place: str) -> Parsed:
    try:
        return kind.model_validate(record)
    except ValidationError as error:
        cause = InvalidRequestError.from_validation(error.errors()).message
        raise InvalidRequestError(f"{place}: {cause}") from None


def _records(path: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each record's place for messages, its id and its fields."""
    files = [path]
    if path.is_dir():
        found = (file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES)
        files = sorted(file for file in found if not file.name.startswith("."))
    for file in files:
        content, stem = _content(file), as_text(file.stem)
        if isinstance(content, dict) and "agent_goals" not in content:
            records = [(str(key), record) for key, record in content.items()]
        else:
            listed = content if isinstance(content, list) else [content]
            records = [
                (str(record.get("pk") or record.get("id") or f"{stem}-{number}"), record)
                for number, record in enumerate(listed, 1)
                if isinstance(record, dict)
            ]
        yield from ((f"{file}: {k}", k, r) for k, r in records if isinstance(r, dict))


def _content(file: Path) -> Any:
    suffix = file.suffix.lower()
    with faults_in(file):
        text = decode(file.read_bytes())
        if suffix not in (".yaml", ".yml"):
            values = json_values(text)
            return values[0] if len(values) == 1 and suffix != ".jsonl" else values
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InvalidRequestError(f"{file}: {' '.join(str(error).split())}") from error
