"""The files of an export, whether it is a ZIP, a folder or one file."""

import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from actio.errors import InvalidRequestError
from actio.files import decode, faults_in

T = TypeVar("T")

MOST_MB = 1024
_SUFFIXES = (".json", ".txt")
_BROKEN_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    NotImplementedError,
    UnicodeError,
)


class File(NamedTuple):
    path: PurePosixPath
    """It starts with the name of the ZIP or the folder, if there is one."""
    size: int
    content: Callable[[], bytes]

    def text(self) -> str:
        with faults_in(str(self.path)):
            return decode(self.content())

    def parsed(self, shape: TypeAdapter[T]) -> T:
        try:
            return shape.validate_json(self.text())
        except ValidationError as error:
            cause = InvalidRequestError.from_validation(error.errors()[:1]).message
            raise InvalidRequestError(f"{self.path}: {cause.removeprefix('body: ')}.") from None


@contextmanager
def export_files(path: Path) -> Iterator[list[File]]:
    """Those that hold text. Attachments are never opened."""
    try:
        with faults_in(path):
            if path.is_dir():
                found = (each for each in path.rglob("*") if each.is_file())
                yield _wanted(
                    path,
                    [
                        _on_disk(each, path.resolve().name / each.relative_to(path))
                        for each in found
                    ],
                )
            elif zipfile.is_zipfile(path) or path.suffix.lower() == ".zip":
                with zipfile.ZipFile(path, metadata_encoding="utf-8") as packed:
                    inside = (
                        File(
                            _path(f"{path.name}/{i.filename}"), i.file_size, partial(packed.read, i)
                        )
                        for i in packed.infolist()
                    )
                    yield _wanted(path, [*inside])
            else:
                yield _within_limit(path, [_on_disk(path, Path(path.name))])
    except _BROKEN_ZIP as error:
        raise InvalidRequestError(
            f"{path}: the ZIP is damaged, cut short or locked ({error})."
        ) from None


def _on_disk(path: Path, shown: Path) -> File:
    return File(_path(shown.as_posix()), path.stat().st_size, path.read_bytes)


def _path(name: str) -> PurePosixPath:
    """Windows may write backslashes, and macOS an accent apart from its letter."""
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/")))


def _wanted(path: Path, files: list[File]) -> list[File]:
    texts = (f for f in files if f.path.suffix.lower() in _SUFFIXES and f.path.name[0] != ".")
    return _within_limit(path, sorted(texts, key=lambda file: file.path))


def _within_limit(path: Path, files: list[File]) -> list[File]:
    if sum(file.size for file in files) > MOST_MB * 2**20:
        raise InvalidRequestError(f"{path}: has over {MOST_MB:,} MiB of text. Export it in parts.")
    return files
