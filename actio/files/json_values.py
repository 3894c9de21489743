"""JSON and JSON Lines, which are read alike: as one value after another."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from actio.files.text import BadLineError

_BETWEEN_VALUES = re.compile(r"[\s,]*")


class Entry(NamedTuple):
    line: int
    value: Any
    place: int | None = None
    """Its place in a list, from 0."""
    beside: dict[str, Any] | None = None
    """The other fields of the object that holds its list."""


def json_values(text: str) -> list[Any]:
    return [value for _, _, value, _ in _values(text, 0, len(text), 1)]


def json_entries(text: str, listed_as: str) -> Iterator[Entry]:
    """Each value, or each item of one that is a list or has a list as its field `listed_as`."""
    for line, start, value, end in _values(text, 0, len(text), 1):
        if isinstance(value, list):
            items = enumerate(_values(text, start + 1, end - 1, line))
            yield from (Entry(at, item, place) for place, (at, _, item, _) in items)
        elif isinstance(value, dict) and isinstance(value.get(listed_as), list):
            listed = enumerate(value.pop(listed_as))
            yield from (Entry(line, item, place, value) for place, item in listed)
        else:
            yield Entry(line, value)


def _values(text: str, start: int, stop: int, line: int) -> Iterator[tuple[int, int, Any, int]]:
    """The line of each value, where it starts, the value, and where it ends."""
    decoder, counted = json.JSONDecoder(), start
    while (gap := _BETWEEN_VALUES.match(text, start)) and (start := gap.end()) < stop:
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if text.startswith("{", error.pos) and error.colno == 1:
                raise BadLineError(error.lineno - 1, "not JSON: it ends early") from error
            cause = f"not JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
            raise BadLineError(error.lineno, cause) from error
        except (RecursionError, ValueError) as error:
            raise BadLineError(line, "a value is too deep or too long") from error
        yield line, start, value, end
        start = end
