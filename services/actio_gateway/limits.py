"""Limits on what one request may hold. Each is checked before the work that it bounds."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from actio.keys import Key
from actio.memory.space import SALT_PREFIX
from actio.settings import Settings
from actio_gateway.refusal import RefusalError
from actio_gateway.roles import require_operator

# JSON libraries give up at 200 or so, and a trace holds the body a few levels down.
MAX_DEPTH = 100
# Once parsed, a value can take thirty times the memory of its text.
MAX_VALUES = 2_000_000

_PIECE_BYTES = 2**18
_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r\n]*+[\[{]")
_OPEN, _CLOSE, _COMMA, _QUOTE = 1, -1, 0, 2
_MARKS, _STEPS = b'[{]},"', (_OPEN, _OPEN, _CLOSE, _CLOSE, _COMMA, _QUOTE)
_AS_STEPS = bytes.maketrans(_MARKS, np.array(_STEPS, np.int8).tobytes())
_NOT_MARKS = bytes(set(range(256)) - set(_MARKS))


def check_shape(body: bytes) -> None:
    """Refuse JSON that nests too deep or holds too many values, without parsing it."""
    if len(body) <= MAX_VALUES and body.count(b"[") + body.count(b"{") <= MAX_DEPTH:
        return
    if not _JSON_START.match(body):
        return
    depth = values = 0
    for steps in _steps_outside_strings(body):
        if depth + steps.cumsum().max(initial=0) > MAX_DEPTH:
            raise RefusalError("body_too_deep", f"body: nests more than {MAX_DEPTH} deep.", "body")
        depth += int(steps.sum())
        values += int(np.count_nonzero(steps != _CLOSE))
        if values > MAX_VALUES:
            message = f"body: holds more than {MAX_VALUES:,} values. Send it in parts."
            raise RefusalError("too_many_values", message, "body")


def _steps_outside_strings(body: bytes) -> Iterator[NDArray[np.int8]]:
    """The brackets and commas, a piece at a time, so that a refusal need not read them all."""
    in_string, escape = False, b""
    for start in range(0, len(body), _PIECE_BYTES):
        piece = escape + body[start : start + _PIECE_BYTES]
        if b"\\" in piece:
            piece = piece.replace(b"\\\\", b"").replace(b'\\"', b"")
        escape = b"\\" if piece.endswith(b"\\") else b""
        marks = np.frombuffer(piece.translate(_AS_STEPS, _NOT_MARKS), np.int8)
        quotes = marks == _QUOTE
        yield marks[~(quotes | (np.logical_xor.accumulate(quotes) ^ in_string))]
        in_string ^= bool(np.count_nonzero(quotes) % 2)


def check_completion(body: dict[str, Any], settings: Settings) -> None:
    """These checks take a body that is not yet validated, and leave its other faults alone."""
    messages, options = _items(body, "messages"), body.get("actio")
    audience = _items(options, "audience")
    _count_messages(messages, "messages", settings)
    if len(messages) + len(audience) > settings.max_people:
        names = [message.get("name") for message in messages if isinstance(message, dict)]
        _count_people(names + audience, "actio.audience" if audience else "messages", settings)


def check_chat(body: dict[str, Any], settings: Settings) -> None:
    _count_messages(_items(body, "tool_results"), "tool_results", settings)
    _count_people(_items(body, "to"), "to", settings)


def check_salt(body: dict[str, Any], key: Key) -> None:
    """With a space's salt, the count of cached tokens would confirm guesses at its prompts."""
    if isinstance(salt := body.get("cache_salt"), str) and salt.startswith(SALT_PREFIX):
        require_operator(key, f"a `cache_salt` that starts with `{SALT_PREFIX}`")


def check_declarations(body: Any, settings: Settings) -> None:
    """A list of events, or a conversation's settings."""
    if isinstance(body, list):
        _count_messages(body, "body", settings)
        _count_people([*_people_in(body)], "body", settings)
    _count_people(_items(body, "members"), "members", settings)


def _people_in(events: list[Any]) -> Iterator[Any]:
    for event in events:
        if isinstance(event, dict):
            yield event.get("person")
            yield from _items(event, "to")


def _items(holder: Any, field: str) -> list[Any]:
    found = holder.get(field) if isinstance(holder, dict) else None
    return found if isinstance(found, list) else []


def _count_messages(items: list[Any], field: str, settings: Settings) -> None:
    if len(items) > (most := settings.max_messages):
        message = f"{field}: has {len(items):,} items, and ACTIO_MAX_MESSAGES allows {most:,}."
        raise RefusalError("too_many_messages", message, field)


def _count_people(named: list[Any], field: str, settings: Settings) -> None:
    if len(named) <= (most := settings.max_people):
        return
    people = {str(person) for person in named if isinstance(person, str | int | float)}
    if len(people) > most:
        message = f"{field}: names {len(people):,} people, and ACTIO_MAX_PEOPLE allows {most:,}."
        raise RefusalError("too_many_people", message, field)
