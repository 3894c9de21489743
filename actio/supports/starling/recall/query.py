"""What a request asks of memory: its topic, and the people, places and days that it names."""

import asyncio
import re
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from actio.memory.disclosure import Disclosure
from actio.memory.passages import MENTION
from actio.memory.talk import Talk
from actio.memory.words import terms
from actio.models.embedder import Vectors
from actio.sentences import sentences_of
from actio.supports.base import Scene
from actio.supports.starling.reading.marks import Asks
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.period import Period, period_in

_WHOLE = 500
_END = 250
_LONG = 140
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|mine)\b|我", re.IGNORECASE)
_PLACE = re.compile(r"(#?)([\w-]+)")
_SHORTEST_PLACE = 3
# These frame a request. They are rare in talk, so they would outweigh its topic.
_OF_ASKING = frozenset(
    terms(
        """say said tell told talk mention discuss discussion summarise summarize summary think
        know hear heard remember remind happen latest anything anyone whats whos"""
    )
)


@dataclass(frozen=True, slots=True)
class Query:
    words: list[list[str]]
    """The terms of each way to read it: a long message asks at its end, or at its start."""
    vectors: Vectors
    asks: Asks
    people: dict[str, str]
    """Those whom it names, each with the words that do."""
    names: list[str]
    """The terms by which a line would mention them."""
    of_oneself: bool
    places: list[str]
    period: Period | None
    now: datetime


async def query_of(scene: Scene, memory: Disclosure, talk: Talk, reader: QuickReader) -> Query:
    parts, now = _parts(scene.text), datetime.now(memory.timezone)
    asked = "\n".join(parts[::-1])
    people = memory.directory.mentioned(asked)
    nameless = [_without_names(part, people) for part in parts]
    topics = [part.replace("@", "") for part in nameless]
    # In a long text names weigh little, and it has been embedded already.
    meant = [
        part if len(part) > _LONG else topic for part, topic in zip(parts, topics, strict=True)
    ]
    before = next((line.text for line in reversed(scene.earlier) if line.role == "user"), "")
    if before and len(terms(topics[0])) < 2:
        # "And when is that?" takes its topic from the line before.
        topics.append(f"{_parts(before)[0]} {topics[0]}")
        meant.append(topics[-1])
    vectors, period = await asyncio.gather(
        talk.embed(meant), asyncio.to_thread(period_in, asked, now)
    )
    if vectors is None:
        vectors = np.zeros((len(topics), reader.width), np.float32)
    asks = min(reader.label(Asks, nameless, vectors[: len(parts)]), key=lambda asks: asks.general)
    kept = len(parts) if asks.general > 0.5 else len(topics)
    return Query(
        words=[_telling(topic) for topic in topics[:kept]],
        vectors=vectors[:kept],
        asks=asks,
        people=people,
        names=[term for person in people for term in terms_for(person, memory)],
        of_oneself=bool(_FIRST_PERSON.search(asked)),
        places=_places_in(asked, memory),
        period=period,
        now=now,
    )


def terms_for(person: str, memory: Disclosure) -> list[str]:
    """The terms of a person's names, and of their id if a mention would be one word."""
    names = memory.directory.names_of(person)
    return terms(" ".join([*names, person] if person.isalnum() else names))


def _telling(text: str) -> list[str]:
    words = terms(text)
    return [word for word in words if word not in _OF_ASKING] or words


def _parts(text: str) -> list[str]:
    if len(text) <= _WHOLE:
        return [text]
    last, first = sentences_of(text[-_END:]) or [""], sentences_of(text[:_END]) or [""]
    return list(dict.fromkeys([last[-1], first[0], text[-_WHOLE:]]))


def _without_names(text: str, people: dict[str, str]) -> str:
    text = MENTION.sub(lambda mention: mention["sign"], text)
    for words in people.values():
        name = rf"@?(?<![a-z]){re.escape(words)}(?:['’]s)?(?![a-z])"
        text = re.sub(name, "@", text, flags=re.IGNORECASE)
    return text


def _places_in(text: str, memory: Disclosure) -> list[str]:
    """The conversations named, with their threads. A `#` outranks a word that is also a name."""
    words = _PLACE.findall(text.casefold())
    marked = {word for sign, word in words if sign}
    wanted = marked or {word for _, word in words if len(word) >= _SHORTEST_PLACE}
    named = {
        key
        for key, record in memory.conversations.items()
        if key.casefold() in wanted
        or (record.name and {*record.name.casefold().lstrip("#").split()} <= wanted)
    }
    return [key for key, record in memory.conversations.items() if named & {key, record.parent}]
