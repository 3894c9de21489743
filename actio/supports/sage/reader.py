"""Reads a file of lessons: an export, a JSON list, or JSON Lines."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from actio.errors import InvalidRequestError
from actio.files import BadLineError, decode, json_entries, json_values
from actio.supports.sage.lesson import LessonFile, NewLesson

_FORMAT = LessonFile.model_fields["format"].default


def read_lessons(content: bytes, name: str, space: str | None = None) -> list[NewLesson]:
    """Every lesson, or an `InvalidRequestError` with the place and the cause.

    `space` replaces the space that the file gives.
    """
    lessons = []
    for place, entry, beside in _entries(content, name):
        if not isinstance(entry, dict):
            raise InvalidRequestError(f"{name}, {place}: expected an object with `text`.")
        fields = {key.strip().casefold(): v for key, v in entry.items() if v is not None}
        fields["space"] = space or fields.get("space", beside)
        try:
            lessons.append(NewLesson.model_validate(fields))
        except ValidationError as error:
            problem = InvalidRequestError.from_validation(error.errors())
            raise InvalidRequestError(f"{name}, {place}: {problem}", param=problem.param) from None
    return lessons


def _entries(content: bytes, name: str) -> Iterator[tuple[str, Any, Any]]:
    """The place of each entry, the entry, and the space that stands beside its list."""
    try:
        text = decode(content)
        if not text.strip():
            raise InvalidRequestError(f"{name}: it is empty.")
        exports = (v for v in json_values(text) if isinstance(v, dict) and "lessons" in v)
        if any(export.get("format", _FORMAT) != _FORMAT for export in exports):
            raise InvalidRequestError(f"{name}: this Actio reads only format {_FORMAT}.")
        for line, value, place, beside in json_entries(text, "lessons"):
            where = f"line {line}" if place is None else f"lesson {place + 1}"
            yield where, value, (beside or {}).get("space")
    except BadLineError as error:
        raise InvalidRequestError(f"{name}, {error}.") from None
