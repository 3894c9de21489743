"""An order to forget: which values it names, and which lines it means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

import numpy as np

from actio.memory.editing import repeats
from actio.memory.event import Event
from actio.memory.masking import holds, lines_with
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.withholding import Value, Withholding
from actio.memory.words import terms
from actio.sentences import sentences_of
from actio.supports.starling.reading.marks import Orders, Voices
from actio.supports.starling.reading.orders.order import Read, matter_of
from actio.supports.starling.reading.quick_reader import QuickReader

FORGET = 0.68

_HINTS_AT_IT = 0.03
_QUOTED_VOICE = 0.65
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:[-.,/@:+][^\W\u3400-\u9fff]+)*", re.I)
_IN_QUOTES = re.compile(r"""(?<!\w)['"“‘«„「]([^'"“”‘’«»「」]{3,80})['"”’»“」](?!\w)""")
# Years, times of day and ordinals are in any talk.
_EVERYDAY = re.compile(r"(?:19|20)\d\d|\d\d?(?:[:.]\d\d)?(?:[ap]m|h|st|nd|rd|th)?", re.IGNORECASE)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+){1,3}")
_FIRST_PERSON = re.compile(r"\b(?:i|my)\b|我", re.IGNORECASE)
_MOST_LINES = 200
_MOST_GUESSED = 8
_LEAST_MATCH = 0.24
_IF_PRIVATE = 0.2
_CARRIES_ON = 0.5
_FEW_WORDS = 3
_SHARE_OF_BEST = 0.72
_JUST_BEFORE = 8
_PHRASE_LINES = 6
_PHRASE_WORDS = 6
_NAME_LINES = 12


class Forgetting:
    """One order. A member's reaches their own lines, and a moderator's all that they can read."""

    def __init__(
        self, space: Space, reader: QuickReader, read: Read, least: float = FORGET
    ) -> None:
        """With `least` at 0 it is surely an order, and must name what it is about."""
        self._may_point = least > 0
        self._space = space
        self._reader = reader
        self._order = order = read.line
        self._by = order.person or ""
        asked = [each for each in read.sentences if each.marks.forget >= least]
        # Where a sentence holds the order, the rest of the message may say what to go on using.
        self._asked = [each for each in asked if each is not read.sentences[0]] or asked
        self._text = "\n".join(each.text for each in self._asked)
        is_own = _FIRST_PERSON.search(self._text) and not any(s.people for s in self._asked)
        self._moderated = space.directory.is_moderator(self._by)
        self._anyones = self._moderated and not is_own
        self._talk = Talk(space, reader.embedder, self._is_within_reach)

    async def withholding(self) -> Withholding | None:
        """None if the line gives no such order of its own."""
        if not self._asked or self._is_quoted():
            return None
        topic = [*dict.fromkeys(_topical(self._text))]
        codes = [*_codes(self._text)] or self._codes_that_follow()
        values = self._known([*codes, *_IN_QUOTES.findall(self._text)])
        lines: list[Event] = []
        if not values:
            lines = await self._meant(topic)
            phrases = [phrase for line in lines[:3] for phrase in self._phrases_from(line)]
            meant = {code for line in lines for code in _codes(line.text)}
            is_plain = len(meant) == 1 and not any(_codes(self._order.text))
            values = self._known([*phrases, *(meant if is_plain else ())])
        values = (*dict.fromkeys([*values, *self._known(self._names())]),)
        made = Withholding(
            "forget",
            self._order.position,
            self._by,
            lines=tuple(sorted(line.position for line in lines)),
            values=values,
            topic=tuple(topic if lines or not values else ()),
            moderated=self._moderated,
        )
        derived = {key for line in lines for key in self._space.descendants(line.key)}
        return with_replies(self._space, made, map(self._space.events.__getitem__, derived))

    def _codes_that_follow(self) -> list[str]:
        """As in "Delete my old PIN. It was 4417", unless the sentence reads as plain talk."""
        after = sentences_of(self._order.text.rpartition(self._asked[-1].text)[2])[:2]
        cued = (text for text in after if self._reader.cues([text])[0] >= _HINTS_AT_IT)
        return [code for text in cued for code in _codes(text)]

    def _names(self) -> Iterator[str]:
        """Of places and things. One that is in many lines is what the talk is about, and stays."""
        for name in _NAME.findall(self._text):
            is_a_person = self._space.directory.mentioned(name)
            if not is_a_person and len(lines_with(self._space, name)) <= _NAME_LINES:
                yield name

    def _is_quoted(self) -> bool:
        [voice] = self._reader.read(Voices, [self._order], self._talk)
        return voice.quoted > _QUOTED_VOICE

    def _is_within_reach(self, event: Event) -> bool:
        if event.order >= self._order.order:
            return False
        if event.reply:
            return event.reply.asked_by == self._by
        return event.person == self._by or (self._anyones and self._could_read(event))

    def _could_read(self, event: Event) -> bool:
        return self._space.could_read(self._by, event)

    def _known(self, texts: Iterable[str]) -> tuple[Value, ...]:
        """Those that were said before. One that is new here is a replacement, and stays."""
        values = []
        for text in dict.fromkeys(texts):
            said = [e for e in lines_with(self._space, text) if e.order < self._order.order]
            if any(map(self._is_within_reach, said)) or (said and self._moderated):
                first = next(filter(self._could_read, said), None)
                is_theirs = first is not None and self._is_within_reach(first)
                values.append(Value(text, first.position if first and is_theirs else None))
        return tuple(values)

    async def _meant(self, topic: Sequence[str]) -> list[Event]:
        """The lines that match its topic, best first, or else the one just before it."""
        talk, words = self._talk, _matter(" ".join(topic))
        before = [e for e in talk.before(self._order, _JUST_BEFORE) if e.reply is None]
        if not words:
            return self._likeliest_slip(before)
        by_words = talk.with_words(words)
        scores = by_words.clip(0, 1)
        if (vectors := await talk.embed([" ".join(topic), self._text])) is not None:
            by_topic, by_order = talk.along(vectors).clip(0)
            scores += np.maximum(by_topic, 0.8 * by_order)
        if any(_codes(self._text)):
            # The value that it names was never said, so a likeness of meaning is not enough.
            scores *= by_words > 0
        if not self._anyones:
            scores *= talk.said_by([self._by])
        found = [e for e in islice(talk.best(scores), _MOST_LINES) if self._is_telling(e)]
        for line, marks in zip(found, self._reader.read(Orders, found, talk), strict=True):
            scores[line.position] += _IF_PRIVATE * marks.private
        found.sort(key=lambda line: -scores[line.position])
        if not found or (best := float(scores[found[0].position])) < _LEAST_MATCH:
            return self._likeliest_slip(before) if len(words) <= _FEW_WORDS else []
        least = max(_SHARE_OF_BEST * best, _LEAST_MATCH)
        likeliest = [e for e in found[:_MOST_GUESSED] if scores[e.position] >= least]
        meant = [e for e in found if e in likeliest or {*words} <= {*terms(e.text)}]
        # People tell one thing in several lines, and name it only in the first.
        after = (e for e in talk.after(meant[0], 1) if e.person == meant[0].person)
        more = (e for e in after if scores[e.position] >= _CARRIES_ON * best and e not in meant)
        return [*meant, *more]

    def _is_telling(self, event: Event) -> bool:
        """An earlier order to forget is much like this one, and tells nothing."""
        orders = self._space.withholdings.on(event.position)
        is_order = any(w.kind == "forget" and w.order == event.position for w in orders)
        return event.reply is None and not is_order

    def _likeliest_slip(self, before: list[Event]) -> list[Event]:
        """What "forget that" points to. An order that names a value points nowhere."""
        points = self._may_point and not any(_codes(self._text))
        return [*islice(filter(lambda line: terms(line.text), before), points)]

    def _phrases_from(self, line: Event) -> Iterator[str]:
        """Runs of words that the order copies from a line, and that few other lines have."""
        tokens, theirs = [*_TOKEN.finditer(self._text)], {*_TOKEN.findall(line.text.casefold())}
        for is_shared, group in groupby(tokens, lambda token: token[0].casefold() in theirs):
            run = [token for token in group if _matter(token[0])]
            if is_shared and 1 < len(run) <= _PHRASE_WORDS:
                phrase = self._text[run[0].start() : run[-1].end()]
                if (
                    holds(line.text, phrase)
                    and len(lines_with(self._space, phrase)) <= _PHRASE_LINES
                ):
                    yield phrase


def with_replies(space: Space, forgetting: Withholding, events: Iterable[Event]) -> Withholding:
    """Also covers those of the events that answered a forgotten line, or repeat its words."""
    lines = [space.at[at] for at in forgetting.lines if space.at[at].reply is None]
    keys, words = {line.key for line in lines}, {t for line in lines for t in _matter(line.text)}
    order = space.at[forgetting.order].key
    replies = (
        event.position
        for event in events
        if event.reply and (event.heard_at < forgetting.order or event.follows == order)
        if event.follows in keys or repeats(words, event.text)
    )
    return replace(forgetting, lines=tuple(sorted({*forgetting.lines, *replies})))


def _matter(text: str) -> list[str]:
    return matter_of(text, forgetting=True)


def _codes(text: str) -> Iterator[str]:
    """Numbers, keys and addresses. Groups of digits with spaces between them count as one."""
    joined = re.sub(r"(?<=\d{2}) (?=\d{2})", "-", text)
    for token in _TOKEN.finditer(joined):
        is_code = re.search(r"\d", token[0]) and not _EVERYDAY.fullmatch(token[0])
        if "@" in token[0] or (is_code and len(token[0]) >= 3):
            yield text[token.start() : token.end()]


def _topical(text: str) -> Iterator[str]:
    for token in re.findall(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+", text):
        words = _matter(token)
        yield from [token] * bool(words) if token[0] < "\u3400" else words
