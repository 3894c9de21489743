"""Where studies keep their files: a folder each, by default under `lab/` in the data folder."""

import hashlib
import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

import orjson
from pydantic import BaseModel, Field, ValidationError, field_serializer

from actio.errors import InvalidRequestError
from actio.settings import Settings

Location = str | os.PathLike[str]
Stored = TypeVar("Stored", bound=BaseModel)

_NAME_LENGTH = 60


class Result(BaseModel):
    """What a study found. It is the file `FILE` of its run, and needs no other to be drawn."""

    FILE: ClassVar[str]

    format: Literal[1] = 1
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    folder: Path | None = Field(None, description="Where the run's files were written.")
    remarks: list[str] = Field([], description="What to know before trusting the figures.")

    @field_serializer("folder", when_used="json")
    def _printable(self, folder: Path | None) -> Path | None:
        return folder and Path(as_text(folder))

    def save(self, folder: Path) -> None:
        self.folder = folder.absolute()
        write(folder / self.FILE, self.model_dump_json(indent=1).encode())


def as_text(path: Location) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def runs_folder(settings: Settings) -> Path:
    return settings.data.expanduser() / "lab"


def folder_for(out: Location | None, settings: Settings, title: str, identity: Any) -> Path:
    """`out`, or else a folder that the same `identity` always leads back to."""
    if out is not None:
        return Path(out).expanduser()
    digest = hashlib.sha256(orjson.dumps(identity, option=orjson.OPT_SORT_KEYS)).hexdigest()
    name = re.sub(r"[^a-z0-9]+", "-", title.lower())[:_NAME_LENGTH].strip("-")
    return runs_folder(settings) / f"{name}-{digest[:8]}"


def write(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise InvalidRequestError(f"Cannot write {path}: {error.strerror}.", param="out") from error


def read(path: Path, kind: type[Stored]) -> Stored:
    try:
        return kind.model_validate_json(path.read_bytes())
    except OSError as error:
        raise InvalidRequestError(f"{path}: {error.strerror}.") from error
    except ValidationError as error:
        cause = InvalidRequestError.from_validation(error.errors()).message
        raise InvalidRequestError(f"{path} is damaged, or from a newer Actio: {cause}") from error
