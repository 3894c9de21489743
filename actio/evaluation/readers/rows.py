"""The rows of a JSON, JSON Lines, CSV or Parquet file, each with its place for error messages."""

import ast
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from actio.errors import InvalidRequestError
from actio.files import (
    BadLineError,
    column_name,
    decode,
    faults_in,
    json_entries,
    lines_of,
    possible_headers,
    records_under,
)

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")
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
    with faults_in(path):
        if suffix == ".parquet":
            records = _parquet(path)
        else:
            records = (_table if suffix in (".csv", ".tsv") else _json)(decode(path.read_bytes()))
        for number, record in records:
            if not isinstance(record, dict):
                raise BadLineError(number, "expected an object")
            yield Row(path, number, {column_name(key): value for key, value in record.items()})


def _literal(text: str) -> Any:
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None


def _json(text: str) -> Iterator[tuple[int, Any]]:
    """One object after another, a list of them, or an object with such a list as its `data`."""
    for line, value, place, _ in json_entries(text, "data"):
        yield line if place is None else place + 1, value


def _table(text: str) -> Iterator[tuple[int, Any]]:
    for header in possible_headers(text):
        if "question" in header.names and len(header.names) > 1:
            return records_under(header, text)
    return _headless(text)


def _headless(text: str) -> Iterator[tuple[int, Any]]:
    """BigToM's layout."""
    lines = [line for line in lines_of(text, ";") if any(line.cells)]
    first, width = lines[0].cells if lines else [], len(_HEADLESS_FIELDS)
    if len(first) != width or not first[1].endswith("?"):
        raise BadLineError(1, "no header row with a column named question")
    for number, cells in lines:
        if any(cells[width:]):
            raise BadLineError(number, f"{len(cells)} cells under {width} columns")
        yield number, dict(zip(_HEADLESS_FIELDS, cells + [""] * width, strict=False))


def _parquet(path: Path) -> Iterator[tuple[int, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        return enumerate(pyarrow.parquet.read_table(path).to_pylist(), 1)
    except pyarrow.ArrowException as error:
        raise InvalidRequestError(f"{path}: not a Parquet file") from error
