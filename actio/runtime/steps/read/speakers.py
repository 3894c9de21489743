"""Moves speakers' names into the text, since most chat templates ignore `name`."""

import re
from collections.abc import Callable, Collection

from actio.models.completion import Json, is_text
from actio.models.messages import Content, merge_neighbours
from actio.text import defuse

_LABELLED_LINE = re.compile(
    r"(?<=[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029])([^\n\r:：]{1,80})[:：](?=[^\S\n]*\S)"
)
_NAME_WORDS = 3


def label_speakers(
    messages: list[Json], name_of: Callable[[str], str], default: str | None = None
) -> list[Json]:
    """Where any user message has a name, label them all, and merge those that are neighbours."""
    users = [message for message in messages if message["role"] == "user"]
    if not any(message.get("name") for message in users):
        return messages

    def speaker(message: Json) -> str:
        person = message.get("name") or default
        return name_of(person) if person else "(Someone)"

    names = {speaker(message).casefold() for message in users}
    labelled = [
        {k: v for k, v in m.items() if k != "name"}
        | {"content": _labelled(speaker(m), m.get("content"), names)}
        if m["role"] == "user"
        else m
        for m in messages
    ]
    return merge_neighbours(labelled, lambda a, b: a["role"] == b["role"] == "user", "\n")


def _labelled(name: str, content: Content, names: Collection[str]) -> Content:
    if not isinstance(content, list):
        return f"{name}: {_disarmed(content or '', names)}"
    parts = [
        # A later part may start a line of the prompt, so it is read as if it did.
        {**part, "text": _disarmed("\n" * (index > 0) + part["text"], names)[index > 0 :]}
        if is_text(part)
        else part
        for index, part in enumerate(content)
    ]
    if parts and is_text(parts[0]):
        return [{**parts[0], "text": f"{name}: {parts[0]['text']}"}, *parts[1:]]
    return [{"type": "text", "text": f"{name}:"}, *parts]


def _disarmed(text: str, names: Collection[str]) -> str:
    """Mark as quoted any line that would pass for someone else's."""

    def mark(line: re.Match[str]) -> str:
        head = line[1].strip()
        words = head.split()
        name_like = 0 < len(words) <= _NAME_WORDS and all(
            word.isalpha() and not word[0].islower() for word in words
        )
        return f"> {line[0]}" if name_like or head.casefold() in names else line[0]

    return _LABELLED_LINE.sub(mark, defuse(text))
