"""Takes what has been forgotten out of a history that a client sends again."""

from collections.abc import Collection, Iterable
from typing import Any

from actio.memory.disclosure import Disclosure
from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.masking import MASK, masked
from actio.memory.withholding import Withholding
from actio.models.completion import Json, is_text
from actio.models.messages import last_user_index, speech_of, text_of
from actio.runtime.steps.read.chat_ui import own_words

_WORDED = ("content", "text", "arguments", "reasoning", "reasoning_content")


def without_forgotten(
    messages: list[Json], events: Iterable[Event], orders: Iterable[Withholding], memory: Disclosure
) -> list[Json]:
    """`events` are the history's own, and the replies to them. The last message stays whole."""
    shown = {e.text: MASK if memory.is_forgotten(e) else memory.text_of(e) for e in events}
    changed = {_key(before): _key(after) for before, after in shown.items() if before != after}
    values = {v.text for w in orders if w.moderated or w.by == memory.speaker for v in w.values}
    if not (changed or values):
        return messages
    last = last_user_index(messages)
    return [
        message
        if at == last or message["role"] in ("system", "developer")
        else _masked(_rewritten(message, changed), values)
        for at, message in enumerate(messages)
    ]


def _key(text: str) -> str:
    return opened(text).words.strip()


def _rewritten(message: Json, changed: dict[str, str]) -> Json:
    said = _key(own_words(text_of(message)) if message["role"] == "user" else speech_of(message))
    # A client may put a name before a line.
    text = changed.get(said) or changed.get(said.partition(": ")[2])
    if message["role"] not in ("user", "assistant") or not said or text is None:
        return message
    if not isinstance(content := message["content"], list):
        return {**message, "content": text}
    others = (part for part in content if not is_text(part))
    return {**message, "content": [{"type": "text", "text": text}, *others]}


def _masked(part: Any, values: Collection[str], name: str = "") -> Any:
    """Tools' arguments and results too. A mask in place of a number would not be JSON."""
    match part:
        case str() if name in _WORDED and (text := masked(part, values)) != part:
            return "{}" if name == "arguments" else text
        case dict():
            return {name: _masked(value, values, name) for name, value in part.items()}
        case list():
            return [_masked(each, values) for each in part]
    return part
