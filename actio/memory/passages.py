"""A long message is searched and quoted in pieces, since one vector holds only its opening."""

import re
import textwrap

from actio.memory.envelope import opened
from actio.sentences import sentence_spans

MENTION = re.compile(r"<(?P<sign>[@#])!?(?P<id>[^\s<>|]{1,256})(?:\|(?P<name>[^<>\n]{0,256}))?>")
"""A person or a channel, as Slack and Discord write them."""

_WHOLE = 320
_PASSAGE = 240


def passages_of(text: str) -> list[str]:
    """Runs of whole sentences, where those are short enough. Together they hold every word."""
    words, envelope = opened(text)
    return [*_passages(words), *_passages(envelope)] if envelope else _passages(words)


def to_embed(text: str) -> list[str]:
    return [MENTION.sub("", passage) for passage in passages_of(text)]


def _passages(text: str) -> list[str]:
    if len(text) <= _WHOLE:
        return [text]
    passages, start, end = [], 0, 0
    for _, stop in sentence_spans(text):
        if stop - start > _PASSAGE and end > start:
            passages.append(text[start:end])
            start = end
        end = stop
    pieces = (piece for passage in (*passages, text[start:]) for piece in _cut(passage.strip()))
    return [*pieces] or [text]


def _cut(passage: str) -> list[str]:
    if len(passage) <= _WHOLE:
        return [passage] if passage else []
    return textwrap.wrap(passage, _PASSAGE, break_on_hyphens=False)
