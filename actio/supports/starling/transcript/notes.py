"""Tells the model, in a sentence or two, who heard what a question asks about."""

import re
from collections.abc import Iterator, Sequence

from actio.supports.base import Expectation, Note
from actio.supports.starling.reading import Belief, Moment
from actio.supports.starling.transcript.finding import Verdict, key_sentence
from actio.supports.starling.transcript.inquiry import Inquiry, parse_inquiry
from actio.supports.starling.transcript.script import Script, parse_script
from actio.supports.starling.transcript.transcript import Transcript
from actio.text import defuse, quote, script_of

_ASKS = re.compile(r"[?？]|\b(?:list|name|say|tell me|explain)\b|问|列出", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[?？。])|(?<=[a-z]{3}\.)\s")
_LONGEST_QUOTE = 260
_MISSED_LINES = 6
_MOST_PEOPLE = 30

_ENGLISH = {
    "away": "{who} was not in the conversation when this was discussed, so {who} does not know it.",
    "seen away": "{first} knows that {who} was not in the conversation when this was discussed, "
    "so {first} believes that {who} is unaware of it.",
    "both away": "{first} was not in the conversation when this was discussed, so {first} is "
    "unaware of it and of what {who} thinks of it.",
    "heard": "{who} was present and knows this.",
    "both heard": "{first} and {who} were both present, so {first} believes that {who} knows this.",
    "words": " {who} heard: {lines}",
    "value": "The last that {all} heard of this: {lines}. So {thinking}{who} believes: {value}.",
    "thinks": "{who} thinks that ",
    "and": " and ",
    "partly": "Part of this was discussed while {who} was away. {who} heard only: {lines}",
    "outdated": "The last that {who} heard of this: {lines}. What was said about it later did "
    "not reach {who}.",
    "knowers": "Present when this was said, and so knowing it: {who}.",
    "others": " Away, and so not knowing it: {who}.",
    "missed": "{who} was away for these lines: {lines}",
    "missed nothing": "Present throughout, and missed nothing: {who}.",
}
_CHINESE = {
    "away": "谈到这件事时{who}不在场，所以{who}不知道。",
    "seen away": "{first}知道谈到这件事时{who}不在场，所以{first}认为{who}不知道。",
    "both away": "谈到这件事时{first}不在场，所以{first}不知道这件事，也不知道{who}怎么想。",
    "heard": "{who}当时在场，知道这件事。",
    "both heard": "{first}和{who}当时都在场，所以{first}认为{who}知道这件事。",
    "words": "{who}听到了：{lines}",
    "value": "{all}最后听到的是：{lines}。所以{thinking}{who}认为是{value}。",
    "thinks": "{who}认为",
    "and": "和",
    "partly": "这件事{who}只听到了一部分：{lines}",
    "outdated": "{who}最后听到的是：{lines}。之后的变化{who}没有听到。",
    "knowers": "当时在场、知道这件事的人：{who}。",
    "others": "不在场、不知道的人：{who}。",
    "missed": "{who}不在场时错过了：{lines}",
    "missed nothing": "{who}一直在场，没有错过什么。",
}


def transcript_notes(text: str) -> list[Note] | None:
    """A note for a message that holds a transcript and a question about who knows what.

    None if there is no transcript, and empty if there is nothing sure to say. A note's source ends
    in its verdict: `heard`, `away`, `outdated`, `partly`, `value`, `who` or `missed`.
    """
    script = parse_script(text)
    if script is None:
        return None
    note = _note_for(script)
    return [note] if note else [] if script.is_mostly_talk else None


def _note_for(script: Script) -> Note | None:
    sentences = list(_task(script))
    if not sentences:
        return None
    transcript = Transcript(script, script.turns)
    for sentence in sentences:
        inquiry = parse_inquiry(sentence, transcript.cast)
        if inquiry and (inquiry.chain or inquiry.asks_who):
            return _Writer(transcript, inquiry).note()
    return None


def _task(script: Script) -> Iterator[str]:
    """The sentences around the transcript that may ask something, likeliest first."""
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
            return self._who_knows()
        if inquiry.asks_missed and not inquiry.terms:
            missed = transcript.missed_by(inquiry.chain)[-_MISSED_LINES:]
            return _note("missed", self._say("missed" if missed else "missed nothing", missed))
        if belief := transcript.stated_belief(inquiry):
            return self._value(belief)
        finding = transcript.finding(inquiry, inquiry.chain)
        if finding is None:
            if transcript.missed_by(inquiry.chain):
                return None
            return _note("heard", self._say("missed nothing", who=inquiry.chain))
        if finding.verdict == "away":
            return self._away([p for p in inquiry.chain if self._verdict_for(p) == "away"])
        if finding.verdict != "heard":
            absent = [p for p in inquiry.chain if self._verdict_for(p) != "heard"]
            return _note(
                finding.verdict, self._say(finding.verdict, finding.heard[:1], absent[-1:])
            )
        verdict = self._say("both heard" if len(set(inquiry.chain)) > 1 else "heard")
        return _note("heard", verdict + self._say("words", finding.heard[:1]), short=verdict)

    def _verdict_for(self, person: str) -> Verdict | None:
        finding = self._transcript.finding(self._inquiry, [person])
        return finding.verdict if finding else None

    def _away(self, absent: Sequence[str]) -> Note:
        chain = self._inquiry.chain
        if len(set(chain)) == 1:
            return _note("away", self._say("away"))
        if absent and chain[0] not in absent:
            return _note("away", self._say("seen away", who=absent[-1:]))
        others = [person for person in chain if person != chain[0]]
        return _note("away", self._say("both away", who=others[-1:]))

    def _value(self, belief: Belief) -> Note:
        value = belief.value or ""
        thinking = "".join(self._wording["thinks"].format(who=defuse(p)) for p in belief.chain[:-1])
        text = self._wording["value"].format(
            all=self._names(belief.chain),
            thinking=thinking,
            who=defuse(belief.chain[-1]),
            lines=self._quoted(belief.evidence[0]),
            value=quote(value),
        )
        expects = Expectation(value=value, rivals=belief.rivals)
        return Note(support="starling", text=text, source="transcript:value", expects=expects)

    def _who_knows(self) -> Note | None:
        people = self._transcript.cast.people
        if len(people) > _MOST_PEOPLE:
            return None
        verdicts = {person: self._verdict_for(person) for person in people}
        knowers = [person for person in people if verdicts[person] == "heard"]
        others = [person for person in people if verdicts[person] in ("away", "outdated")]
        if not knowers:
            return None
        text = self._say("knowers", who=knowers)
        return _note("who", text + self._say("others", who=others) if others else text)

    def _say(self, wording: str, lines: Sequence[Moment] = (), who: Sequence[str] = ()) -> str:
        chain = self._inquiry.chain
        return self._wording[wording].format(
            first=self._names(chain[:1]),
            who=self._names(who or chain[-1:]),
            lines=" ".join(self._quoted(moment.text) for moment in lines),
        )

    def _names(self, people: Sequence[str]) -> str:
        return defuse(self._wording["and"].join(dict.fromkeys(people)))

    def _quoted(self, line: str) -> str:
        if len(line) > _LONGEST_QUOTE:
            label = re.split(r"[:：](?!\d\d)", line, maxsplit=1)[0][:60]
            sentence = key_sentence(line[len(label) + 1 :], self._inquiry.terms)
            line = f"{label}: …{sentence[:_LONGEST_QUOTE]}…"
        return quote(line)


def _note(verdict: str, text: str, short: str | None = None) -> Note:
    return Note(support="starling", text=text, short=short, source=f"transcript:{verdict}")
