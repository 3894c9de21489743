"""Who hears each line. Each silence of each person is judged as listening or as absence."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from actio.supports.starling.stories.transcript import cues
from actio.supports.starling.stories.transcript.cast import Cast
from actio.supports.starling.stories.transcript.script import Turn
from actio.supports.starling.stories.transcript.signal import Signal, signal_of

# Evidence of absence is added up: one sure sign is enough, or two hints.
_SURE, _HINT = 2, 1
_FAREWELLS_LAST = 4
_ME_TOO = re.compile(r"(?:me too|same here|我也是)\W*$")
_NEW_MATTER = re.compile(
    r"^(?:so|now|anyway|well,|speaking of|by the way|btw|back to|as i was)\b|^(?:对了|话说|那个)"
)


def hearers(turns: Sequence[Turn], cast: Cast) -> list[frozenset[str]]:
    """The people who heard each turn."""
    whole = [index for index, turn in enumerate(turns) if not turn.continues]
    parts = [turns[start:end] for start, end in pairwise([*whole, len(turns)])]
    signals = [signal_of(_as_one(part), cast) for part in parts]
    room = _Room(signals, cast)
    heard: list[set[str]] = [set() for _ in signals]
    for person in cast.people:
        for index in room.lines_heard_by(person):
            heard[index].add(person)
    return [
        frozenset(signal.only or people)
        for part, signal, people in zip(parts, signals, heard, strict=True)
        for _ in part
    ]


def _as_one(part: Sequence[Turn]) -> Turn:
    first = part[0]
    return Turn(first.text, " ".join(turn.words for turn in part), first.speakers, first.aside)


class _Room:
    def __init__(self, signals: list[Signal], cast: Cast) -> None:
        self._lines = signals
        self._cast = cast
        self._first_turn = {line.speakers: i for i, line in reversed(list(enumerate(signals)))}
        self._parting: list[bool] = []
        for index in range(len(signals)):
            self._parting.append(self._takes_leave(index))

    def lines_heard_by(self, person: str) -> Iterator[int]:
        """Between two sure sightings lies a silence, of which a middle stretch may be missed."""
        seen = [
            index
            for index, line in enumerate(self._lines)
            if person in line.speakers or person in line.comes or person in line.goes
        ]
        yield from seen
        for last, following in pairwise([-1, *seen, len(self._lines)]):
            silence = range(last + 1, following)
            missed = self._missed(person, silence) if silence else silence
            yield from (index for index in silence if index not in missed)

    def _takes_leave(self, index: int) -> bool:
        """Whether the speaker is going. A "bye" in answer to someone else's going is not that."""
        line = self._lines[index]
        if line.says_now(cues.LEAVING):
            return True
        recent = range(max(0, index - _FAREWELLS_LAST), index)
        going = {name for i in recent if self._parting[i] for name in self._lines[i].speakers}
        if going.intersection(line.speakers):
            return not self._is_back(index) and (
                line.says(cues.FAREWELL) or self._only_courtesy(line)
            )
        if going:
            return bool(_ME_TOO.match(line.words))
        errand = any(self._lines[i].says_now(cues.ERRAND) for i in recent[-2:])
        if len(line.addressed) == 1 or errand or any(self._lines[i].goes for i in recent[-1:]):
            return line.says(cues.FAREWELL) and line.says_now(cues.ERRAND)
        return line.says(cues.FAREWELL) and line.says_now(cues.FAREWELL)

    def _is_back(self, index: int) -> bool:
        return any(map(self._lines[index].says, (cues.ARRIVING, cues.GREETING, cues.RESUMING)))

    def _only_courtesy(self, line: Signal) -> bool:
        return line.says(cues.SEND_OFF) and len(line.words) < 120 and "?" not in line.words

    def _missed(self, person: str, silence: range) -> range:
        lines, nothing = self._lines, range(0)
        before = lines[silence.start - 1] if silence.start else None
        after = lines[silence.stop] if silence.stop < len(lines) else None
        if before and person in before.goes:
            return range(silence.start, self._return(person, silence))
        if after and person in after.goes and person not in after.speakers:
            return nothing
        if before is None:
            return (
                range(self._return(person, silence)) if self._is_late(person, silence) else nothing
            )
        start = self._departure(person, silence)
        stop = self._return(person, range(start, silence.stop))
        evidence = self._signs_of_going(person, silence) + self._signs_of_coming(person, silence)
        if evidence >= _SURE:
            return range(start, stop)
        # Nothing marks the going, until someone remarks on it.
        gone = next((i for i in silence if person in lines[i].said_gone), None)
        return nothing if gone is None else range(gone, stop)

    def _is_late(self, person: str, silence: range) -> bool:
        lines = self._lines
        if person in self._cast.listed or silence.stop == len(lines):
            return False
        if person in lines[silence.stop].comes or any(
            person in lines[i].said_gone for i in silence
        ):
            return True
        if any(person in lines[i].addressed for i in silence[:-1] or silence):
            greeted = next(i for i in silence if person in lines[i].addressed)
            return greeted > 0 and self._hails(person, greeted)
        if lines[silence.stop].says(cues.ARRIVING):
            return True
        turns = [lines[i].speakers for i in silence if lines[i].speakers]
        first_round = len(set(turns)) == len(turns)
        if first_round and all(lines[i].says(cues.GREETING) for i in silence[:1]):
            return self._is_welcomed(person, silence.stop)
        return self._signs_of_coming(person, silence) > 0

    def _signs_of_going(self, person: str, silence: range) -> int:
        lines, last = self._lines, silence.start - 1
        # "Until next time" often ends a topic, and the same people talk on.
        farewell = _SURE if silence.stop == len(lines) else _HINT
        if self._parting[last]:
            recent = [
                line
                for line in lines[max(0, last - _FAREWELLS_LAST) : last + 1]
                if person in line.speakers
            ]
            plain = any(line.says(cues.LEAVING) or line.says(cues.GOODBYE) for line in recent)
            if plain or any(lines[i].says(cues.GOODBYE) for i in silence[:2]):
                return _SURE
            return farewell
        signs = _HINT * lines[last].says_now(cues.ERRAND)
        for index in silence[:2]:
            line = lines[index]
            signs += _HINT * line.says(cues.LEFT_ALONE)
            if line.says(cues.FAREWELL) and not self._parting[index]:
                if person in line.addressed:
                    return _SURE if line.says(cues.GOODBYE) else signs + farewell
                signs += _HINT * (index == silence.start and not line.addressed)
            elif (
                signs
                and person in line.addressed
                and self._only_courtesy(line)
                and index == silence.start
            ):
                signs += _HINT
        return signs

    def _signs_of_coming(self, person: str, silence: range) -> int:
        if silence.stop == len(self._lines):
            return 0
        line = self._lines[silence.stop]
        if person in line.comes or line.says(cues.ARRIVING):
            return _SURE
        is_settling_in = len(silence) < 3 and silence.start and self._is_back(silence.start - 1)
        hailed = self._hails(person, silence.stop - 1) and not is_settling_in
        if hailed or self._is_welcomed(person, silence.stop):
            return _SURE
        greets_a_newcomer = any(self._is_back(i) for i in silence[-2:] if i > 0) and (
            line.addressed <= {name for i in silence[-2:] for name in self._lines[i].speakers}
        )
        if greets_a_newcomer and (silence.start or line.addressed):
            return 0
        return _HINT * (line.says(cues.GREETING) or line.says(cues.RESUMING))

    def _is_welcomed(self, person: str, index: int) -> bool:
        """Whether the next line takes this one as an arrival."""
        reply = self._lines[index + 1] if index + 1 < len(self._lines) else None
        if reply is None or not reply.says(cues.WELCOME) or self._lines[index].says(cues.WELCOME):
            return False
        if reply.addressed:
            return reply.addressed == {person}
        return not (index and self._is_back(index - 1) and not self._is_back(index))

    def _hails(self, person: str, index: int) -> bool:
        """Whether a line greets someone who has just come in and not yet spoken."""
        line = self._lines[index]
        if index and self._lines[index - 1].speakers == (person,):
            return False
        if f"here comes {person.lower()}" in line.words:
            return True
        if person not in line.addressed:
            return False
        if line.says(cues.WELCOME):
            return True
        spoke_before = self._first_turn[line.speakers] < index
        settled = spoke_before and not line.says(cues.ARRIVING) and line.says(cues.GREETING)
        return settled and line.addressed == {person} and "?" not in line.words

    def _departure(self, person: str, silence: range) -> int:
        """The first line after the farewells, which the leaver is still there to hear."""
        for index in silence[:_FAREWELLS_LAST]:
            if not self._sees_off(person, self._lines[index]):
                return index
        return min(silence.start + _FAREWELLS_LAST, silence.stop)

    def _sees_off(self, person: str, line: Signal) -> bool:
        """Whether a line is all for the leaver. One that goes on to other matters is not."""
        if person in line.said_gone or line.addressed - {person} or not line.speakers:
            return False
        if _ME_TOO.match(line.words):
            return True
        first, *rest = line.sentences() or [""]
        if any(_NEW_MATTER.match(sentence) or "?" in sentence for sentence in rest):
            return False
        if person in line.addressed:
            return True
        bare = len(cues.SEND_OFF.sub("", first)) < 12 and all(len(s) < 12 for s in rest)
        return line.says(cues.FAREWELL) or (line.says(cues.SEND_OFF) and bare)

    def _return(self, person: str, silence: range) -> int:
        """The first line heard again: the person's own, or one that greets them."""
        hailed = next((i for i in silence if self._hails(person, i)), silence.stop)
        called = silence.stop - 1
        answers = silence.stop < len(self._lines) and not self._is_back(silence.stop)
        if silence and answers and person in self._lines[called].addressed:
            return min(hailed, called)
        return hailed
