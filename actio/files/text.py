"""A file's text, and the error that names a line of it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from actio.errors import InvalidRequestError

_NOT_TEXT = 'not UTF-8 text; save it as UTF-8 (a spreadsheet as "CSV UTF-8")'


class BadLineError(Exception):
    def __init__(self, line: int, cause: str, param: str | None = None) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line
        self.cause = cause
        self.param = param


@contextmanager
def faults_in(path: Path | str) -> Iterator[None]:
    """Turn a fault in reading a file into an `InvalidRequestError` that names the file."""
    try:
        yield
    except BadLineError as error:
        raise InvalidRequestError(f"{path}:{error.line}: {error.cause}.") from error
    except OSError as error:
        raise InvalidRequestError(f"{path}: {error.strerror or error}.") from error


def read_text(path: Path) -> str:
    with faults_in(path):
        return decode(path.read_bytes())


def decode(content: bytes, errors: str = "strict") -> str:
    """Unicode text, with no BOM and plain line ends.

    Older encodings are refused: the same bytes are valid in several, so a guess garbles some files.
    """
    try:
        text = content.decode(json.detect_encoding(content), errors)
    except UnicodeDecodeError as error:
        raise BadLineError(content.count(b"\n", 0, error.start) + 1, _NOT_TEXT) from error
    if "\0" in text:
        raise BadLineError(1, _NOT_TEXT)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
