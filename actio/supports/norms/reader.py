"""Read a file of norms: a document, a table or JSON."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, starmap
from pathlib import PurePath
from typing import NamedTuple

from pydantic import ValidationError

from actio.errors import InvalidRequestError, cause_of
from actio.files import BadLineError, decode, json_entries
from actio.supports.norms.document import KINDS, BadFileError, converted, not_too_long
from actio.supports.norms.handbook import handbook_records, text_records
from actio.supports.norms.norm import NewNorm
from actio.supports.norms.record import Record, norm_fields
from actio.supports.norms.table import find_header, sheet_records, table_records

FORMATS = {
    **{format: format for format in (*KINDS, "md", "txt", "csv", "json")},
    **{"htm": "html", "yml": "yaml", "markdown": "md", "tsv": "csv", "jsonl": "json"},
}
"""By a file's ending."""
_MEDIA_TYPES = {
    **{kind: format for format, kind in KINDS.items() if format != "xls"},
    **{"json": "json", "csv": "csv", "tsv": "csv", "tab-separated": "csv", "markdown": "md"},
}
_IN_A_ZIP = {b"word/document": "docx", b"xl/workbook": "xlsx", b"opendocument.text": "odt"}
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_HTML = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(?:\{|\[\s*[\[{"\]])')
_MARKDOWN_LINE = re.compile(r"^(?:#{1,6}|[-*+•]|\d{1,3}[.)]) ", re.MULTILINE)
# Uploads take turns here, and leave asyncio's own threads to requests.
_READERS = ThreadPoolExecutor(2, thread_name_prefix="handbook")


class NormFile(NamedTuple):
    norms: list[NewNorm]
    ignored: list[str]
    """The file's fields that a norm has no place for."""


def read_norms(
    content: bytes, name: str = "", *, kind: str = "", space: str | None = None
) -> NormFile:
    """Every norm of a file, or an `InvalidRequestError` with the cause. It blocks.

    `name` is the source of norms that give none. The format is that of its ending, else that of
    `kind`, a media type, else whatever the content looks like.
    """
    norms: list[NewNorm] = []
    ignored: set[str] = set()
    try:
        for record in _records(content, _format_of(content, name, kind)):
            norm, unused = _norm(record, name, space)
            ignored |= unused
            if norm:
                norms.append(norm)
        if not norms:
            raise BadFileError("it holds no rules (pictures and scans are not read)")
    except BadLineError as error:
        message = f"{name or 'body'}, {error}."
        raise InvalidRequestError(message, param=error.param or "body") from error
    except BadFileError as error:
        raise InvalidRequestError(f"{name or 'body'}: {error}.", param="body") from error
    return NormFile(norms, sorted(ignored))


async def read_aside(
    content: bytes, name: str, *, kind: str = "", space: str | None = None
) -> NormFile:
    """As `read_norms`, off the event loop."""
    reading = _READERS.submit(read_norms, content, name, kind=kind, space=space)
    return await asyncio.wrap_future(reading)


def format_named(name: str) -> str:
    """The format of a file's ending, if it has one that is read."""
    return FORMATS.get(PurePath(name).suffix.casefold()[1:], "")


def _format_of(content: bytes, name: str, kind: str) -> str:
    if content.startswith(b"%PDF-"):
        return "pdf"
    typed = (format for part, format in _MEDIA_TYPES.items() if part in kind.casefold())
    format = format_named(name) or next(typed, "")
    if format not in KINDS and content.startswith(_NOT_TEXT):
        zipped = (format for part, format in _IN_A_ZIP.items() if part in content)
        if not (format := next(zipped, "") if content.startswith(b"PK") else ""):
            raise BadFileError("this format is not read; save it as .docx, .xlsx or PDF")
    return format


def _records(content: bytes, format: str) -> Iterable[Record]:
    if format not in KINDS:
        if not (text := decode(content).replace("\xa0", " ")).strip():
            raise BadLineError(1, "it is empty")
        format = _look_of(text) if format in ("", "txt") else format
    if format in KINDS:
        sheets = converted(content, format)
        if "" not in sheets:
            return chain.from_iterable(starmap(sheet_records, sheets.items()))
        text = sheets[""].replace("\xa0", " ")
    if format in ("json", "yaml"):
        return _json_records(text)
    if format == "csv":
        return table_records(text)
    return (text_records if format == "txt" else handbook_records)(not_too_long(text))


def _look_of(text: str) -> str:
    if _JSON_START.match(text):
        return "json"
    if _HTML.match(text):
        return "html"
    header = find_header(text)
    if header is None or (header.delimiter == "|" and _MARKDOWN_LINE.search(text)):
        return "txt"
    # "Rules" alone is a column's name only above an unbroken run of lines.
    is_prose = len(header.line.cells) == 1 and (
        "\n\n" in text.strip() or _MARKDOWN_LINE.search(text)
    )
    return "txt" if is_prose else "csv"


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
        raise BadLineError(record.line, f"{field}: {cause_of(problem)}", field) from error
    except ValueError as error:
        raise BadLineError(record.line, str(error)) from error
    return norm, unused
