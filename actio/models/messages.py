"""Reading and joining chat messages, whose content is a string, a list of parts or null."""

from collections.abc import Callable

from actio.models.completion import Json, is_text
from actio.text import without_thoughts

Content = str | list[Json] | None


def text_of(message: Json) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if is_text(part))
    return content if isinstance(content, str) else ""


def speech_of(message: Json) -> str:
    """The text of a model's message, without its thoughts."""
    return without_thoughts(text_of(message))


def thoughts_of(message: Json) -> dict[str, str]:
    """A model's thinking, under the name that its server gave it."""
    fields = ((name, message.get(name)) for name in ("reasoning_content", "reasoning"))
    return {name: text for name, text in fields if text and isinstance(text, str)}


def as_resent(reply: Json) -> Json:
    """A model's message as a later request should hold it."""
    calls = reply.get("tool_calls")
    calling = {"tool_calls": calls, **thoughts_of(reply)} if calls else {}
    return {"role": "assistant", "content": text_of(reply) or (None if calls else ""), **calling}


def join_content(first: Content, second: Content, separator: str = "\n\n") -> Content:
    """Both contents as one. Images and other parts stay as they are, in order."""
    if not first or not second:
        return first or second
    if isinstance(first, str) and isinstance(second, str):
        return first + separator + second
    return [*_parts(first), *_parts(second)]


def merge_neighbours(
    messages: list[Json], belong_together: Callable[[Json, Json], bool], separator: str = "\n\n"
) -> list[Json]:
    merged: list[Json] = []
    for message in messages:
        if merged and belong_together(merged[-1], message):
            content = join_content(merged[-1].get("content"), message.get("content"), separator)
            merged[-1] = {**merged[-1], **message, "content": content}
        else:
            merged.append(message)
    return merged


def last_user_index(messages: list[Json]) -> int | None:
    users = (i for i in reversed(range(len(messages))) if messages[i]["role"] == "user")
    return next(users, None)


def _parts(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content
