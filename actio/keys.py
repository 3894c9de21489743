"""Named API keys, and the file that lists them. The file holds each key's hash, never the key."""

import hashlib
import os
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from actio.errors import ConflictError, InvalidRequestError, NotFoundError

Role = Literal["app", "operator"]
_SpaceId = Annotated[str, Field(min_length=1, max_length=256)]


def digest(secret: bytes) -> str:
    """A key is 256 random bits, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(secret).hexdigest()


class Key(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    role: Role
    spaces: tuple[_SpaceId, ...] = ()
    prefixes: tuple[_SpaceId, ...] = Field((), description="Also each space that starts with one.")
    sha256: str = Field(pattern="^[0-9a-f]{64}$", repr=False)

    def opens(self, space: str) -> bool:
        return self.role == "operator" or space in self.spaces or space.startswith(self.prefixes)

    @field_validator("name")
    @classmethod
    def _is_one_word(cls, name: str) -> str:
        if not re.fullmatch(r"[\w.@-]{1,64}", name):
            raise ValueError("use up to 64 letters, digits and the marks . @ _ -")
        return name

    @model_validator(mode="after")
    def _only_an_app_is_limited(self) -> Self:
        if self.role == "operator" and (self.spaces or self.prefixes):
            raise ValueError("an operator's key opens every space, so it takes no list of them")
        return self


class _KeyFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    keys: list[Key]


def read_keys(path: Path) -> list[Key]:
    """Every key of the file, or an `InvalidRequestError` with the place and the cause."""
    try:
        keys = _KeyFile.model_validate_json(path.expanduser().read_text("utf-8-sig")).keys
    except FileNotFoundError:
        message = f"{path}: there is no such file of keys. `actio keys add` makes it."
        raise InvalidRequestError(message, param="keys") from None
    except OSError as error:
        raise InvalidRequestError(f"{path}: {error.strerror}.", param="keys") from None
    except UnicodeDecodeError:
        raise InvalidRequestError(f"{path}: save it as UTF-8.", param="keys") from None
    except ValidationError as error:
        problem = InvalidRequestError.from_validation(error.errors()).message
        raise InvalidRequestError(
            f"{path}: {problem.removeprefix('body: ')}.", param="keys"
        ) from None
    for field in ("name", "sha256"):
        counts = Counter(getattr(key, field) for key in keys)
        if repeated := [key.name for key in keys if counts[getattr(key, field)] > 1]:
            message = f"{path}: `{repeated[-1]}` has the {field} of another key."
            raise InvalidRequestError(message, param="keys")
    return keys


def add_key(
    path: Path, name: str, role: Role, spaces: Sequence[str] = (), prefixes: Sequence[str] = ()
) -> str:
    """Add a key to the file, which is made if need be. Returns the key, which is kept nowhere."""
    secret = f"actio-{secrets.token_hex(32)}"
    fields = {"name": name, "role": role, "spaces": spaces, "prefixes": prefixes}
    try:
        key = Key.model_validate({**fields, "sha256": digest(secret.encode())})
    except ValidationError as error:
        raise InvalidRequestError.from_validation(error.errors()) from None
    with _editing(path) as file:
        keys = read_keys(file) if file.exists() else []
        if any(other.name == name for other in keys):
            raise ConflictError(f"{path} has a key `{name}`. Revoke it, or choose another name.")
        _write(file, [*keys, key])
    return secret


def revoke_key(path: Path, name: str) -> None:
    with _editing(path) as file:
        keys = read_keys(file)
        if not any(key.name == name for key in keys):
            raise NotFoundError(f"{path} has no key `{name}`. `actio keys list` shows the names.")
        _write(file, [key for key in keys if key.name != name])


@contextmanager
def _editing(path: Path) -> Iterator[Path]:
    """One edit at a time, or an addition could bring back a key that was revoked meanwhile."""
    try:
        file = path.expanduser().resolve()
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            with FileLock(file.with_name(f".{file.name}.lock")):
                yield file
                os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        raise InvalidRequestError(f"{path}: cannot be written ({error.strerror}).") from None


def _write(file: Path, keys: list[Key]) -> None:
    """A gateway sees the old file or the new one, never a part."""
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("x", encoding="utf-8") as out:
            out.write(_KeyFile(keys=keys).model_dump_json(indent=2) + "\n")
            out.flush()
            os.fsync(out.fileno())
        with suppress(FileNotFoundError, PermissionError):
            shutil.copymode(file, draft)
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
