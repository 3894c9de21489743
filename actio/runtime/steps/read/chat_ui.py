"""Tells a user's words from what a chat UI such as Open WebUI wraps around them."""

import re

_TASK = "### Task:"
_FIRST_BLOCK = re.compile(r"<(context|chat_history|text)>|### Chat History:")
_QUERY = re.compile(r"<user_query>(.*)</user_query>", re.DOTALL)


def is_housekeeping(text: str) -> bool:
    """Whether the UI itself is asking, for a title, tags, follow-ups or a search query."""
    block = _task_block(text)
    return block is not None and block[1] != "context"


def own_words(text: str) -> str:
    """The question alone, where the UI has pasted documents before it."""
    block = _task_block(text)
    if block is None or block[1] != "context" or "</context>" not in text:
        return text
    after = text.rpartition("</context>")[2].strip()
    query = _QUERY.match(after)
    return (query[1].strip() or after[query.end() :].strip()) if query else after


def _task_block(text: str) -> re.Match[str] | None:
    return _FIRST_BLOCK.search(text) if text.lstrip().startswith(_TASK) else None
