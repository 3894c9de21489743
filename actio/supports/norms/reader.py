"""Read a file of norms: JSON, JSON Lines, a table or a Markdown handbook."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from pydantic import ValidationError

from actio.errors import InvalidRequestError
from actio.supports.decoding import decode
from actio.supports.norms.handbook import handbook_records
from actio.supports.norms.norm import NewNorm
from actio.supports.norms.record import BadLineError, Record, norm_fields
from actio.supports.norms.table import find_header, table_records

_BETWEEN_VALUES = re.compile(r"[\s,]*")
_JSON_START = re.compile(r'\s*(?:\{|\[\s*[\[{"\]])')
_MARKDOWN_LINE = re.compile(r"^(?:#{1,6}|[-*+•]|\d{1,3}[.)]) ", re.MULTILINE)


class NormFile(NamedTuple):
    norms: list[NewNorm]
    ignored: list[str]
    """The file's fields that a norm has no place for."""


def read_norms(
    content: bytes, name: str = "", *, kind: str = "", space: str | None = None
) -> NormFile:
    """Every norm of a file, or an `InvalidRequestError` with the line and the cause.

    `name` is the source of norms that give none. The format is that of its ending, else that of
    `kind`, a media type, else whatever the content looks like.
    """
    norms: list[NewNorm] = []
    ignored: set[str] = set()
    try:
        text = _decode(content)
        for record in _format_of(text, name, kind)(text):
            norm, unused = _norm(record, name, space)
            ignored |= unused
            if norm:
                norms.append(norm)
    except BadLineError as error:
        message = f"{name or 'body'}, {error}."
        raise InvalidRequestError(message, param=error.param or "body") from error
    return NormFile(norms, sorted(ignored))


def _decode(content: bytes) -> str:
    text = decode(content)
    if text is None or "\0" in text or text.startswith("%PDF"):
        raise BadLineError(1, "this is not UTF-8 text; save it as CSV, JSON or Markdown")
    if not text.strip():
        raise BadLineError(1, "it is empty")
    return text.replace("\xa0", " ")


def _format_of(text: str, name: str, kind: str) -> Callable[[str], Iterable[Record]]:
    for hint in (PurePath(name).suffix.casefold(), kind.casefold()):
        if "json" in hint:
            return _json_records
        if re.search("[ct]sv|tab-separated", hint):
            return table_records
        if hint == ".md" or "markdown" in hint:
            return handbook_records
    if _JSON_START.match(text):
        return _json_records
    header = find_header(text)
    if _MARKDOWN_LINE.search(text) and (header is None or header[1] == "|"):
        return handbook_records
    return table_records


def _json_records(text: str) -> Iterator[Record]:
    """A list, JSON Lines, or `{"norms": [...]}`, whose other fields hold for each norm."""
    line, counted = 1, 0
    for position, item, value, shared in _json_entries(text):
        line += text.count("\n", counted, position)
        counted = position
        fields = {"text": value} if item and isinstance(value, str) else value
        if not isinstance(fields, dict):
            raise BadLineError(line, f"{item or 'it'} is not an object with a text", item or None)
        own = {name: v for name, v in fields.items() if v is not None or name not in shared}
        yield Record(line, shared | own, item)


def _json_entries(text: str) -> Iterator[tuple[int, str, Any, dict[str, Any]]]:
    for start, end, value in _json_values(text, 0, len(text)):
        if isinstance(value, list):
            items = enumerate(_json_values(text, start + 1, end - 1))
            yield from ((position, f"[{n}]", item, {}) for n, (position, _, item) in items)
        elif isinstance(value, dict) and isinstance(value.get("norms"), list):
            norms = value.pop("norms")
            yield from ((start, f"norms[{n}]", item, value) for n, item in enumerate(norms))
        else:
            yield start, "", value, {}


def _json_values(text: str, start: int, stop: int) -> Iterator[tuple[int, int, Any]]:
    decoder = json.JSONDecoder()
    while (gap := _BETWEEN_VALUES.match(text, start)) and (start := gap.end()) < stop:
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
            if text.startswith("{", error.pos) and error.colno == 1:
                raise BadLineError(error.lineno - 1, "not valid JSON: it ends early") from error
            raise BadLineError(error.lineno, cause) from error
        except (RecursionError, ValueError) as error:
            line = text.count("\n", 0, start) + 1
            raise BadLineError(line, "a value is too deep or too long") from error
        yield start, end, value
        start = end


def _norm(record: Record, name: str, space: str | None) -> tuple[NewNorm | None, set[str]]:
    try:
        fields, unused = norm_fields(record.fields)
        if fields is None:
            return None, unused
        if fields.get("space") is None:
            fields["space"] = space
        if fields.get("text", "") is None:
            fields["text"] = ""
        norm = NewNorm.model_validate(fields | {"source": fields.get("source") or name})
        if space not in (None, norm.space):
            raise ValueError(f"its space is {norm.space!r}, but {space!r} was asked for")
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(filter(None, [record.item, *map(str, problem["loc"])]))
        raise BadLineError(record.line, f"{field}: {problem['msg']}", field) from error
    except ValueError as error:
        raise BadLineError(record.line, str(error)) from error
    return norm, unused
