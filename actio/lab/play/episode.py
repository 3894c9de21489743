"""One play of a task. It is saved after every utterance, so a stopped run loses next to nothing."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from actio.lab import runs
from actio.lab.play.task import Task
from actio.models.completion import Json


class Utterance(BaseModel):
    text: str = Field(description="Empty if the agent said nothing.")
    messages: list[Json] = Field(description="As the model was sent them, with Actio's notes.")
    token_ids: list[int] | None = Field(None, description="The prompt's, if the upstream told.")
    supports: list[str] = []


class Verdict(BaseModel):
    judge: str
    answers: dict[str, int] = Field(description="What it wrote, on SOTOPIA's scales.")
    scores: dict[str, float] = Field(description="Weighted by its probabilities, if it gave them.")

    @property
    def overall(self) -> float:
        return sum(self.scores.values()) / len(self.scores)


class Episode(BaseModel):
    """A side is 0 for the run's agent and 1 for its partner."""

    format: Literal[1] = 1
    id: str
    task: Task
    opener: int = Field(description="The side that plays the first character.")
    utterances: list[Utterance] = []
    answers: list[list[str]] = Field([[], []], description="By side, on the partner's facts.")
    verdicts: list[Verdict | None] = Field([None, None], description="By side; null if unjudged.")
    error: str | None = Field(None, description="Why the last attempt to play or judge failed.")

    @property
    def said(self) -> list[str]:
        return [utterance.text for utterance in self.utterances]

    def side_at(self, turn: int) -> int:
        return (self.opener + turn) % 2

    def role_of(self, side: int) -> int:
        return (self.opener + side) % 2

    @property
    def unquizzed(self) -> list[int]:
        """The sides that have yet to be asked for their partner's facts."""
        wanted = (self.task.characters[self.role_of(1 - side)].facts for side in (0, 1))
        return [side for side, facts in enumerate(wanted) if facts and not self.answers[side]]

    def save(self, run: Path) -> None:
        runs.write(path_of(run, self.id), self.model_dump_json().encode())


def path_of(run: Path, episode: str) -> Path:
    return run / "episodes" / f"{episode}.json"


def planned(tasks: Sequence[Task], repeats: int) -> list[Episode]:
    """Plays come in twos with the same opener, so that each has a twin to be swapped with."""
    return [
        Episode(id=f"{_file_name(task.id)}-{repeat}", task=task, opener=(number + repeat // 2) % 2)
        for number, task in enumerate(tasks)
        for repeat in range(repeats)
    ]


def resumed(episode: Episode, run: Path) -> Episode:
    """As far as it has been played, unless its task has changed since."""
    if not (path := path_of(run, episode.id)).exists():
        return episode
    stored = runs.read(path, Episode)
    return stored if (stored.task, stored.opener) == (episode.task, episode.opener) else episode


def _file_name(task: str) -> str:
    if re.fullmatch(r"[a-z0-9-]{1,60}", task):
        return task
    plain = re.sub(r"[^a-z0-9]+", "-", task.lower())[:40]
    return f"{plain}_{hashlib.sha256(task.encode()).hexdigest()[:10]}"
