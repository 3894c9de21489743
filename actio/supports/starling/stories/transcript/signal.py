"""What each line shows about who is coming, going or there."""

import re
from dataclasses import dataclass, field

from actio.supports.starling.stories.transcript import cues
from actio.supports.starling.stories.transcript.cast import Cast
from actio.supports.starling.stories.transcript.script import Turn

_SENTENCE = re.compile(r"[^.!?。！？]+[.!?。！？]*")
_CLAUSE = re.compile(r"[,;，；]| but ")
_ACTION = re.compile(r"[(（\[*]([^()（）\[\]*]{2,60})[)）\]*]")
_BARE_DIRECTION = re.compile(r"\W{0,3}(enter|exit|exeunt)\b")
_EDGE = 200


@dataclass(slots=True)
class Signal:
    speakers: tuple[str, ...]
    words: str = ""
    """Lower case, and only the two ends of a long line."""
    addressed: set[str] = field(default_factory=set)
    goes: set[str] = field(default_factory=set)
    """Those whom a direction takes out."""
    comes: set[str] = field(default_factory=set)
    said_gone: set[str] = field(default_factory=set)
    only: set[str] | None = None
    """The hearers of a whisper."""
    _said: dict[int, bool] = field(default_factory=dict)

    def says(self, cue: re.Pattern[str]) -> bool:
        if id(cue) not in self._said:
            self._said[id(cue)] = bool(self.speakers and cue.search(self.words))
        return self._said[id(cue)]

    def says_now(self, cue: re.Pattern[str]) -> bool:
        """Whether the cue is said of the present moment."""
        return self.says(cue) and any(
            cue.search(clause.strip()) and not cues.NOT_NOW.search(clause)
            for sentence in _SENTENCE.findall(self.words)
            for clause in _CLAUSE.split(sentence)
        )

    def sentences(self) -> list[str]:
        return [sentence.strip() for sentence in _SENTENCE.findall(self.words)]


def signal_of(turn: Turn, cast: Cast) -> Signal:
    text = turn.words.replace("’", "'").strip('"“” ')
    if len(text) > 2 * _EDGE:
        text = f"{text[:_EDGE]} … {text[-_EDGE:]}"
    signal = Signal(turn.speakers, text.lower())
    if not turn.speakers:
        _direct(signal, text, cast)
        return signal
    signal.addressed = cast.addressed(text) - set(turn.speakers)
    signal.said_gone = {
        person for person, _, end in cast.mentions(text) if cues.SAID_GONE.match(text[end:].lower())
    }
    for action in filter(None, [turn.aside, *_ACTION.findall(text)]):
        named, lowered = cast.named(action), action.lower()
        if cues.PRIVATELY.search(lowered) and (named or signal.addressed):
            signal.only = {*turn.speakers, *(named or signal.addressed)}
        elif action == turn.aside and cues.TO_ONESELF.search(lowered):
            signal.only = set(turn.speakers)
        elif named:
            _direct(signal, action, cast)
        elif action == turn.aside or len(action.split()) <= 4:
            _move(signal, turn.speakers[0], f" {lowered}")
    return signal


def is_understood(turn: Turn, cast: Cast) -> bool:
    """Whether a line is speech, a coming or going, or a mere gesture."""
    if turn.speakers:
        return True
    signal = signal_of(turn, cast)
    gesture = cues.GESTURE.fullmatch(cast.without_names(signal.words))
    return bool(signal.comes or signal.goes or gesture)


def _direct(signal: Signal, text: str, cast: Cast) -> None:
    bare = _BARE_DIRECTION.match(text.lower())
    for person, start, end in cast.mentions(text):
        rest = text[end:].lower()
        if bare:
            (signal.comes if bare[1] == "enter" else signal.goes).add(person)
        elif text[:start].endswith(("added ", "removed ")):
            (signal.comes if text[:start].endswith("added ") else signal.goes).add(person)
        else:
            _move(signal, person, rest)


def _move(signal: Signal, person: str, rest: str) -> None:
    """Takes the nearer verb, so that in "Ann leaves and Bo enters" each has their own."""
    goes, comes = cues.GOES.match(rest), cues.COMES.match(rest)
    move = min(filter(None, (comes, goes)), key=lambda match: match.end(), default=None)
    if move and not re.search(r"\b(?:not|never|almost|nearly)\b|n't|没", move[0]):
        (signal.comes if move is comes else signal.goes).add(person)
