"""Tells a user's words from what a chat UI wraps around them, or sends in their name."""

import re
from itertools import dropwhile, islice, pairwise

from actio.memory.fingerprint import fingerprint
from actio.memory.space import Space
from actio.models.completion import Json
from actio.models.messages import last_user_index, text_of

# Open WebUI's own calls, and its questions about documents.
_TASK = "### Task:"
_FIRST_BLOCK = re.compile(r"<(context|chat_history|text)>|### Chat History:")
_QUERY = re.compile(r"<user_query>(.*)</user_query>", re.DOTALL)
# Role-play UIs put their directions to the model in square brackets.
_DIRECTION = re.compile(r"\s*\[[^\W\d]\S* +\S+ [^\[\]]*\]\s*")
_SHORTEST_STOCK_PHRASE = 20
_QUOTED_TURN = re.compile(r"\b(?:user|human)\W{0,2}:\W{0,3}(?=\w)", re.IGNORECASE)
_OPENING = 60
_RECENT_EVENTS = 200


def is_housekeeping(text: str) -> bool:
    """Whether the UI itself is asking, for a title, tags, follow-ups or a search query."""
    block = _task_block(text)
    return block is not None and block[1] != "context"


def is_about_a_chat(messages: list[Json], person: str, space: Space) -> bool:
    """Whether a lone message quotes the person's recent turn, as a call for a title does."""
    turns = [text_of(m) for m in messages if m["role"] not in ("system", "developer")]
    label = _QUOTED_TURN.search(turns[0][:4000]) if len(turns) == 1 else None
    if label is None or space.with_text_of(fingerprint(person, turns[0])):
        return False
    recent = islice(filter(None, map(space.at.get, range(space.position, 0, -1))), _RECENT_EVENTS)
    openings = (re.sub(r"^\W+", "", e.text[:_OPENING]) for e in recent if e.person == person)
    return any(opening and turns[0].startswith(opening, label.end()) for opening in openings)


def own_words(text: str) -> str:
    """Less the documents that the UI has pasted before them, and its directions on either side."""
    block = _task_block(text)
    if block is None or block[1] != "context" or "</context>" not in text:
        return _without_directions(text)
    after = text.rpartition("</context>")[2].strip()
    query = _QUERY.match(after)
    return (query[1].strip() or after[query.end() :].strip()) if query else after


def as_spoken(messages: list[Json], space: Space) -> list[Json]:
    """The turns of the talk, less the UI's directions that are sent as the user's messages."""
    turns = [message for message in messages if message["role"] not in ("system", "developer")]
    directions: set[int] = set()
    for first, second in pairwise(turns):
        if first["role"] == second["role"] == "user":
            bracketed = (m for m in (second, first) if _DIRECTION.fullmatch(text_of(m)))
            directions.update(map(id, islice(bracketed, 1)))
    turns = [turn for turn in turns if id(turn) not in directions]
    at = last_user_index(turns)
    return [*turns[:at], *turns[at + 1 :]] if at and _is_stock(turns[: at + 1], space) else turns


def _is_stock(turns: list[Json], space: Space) -> bool:
    """Whether the last is a direction that has followed other messages before."""
    text, before = text_of(turns[-1]), last_user_index(turns[:-1])
    trails = before == len(turns) - 2 and len(text) >= _SHORTEST_STOCK_PHRASE
    if before is None or turns[-1].get("name") or not (trails or _DIRECTION.fullmatch(text)):
        return False
    previous = space.with_text_of(fingerprint("", own_words(text_of(turns[before]))))
    followed = {space.events[key].follows for key in space.with_text_of(fingerprint("", text))}
    return bool(followed - {None}) and previous.isdisjoint(followed)


def _without_directions(text: str) -> str:
    """A UI that must keep to one user message a turn joins them to it as paragraphs."""
    if not (text.startswith("[") or text.endswith("]")):
        return text
    paragraphs = [*dropwhile(_DIRECTION.fullmatch, text.split("\n\n"))]
    return "\n\n".join([*dropwhile(_DIRECTION.fullmatch, reversed(paragraphs))][::-1]) or text


def _task_block(text: str) -> re.Match[str] | None:
    return _FIRST_BLOCK.search(text) if text.lstrip().startswith(_TASK) else None
