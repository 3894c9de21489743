"""The rows of a JSON, JSON Lines, CSV or Parquet file, each with its place for error messages."""

import ast
import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from actio.errors import InvalidRequestError

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 10
_HEADLESS_FIELDS = ("story", "question", "right", "wrong")


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    number: int
    """The line in a text file; the position, from 1, in a JSON list or a Parquet table."""
    fields: Mapping[str, Any]

    def error(self, cause: str) -> InvalidRequestError:
        return InvalidRequestError(f"{self.path}:{self.number}: {cause}")

    def has(self, *names: str) -> bool:
        return all(name in self.fields for name in names)

    def optional(self, name: str) -> str:
        return text_of(self.fields.get(name))

    def text(self, name: str) -> str:
        if isinstance(self.fields.get(name), list | dict):
            raise self.error(f"{name}: expected text")
        if text := self.optional(name):
            return text
        raise self.error(f"{name}: missing or empty")

    def texts(self, name: str) -> list[str]:
        """A list, which in a table's cell is written as in JSON or Python, or parted by `|`."""
        value = self.fields.get(name)
        if isinstance(value, str):
            value = _literal(value) if value.lstrip().startswith("[") else value.split("|")
            if value is None:
                raise self.error(f"{name}: starts with [ but is not a list")
        if isinstance(value, dict):
            value = list(value.values())
        return trimmed(map(text_of, value if isinstance(value, list) else [value]))

    def inner(self, name: str) -> "Row":
        value = self.fields.get(name)
        value = _literal(value) if isinstance(value, str) else value
        if not isinstance(value, dict):
            raise self.error(f"{name}: expected an object")
        return Row(self.path, self.number, value)


def trimmed(texts: Iterable[str]) -> list[str]:
    """Only the blanks at the end go, since letters count the others."""
    kept = list(texts)
    while kept and not kept[-1]:
        kept.pop()
    return kept


def text_of(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    # JSON can spell half a surrogate pair, which no request could carry.
    return str(value).encode(errors="replace").decode().strip()


def rows_of(path: Path) -> Iterator[Row]:
    """Field names are lower-cased, with `_` for spaces and hyphens."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".parquet":
            records = _parquet(path)
        elif suffix in (".csv", ".tsv"):
            records = _table(path, _decoded(path))
        else:
            records = _json(path, _decoded(path))
        for number, record in records:
            if not isinstance(record, dict):
                raise InvalidRequestError(f"{path}:{number}: expected an object")
            yield Row(path, number, {_name(key): value for key, value in record.items()})
    except OSError as error:
        raise InvalidRequestError(f"{path}: {error.strerror or error}") from error


def _name(key: str) -> str:
    return "_".join(key.lower().replace("-", " ").split())


def _literal(text: str) -> Any:
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None


def _decoded(path: Path) -> str:
    raw = path.read_bytes()
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InvalidRequestError(f"{path}:{line}: not UTF-8 text. Save it as UTF-8.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _json(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """One object after another, a list of them, or an object with such a list as its `data`."""
    decoder, position, line = json.JSONDecoder(), 0, 1
    while position < len(text):
        end = position + 1
        if not text[position].isspace():
            try:
                value, end = decoder.raw_decode(text, position)
            except json.JSONDecodeError as error:
                cause = f"not JSON: {error.msg}"
                raise InvalidRequestError(f"{path}:{error.lineno}: {cause}") from error
            except RecursionError as error:
                raise InvalidRequestError(f"{path}:{line}: nested too deeply") from error
            listed = value.get("data") if isinstance(value, dict) else value
            yield from enumerate(listed, 1) if isinstance(listed, list) else [(line, value)]
        line += text.count("\n", position, end)
        position = end


def _table(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    delimiter, header, skipped = _layout(path, text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=bool(skipped))
    line = 1
    try:
        for index, cells in enumerate(reader):
            if index >= skipped and any(map(str.strip, cells)):
                if any(map(str.strip, cells[len(header) :])):
                    cause = f"{len(cells)} cells for {len(header)} columns"
                    raise InvalidRequestError(f"{path}:{line}: {cause}")
                padded = cells + [""] * len(header)
                yield line, dict(zip(header, padded, strict=False))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InvalidRequestError(f"{path}:{line}: not CSV: {error}") from error


def _layout(path: Path, text: str) -> tuple[str, tuple[str, ...], int]:
    """The delimiter, the columns' names, and how many rows come before the data."""
    for delimiter in _DELIMITERS:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter)
        for index, cells in zip(range(_TITLE_ROWS), rows, strict=False):
            names = tuple(map(_name, cells))
            if "question" in names and len(names) > 1:
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise InvalidRequestError(f"{path}: two columns are named {twice[0]}")
                return delimiter, names, index + 1
    first = next(csv.reader(io.StringIO(text.lstrip()), delimiter=";"), [])
    if len(first) == len(_HEADLESS_FIELDS) and first[1].rstrip().endswith("?"):
        return ";", _HEADLESS_FIELDS, 0
    raise InvalidRequestError(f"{path}: no header row with a column named question")


def _parquet(path: Path) -> Iterator[tuple[int, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        return enumerate(pyarrow.parquet.read_table(path).to_pylist(), 1)
    except pyarrow.ArrowException as error:
        raise InvalidRequestError(f"{path}: not a Parquet file") from error
