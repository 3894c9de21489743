"""Tells a person's words from the data that an agent wraps around them.

A message is stored whole. Its envelope is searched apart, and never speaks for the person.
"""

import re
from typing import NamedTuple

# A titled block of JSON that opens the message, or an XML element that opens a line.
_JSON_BLOCK = re.compile(r"\s*[^\n]{1,80}:[ \t]*\n```json\s*[{\[].*?\n```", re.DOTALL)
_ELEMENT = re.compile(
    r"^[ \t]*<([a-z]+(?:[_-][a-z]+){1,4}|task|context)(?: [^<>\n]{0,200})?>", re.M
)
# Agents put the person's own words in an element of one of these names.
_SPOKEN = re.compile(r"task|user[_-](?:query|message|input|request|prompt)")
_MOST_PARTS = 16


class Opened(NamedTuple):
    words: str
    envelope: str


def opened(text: str) -> Opened:
    """A text that is all envelope counts as words."""
    if "```json" not in text and "</" not in text:
        return Opened(text, "")
    words, envelope, at = list[str](), list[str](), 0
    while len(envelope) < _MOST_PARTS and (block := _JSON_BLOCK.match(text, at)):
        envelope.append(block[0])
        at = block.end()
    for _ in range(_MOST_PARTS):
        tag = _ELEMENT.search(text, at)
        if not tag or (end := text.find(closing := f"</{tag[1]}>", tag.end())) < 0:
            break
        words.append(text[at : tag.start()])
        at = end + len(closing)
        if _SPOKEN.fullmatch(tag[1]):
            words.append(text[tag.end() : end])
        else:
            envelope.append(text[tag.start() : at])
    said = "\n".join(filter(None, map(str.strip, [*words, text[at:]])))
    return Opened(said, "\n".join(envelope).strip()) if said and at else Opened(text, "")
