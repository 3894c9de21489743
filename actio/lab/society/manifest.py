"""What a folder holds, and all the settings that decide its results."""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import orjson
from pydantic import BaseModel, Field, ValidationError, model_validator

from actio.errors import ConflictError, InvalidRequestError, NotFoundError
from actio.evaluation.prompt import Decoding
from actio.lab.runs import write
from actio.lab.society.intervention import Intervention
from actio.lab.society.issue import Issue
from actio.runtime.request import Supports

FILE = "manifest.json"
FORMAT = 1

_T = TypeVar("_T")
_Five = Annotated[list[_T], Field(min_length=5, max_length=5)]
_Chance = Annotated[float, Field(ge=0, le=1)]


class Speaking(BaseModel):
    """What decides the words of an agent, in a society or in a pair."""

    model: str
    issue: Issue
    seed: int
    temperature: float
    words: int
    extra_body: dict[str, Any]

    @property
    def decoding(self) -> Decoding:
        return Decoding(self.model, extra_body=self.extra_body)

    def refuse_changes(self, saved: "Speaking", folder: Path) -> None:
        for name, value in self:
            if (was := getattr(saved, name)) != value:
                simple = all(isinstance(v, str | int | float) for v in (was, value))
                had = f"{was}, not {value}" if simple and name != "network" else "another setting"
                raise ConflictError(
                    f"{name.replace('_', '-')}: the run in {folder} has {had}. "
                    "Repeat its settings to carry on, or choose another --out.",
                    param=name,
                )


class ThroughActio(BaseModel):
    """What shapes the notes that Actio adds to an agent's prompts."""

    supports: Supports
    settings: dict[str, Any]


class Odds(BaseModel):
    """By the sender's opinion and then the receiver's, -2 first. A key is a prompt's addition."""

    sends: _Five[_Five[_Chance]]
    keeps: dict[str, _Five[_Five[_Chance]]]
    ends: dict[str, _Five[_Five[_Five[_Chance]]]] = Field(description="Of each new opinion.")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if "" not in self.keeps or "" not in self.ends:
            raise ValueError("it lacks the odds with no addition")
        if not all(any(cell) for grid in self.ends.values() for row in grid for cell in row):
            raise ValueError("some meeting has no chance of any opinion")
        return self


class Design(Speaking):
    network: str | None = Field(description="A hash of the user's network, if there is one.")
    agents: int
    degree: int | None
    self_regulation: bool
    actio: ThroughActio | None = Field(description="None for agents alone.")
    # Left out where there is none, since a run's default folder is named after its design.
    stand_in: Odds | None = Field(None, exclude_if=lambda odds: odds is None)


class Fork(BaseModel):
    at: int = Field(description="The last round that it shares with the untouched run.")
    intervention: Intervention

    @property
    def name(self) -> str:
        return f"{self.intervention.name}-{self.at}"


class Manifest(BaseModel):
    format: int = FORMAT
    kind: str
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    version: str = Field(default_factory=lambda: version("actio-runtime"))
    upstream: str | None = Field(None, description="None where an engine was started for it.")

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        path = folder / FILE
        try:
            fields = orjson.loads(path.read_bytes())
            if fields["kind"] != cls.model_fields["kind"].default:
                raise ConflictError(f"{folder} holds another kind of run: {fields['kind']}.")
            if fields["format"] > FORMAT:
                raise ConflictError(f"{folder} was written by a newer Actio. Upgrade to use it.")
            return cls.model_validate(fields)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise InvalidRequestError(f"{folder}: {error.strerror}.") from error
        except (orjson.JSONDecodeError, ValidationError, KeyError, TypeError) as error:
            raise ConflictError(f"{path} is damaged, or is not one of Actio's.") from error

    @classmethod
    def load(cls, folder: Path) -> Self:
        if manifest := cls.find(folder):
            return manifest
        raise NotFoundError(f"{folder} holds no run: it has no {FILE}.")

    def save(self, folder: Path) -> None:
        write(folder / FILE, self.model_dump_json(indent=2).encode())


class SocietyManifest(Manifest):
    kind: Literal["society"] = "society"
    design: Design
    rounds: int = Field(description="The last round planned.")
    replicates: int
    fork: Fork | None = None


class InconsistencyManifest(Manifest):
    kind: Literal["inconsistency"] = "inconsistency"
    design: Speaking
    pairs: int = Field(description="At each level, in each condition.")
