"""A secret: whom it is kept from, and which lines are about it."""

import math
from collections.abc import Mapping
from dataclasses import replace

from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.withholding import Audience, Withholding
from actio.supports.starling.reading.orders.order import Read, matter_of
from actio.supports.starling.reading.quick_reader import QuickReader

SECRET = 0.22

_ASKED = 0.4
_OUTSIDERS = 0.5
_SAME_MATTER = 0.7
_LONGEST_RUN = 12
_BARE_TERMS = 2
_JUST_BEFORE = 8
_SITTING_SECONDS = 3600
_LINES_COMPARED = 4
_RARE_AMONG = 25


def keep_order(read: Read, reader: QuickReader) -> Withholding | None:
    """What a line asks by itself. Where it is unclear who is meant, it is kept to its hearers."""
    is_secret = read.most("secret") >= SECRET
    if not is_secret and read.most("outsiders") < _OUTSIDERS:
        return None
    avoided = {
        person
        for each in read.sentences
        if each.marks.secret >= SECRET
        for at, people in zip(_names_in(each.nameless), each.people, strict=True)
        if reader.is_avoided(each.nameless, at)
        for person in people
    } - {read.line.person}
    # News that nobody asked to have kept is for all whom it was sent to.
    audience: Audience = "witnesses" if read.most("request") >= _ASKED else "addressees"
    if read.most("outsiders") > read.most("secret"):
        audience = "members"
    elif avoided and read.most("avoid") > read.most("secret") / 2:
        audience = "anyone"
    at, by = read.line.position, read.line.person or ""
    return Withholding(
        "keep", at, by, lines=(at,), audience=audience, kept_from=(*sorted(avoided),)
    )


class Keeping:
    def __init__(self, space: Space, reader: QuickReader, talk: Talk) -> None:
        self._space = space
        self._reader = reader
        self._talk = talk
        self._matters: dict[int, set[str]] = {}

    def with_earlier(self, kept: Withholding, order: Read) -> Withholding:
        """A request also covers what its speaker has said on the matter, or just before it."""
        if order.most("request") + order.most("outsiders") < SECRET:
            return kept
        line, is_moderator = order.line, self._space.directory.is_moderator(kept.by)
        before = [
            e
            for e in self._talk.before(line, 10 * _JUST_BEFORE)
            if e.is_speech and (is_moderator or e.person == kept.by)
        ]
        covered = [e for e in before if self._likeness(e, [line]) > _SAME_MATTER - 0.1]
        recent = {*map(id, self._talk.before(line, _JUST_BEFORE))}
        just_said = [e for e in before[:1] if id(e) in recent and _is_close(e, line)]
        if _is_bare(order) and order.most("ahead") < order.most("request") / 2:
            covered += just_said
        return _with(kept, covered)

    def with_later(self, kept: Withholding, reads: Mapping[int, Read]) -> Withholding:
        """Covers those of the lines that carry its matter on, whoever says them."""
        space, order = self._space, self._space.at[kept.order]
        if kept.audience == "members":
            return kept
        covered = [space.at[at] for at in kept.lines if space.at[at].is_talk]
        for read in reads.values():
            line, told = read.line, [e for e in covered if e.order < read.line.order]
            is_here = order.conversation in space.lineage(line.conversation)
            is_new = line.order > order.order and line.position not in kept.lines
            if is_here and is_new and told and self._carries_on(read, told, kept):
                covered.append(line)
        return _with(kept, covered)

    def _carries_on(self, read: Read, told: list[Event], kept: Withholding) -> bool:
        line, talk = read.line, self._talk
        positions = {event.position for event in told}
        if (answered := talk.answered(line)) and answered.position in positions:
            return True
        since = (
            n for n, e in enumerate(talk.before(line, _JUST_BEFORE)) if e.position in positions
        )
        between = next(since, None) if _is_close(told[-1], line) else None
        # Compared with the latest lines, the matter would drift until it covered all talk.
        likeness = self._likeness(line, told[:_LINES_COMPARED])
        if between is None or len(told) >= _LONGEST_RUN:
            return likeness > _SAME_MATTER
        is_untold = all(len(self._matter(event)) <= _BARE_TERMS for event in told)
        if is_untold and line.person == kept.by and between <= 2:
            return True
        hint = math.log(read.most("secret") + read.most("follows") + 0.003)
        # A line that is wrongly kept from one person costs less than one kept from all.
        least = -1.6 if kept.audience == "anyone" else -0.4
        return 4 * likeness + 0.6 * hint - 0.15 * between > least

    def _likeness(self, line: Event, others: list[Event]) -> float:
        """In meaning, and more for words that they share and that few other lines have."""
        own, *theirs = self._reader.openings([line, *others], self._talk)
        shared = self._matter(line) & set().union(*map(self._matter, others))
        rare = sum(self._space.index.is_rare(word, _RARE_AMONG) for word in shared)
        return max(float(own @ vector) for vector in theirs) + 0.12 * min(rare, 2)

    def _matter(self, line: Event) -> set[str]:
        if line.position not in self._matters:
            self._matters[line.position] = {*matter_of(line.text[:1000])}
        return self._matters[line.position]


def _is_bare(order: Read) -> bool:
    """Whether it says little but the request."""
    return len(matter_of(order.sentences[0].nameless)) <= _BARE_TERMS


def _is_close(earlier: Event, later: Event) -> bool:
    return later.seconds - earlier.seconds < _SITTING_SECONDS


def _names_in(nameless: str) -> list[int]:
    return [at for at, letter in enumerate(nameless) if letter == "@"]


def _with(kept: Withholding, lines: list[Event]) -> Withholding:
    return replace(kept, lines=(*sorted({*kept.lines, *(line.position for line in lines)}),))
