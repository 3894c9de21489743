"""Shows the model the lines that a question is about, and who was there for them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from actio.sentences import sentences_of
from actio.supports.base import Expectation, Note
from actio.supports.starling.moment import Belief, Moment
from actio.supports.starling.stories.transcript.inquiry import Inquiry, parse_inquiry
from actio.supports.starling.stories.transcript.script import Script
from actio.supports.starling.stories.transcript.transcript import Transcript
from actio.supports.starling.stories.transcript.words import terms
from actio.text import defuse, quote, script_of

_ASKS = re.compile(r"[?？]|\b(?:list|name|say|tell me|explain)\b|问|列出", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[?？。])|(?<=[a-z]{3}\.)\s")
_LONGEST_QUOTE = 260
_MISSED_LINES = 6
_MOST_PEOPLE = 30

_ENGLISH = {
    "heard": "{who} heard this: {lines}",
    "missed": "{lines} was said while {who} was away.",
    "unless told": "Unless told since, {who} does not know it.",
    "missed nothing": "Present throughout, and missed nothing: {who}.",
    "audience": "{lines} was heard only by {who}.",
    "value": "The last that {all} heard of this: {lines}. So {thinking}{who} believes: {value}.",
    "thinks": "{who} thinks that ",
    "and": " and ",
}
_CHINESE = {
    "heard": "{who}听到了：{lines}",
    "missed": "{who}不在场，没有听到：{lines}",
    "unless told": "除非后来有人告知，否则{who}不知道。",
    "missed nothing": "{who}一直在场，没有错过什么。",
    "audience": "{lines}只有{who}听到了。",
    "value": "{all}最后听到的是：{lines}。所以{thinking}{who}认为是{value}。",
    "thinks": "{who}认为",
    "and": "和",
}


def note_on(script: Script) -> Note | None:
    """The note for the first question around the transcript that asks who knows what."""
    questions = list(_questions(script))
    if not questions:
        return None
    transcript = Transcript(script, script.turns)
    for question in questions if transcript.is_understood else ():
        inquiry = parse_inquiry(question, transcript.cast)
        if inquiry and (inquiry.chain or inquiry.asks_who):
            return _Writer(transcript, inquiry).note()
    return None


def _questions(script: Script) -> Iterator[str]:
    for turn in (*script.after[:40], *script.before[:40]):
        yield from (s.strip() for s in _SENTENCE_END.split(turn.words[:2000]) if _ASKS.search(s))


class _Writer:
    def __init__(self, transcript: Transcript, inquiry: Inquiry) -> None:
        self._transcript = transcript
        self._inquiry = inquiry
        self._wording = _CHINESE if script_of(inquiry.text) == "chinese" else _ENGLISH

    def note(self) -> Note | None:
        inquiry, transcript = self._inquiry, self._transcript
        if inquiry.asks_who:
            return self._audiences()
        if belief := transcript.stated_belief(inquiry):
            return self._value(belief)
        missed = transcript.missed_by(inquiry.chain)
        if not missed:
            return _note("heard", self._say("missed nothing", inquiry.chain))
        if inquiry.asks_missed and not inquiry.terms:
            return _note("missed", *map(self._missed, missed[-_MISSED_LINES:]))
        return self._evidence()

    def _evidence(self) -> Note | None:
        chain = self._inquiry.chain
        finding = self._transcript.finding(self._inquiry)
        if finding is None or finding.weight == "unclear":
            return None
        heard = [self._say("heard", chain, finding.heard)] if finding.heard else []
        if finding.weight == "heard":
            return _note("heard", *heard)
        missed = map(self._missed, finding.missed)
        if finding.weight == "leans missed":
            return _note("lines", *heard, *missed)
        absent = self._absent(finding.missed[-1])[:1]
        return _note("missed", *heard, *missed, self._say("unless told", absent))

    def _missed(self, line: Moment) -> str:
        return self._say("missed", self._absent(line)[:1], [line])

    def _absent(self, line: Moment) -> list[str]:
        return [person for person in self._inquiry.chain if person not in line.witnesses]

    def _audiences(self) -> Note | None:
        people = self._transcript.cast.people
        finding = self._transcript.finding(self._inquiry)
        if finding is None or finding.weight == "unclear" or len(people) > _MOST_PEOPLE:
            return None
        audiences = (
            self._say("audience", filter(line.witnesses.__contains__, people), [line])
            for line in finding.heard
        )
        return _note("who", *audiences)

    def _value(self, belief: Belief) -> Note:
        value = belief.value or ""
        thinking = "".join(self._say("thinks", [person]) for person in belief.chain[:-1])
        text = self._wording["value"].format(
            all=self._names(belief.chain),
            thinking=thinking,
            who=defuse(belief.chain[-1]),
            lines=self._quoted(belief.evidence[0]),
            value=quote(value),
        )
        expects = Expectation(value=value, rivals=belief.rivals)
        return Note(support="starling", text=text, source="transcript:value", expects=expects)

    def _say(self, wording: str, who: Iterable[str], lines: Sequence[Moment] = ()) -> str:
        quoted = " ".join(self._quoted(moment.text) for moment in lines)
        return self._wording[wording].format(who=self._names(who), lines=quoted)

    def _names(self, people: Iterable[str]) -> str:
        return defuse(self._wording["and"].join(dict.fromkeys(people)))

    def _quoted(self, line: str) -> str:
        """Of a long line, the sentence that holds most of the question's terms."""
        if len(line) > _LONGEST_QUOTE:
            label = re.split(r"[:：](?!\d\d)|(?<!-)>|\n", line, maxsplit=1)[0][:60]
            sentences = sentences_of(line[len(label) + 1 :]) or [line]
            sentence = max(sentences, key=lambda s: len(self._inquiry.terms.intersection(terms(s))))
            line = f"{label}: …{sentence[:_LONGEST_QUOTE]}…"
        return quote(line)


def _note(kind: str, *sentences: str) -> Note:
    return Note(support="starling", text="\n".join(sentences), source=f"transcript:{kind}")
