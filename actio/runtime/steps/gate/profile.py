"""What was measured about one model: the supports that do not help it, by kind of question."""

import json
from pathlib import Path
from typing import Literal, Self
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from actio.errors import InvalidRequestError
from actio.runtime.traces.decision import QuestionKind
from actio.settings import Settings
from actio.supports import SupportName


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    model: str = Field(min_length=1, description="The model's name, as requests give it.")
    off: dict[QuestionKind, tuple[SupportName, ...]] = {}
    evidence: str = Field("", description="The measurement behind the profile, in words.")

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a profile. A bad file raises `InvalidRequestError`, with its name and the cause."""
        try:
            return cls.model_validate(json.loads(path.read_bytes()))
        except OSError as error:
            raise InvalidRequestError(f"{path}: {error.strerror}") from error
        except json.JSONDecodeError as error:
            raise InvalidRequestError(f"{path}:{error.lineno}: not JSON: {error.msg}") from error
        except UnicodeDecodeError as error:
            raise InvalidRequestError(f"{path}: not UTF-8 text") from error
        except ValidationError as error:
            cause = InvalidRequestError.from_validation(error.errors()).message
            raise InvalidRequestError(f"{path}: {cause.replace('.[key]', '')}") from error

    def save(self, folder: Path) -> Path:
        """Write the profile to a file named after its model, replacing any earlier one."""
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{quote(self.model, safe='').lstrip('.')}.json"
        draft = path.with_suffix(".tmp")
        draft.write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
        draft.replace(path)
        return path


def load_profiles(settings: Settings) -> dict[str, Profile]:
    """Profiles by model: the data folder's, then those the operator named."""
    folders = [settings.data / "profiles"]
    if settings.profiles:
        if not settings.profiles.is_dir():
            raise InvalidRequestError(f"profiles: {settings.profiles} is not a folder")
        folders.append(settings.profiles)
    paths = [path for folder in folders for path in sorted(folder.glob("[!.]*.json"))]
    return {profile.model: profile for profile in map(Profile.load, paths)}
