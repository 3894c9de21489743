"""Reads a file of lessons: an export, a JSON list, or JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from actio.errors import InvalidRequestError
from actio.supports.decoding import decode
from actio.supports.sage.lesson import LessonFile, NewLesson

_FORMAT = LessonFile.model_fields["format"].default


def read_lessons(content: bytes, name: str, space: str | None = None) -> list[NewLesson]:
    """Every lesson, or an `InvalidRequestError` with the place and the cause.

    `space` replaces the space that the file gives.
    """
    lessons = []
    for place, entry, beside in _entries(decode(content) or "", name):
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


def _entries(text: str, name: str) -> Iterator[tuple[str, Any, Any]]:
    """The place of each entry, the entry, and the space that stands beside its list."""
    if not text.strip():
        raise InvalidRequestError(f"{name}: it is empty, or is not text.")
    for line, value in _values(text, name):
        space = None
        if isinstance(value, dict) and "lessons" in value:
            if value.get("format", _FORMAT) != _FORMAT:
                raise InvalidRequestError(f"{name}: this Actio reads only format {_FORMAT}.")
            space, value = value.get("space"), value["lessons"]
        if isinstance(value, list):
            yield from ((f"lesson {n}", entry, space) for n, entry in enumerate(value, 1))
        else:
            yield f"line {line}", value, space


def _values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    decoder, start, line, counted = json.JSONDecoder(), 0, 1, 0
    while start < len(text):
        if text[start].isspace():
            start += 1
            continue
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, start = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            message = f"{name}, line {error.lineno}: it is not JSON ({error.msg})."
            raise InvalidRequestError(message) from None
        except (RecursionError, ValueError):
            raise InvalidRequestError(f"{name}, line {line}: the value is too large.") from None
        yield line, value
