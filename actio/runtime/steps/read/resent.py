"""Takes what has been forgotten out of a history that a client sends again."""

from collections.abc import Iterable

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.masking import MASK
from actio.models.completion import Json, is_text
from actio.models.messages import speech_of, text_of
from actio.runtime.steps.read.chat_ui import own_words


def without_forgotten(
    messages: list[Json], events: Iterable[Event], memory: Disclosure
) -> list[Json]:
    """`events` are the history's own, and the replies to them."""
    shown = {e.text.strip(): MASK if memory.is_forgotten(e) else memory.text_of(e) for e in events}
    changed = {
        before: after for before, after in shown.items() if before and before != after.strip()
    }
    if not changed:
        return messages
    return [*(_rewritten(message, changed) for message in messages[:-1]), messages[-1]]


def _rewritten(message: Json, changed: dict[str, str]) -> Json:
    said = own_words(text_of(message)) if message["role"] == "user" else speech_of(message)
    if message["role"] not in ("user", "assistant") or (text := changed.get(said.strip())) is None:
        return message
    if not isinstance(content := message["content"], list):
        return {**message, "content": text}
    others = (part for part in content if not is_text(part))
    return {**message, "content": [{"type": "text", "text": text}, *others]}
