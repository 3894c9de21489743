"""Read a file of norms: JSON, JSON Lines, a table or a Markdown handbook."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from pydantic import ValidationError

from actio.errors import InvalidRequestError
from actio.files import BadLineError, decode, json_entries
from actio.supports.norms.handbook import handbook_records
from actio.supports.norms.norm import NewNorm
from actio.supports.norms.record import Record, norm_fields
from actio.supports.norms.table import find_header, table_records

_HTML = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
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
    if content.startswith(_DOCUMENTS):
        raise BadLineError(1, "this is not a text file; save it as CSV, JSON or Markdown")
    text = decode(content)
    if _HTML.match(text):
        raise BadLineError(1, "this is HTML; save it as CSV, JSON or Markdown")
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
    if _MARKDOWN_LINE.search(text) and (header is None or header.delimiter == "|"):
        return handbook_records
    return table_records


def _json_records(text: str) -> Iterator[Record]:
    """A list, JSON Lines, or `{"norms": [...]}`, whose other fields hold for each norm."""
    for line, value, place, beside in json_entries(text, "norms"):
        item = "" if place is None else f"{'' if beside is None else 'norms'}[{place}]"
        shared = beside or {}
        fields = {"text": value} if item and isinstance(value, str) else value
        if not isinstance(fields, dict):
            raise BadLineError(line, f"{item or 'it'} is not an object with a text", item or None)
        own = {name: v for name, v in fields.items() if v is not None or name not in shared}
        yield Record(line, shared | own, item)


def _norm(record: Record, name: str, space: str | None) -> tuple[NewNorm | None, set[str]]:
    try:
        fields, unused = norm_fields(record.fields)
        if fields is None:
            return None, unused
        if fields.get("space") is None:
            fields["space"] = space
        if fields.get("text", "") is None:
            fields["text"] = ""
        fields |= {"source": fields.get("source") or name, "gist": record.gist or None}
        norm = NewNorm.model_validate(fields)
        if space not in (None, norm.space):
            raise ValueError(f"its space is {norm.space!r}, but {space!r} was asked for")
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(filter(None, [record.item, *map(str, problem["loc"])]))
        raise BadLineError(record.line, f"{field}: {problem['msg']}", field) from error
    except ValueError as error:
        raise BadLineError(record.line, str(error)) from error
    return norm, unused
