"""Tells the model, in a sentence or two, who heard what a question asks about."""

import re
from collections.abc import Iterator, Sequence

from actio.supports.base import Expectation, Note
from actio.supports.starling.reading import Belief, Moment
from actio.supports.starling.transcript.inquiry import Inquiry, parse_inquiry
from actio.supports.starling.transcript.script import Script, parse_script
from actio.supports.starling.transcript.transcript import Transcript
from actio.text import defuse, quote, script_of

_OPTION = re.compile(r"\W?(?:[A-Ha-h]|\d)[.):：、）]|(?:options?|choices?|选项)\b", re.IGNORECASE)
_INLINE_OPTIONS = re.compile(r"\s\(?[Aa][.)]\s")
_SENTENCE_END = re.compile(r"(?<=[?？。])|(?<=[a-z]{3}\.)\s")
_LONGEST_QUOTE = 260
_MISSED_LINES = 6

_ENGLISH = {
    "away": "{who} was not in the conversation when this was discussed, so {who} does not know it.",
    "seen away": "{first} knows that {who} was not in the conversation when this was discussed, "
    "so {first} believes that {who} is unaware of it.",
    "both away": "{first} was not in the conversation when this was discussed, so {first} is "
    "unaware of it and of what {who} thinks of it.",
    "heard": "{who} was present and knows this.",
    "both heard": "{first} and {who} were both present, so {first} believes that {who} knows this.",
    "words": " {who} heard: {lines}",
    "value": "The last that {who} heard of this: {lines}. So the answer for {first} is {value}.",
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
    "value": "{who}最后听到的是：{lines}。所以对{first}来说，答案是{value}。",
    "outdated": "{who}最后听到的是：{lines}。之后的变化{who}没有听到。",
    "knowers": "当时在场、知道这件事的人：{who}。",
    "others": "不在场、不知道的人：{who}。",
    "missed": "{who}不在场时错过了：{lines}",
    "missed nothing": "{who}一直在场，没有错过什么。",
}


def transcript_notes(text: str) -> list[Note] | None:
    """A note for a message that holds a transcript and a question about who knows what.

    None if there is no transcript, and empty if there is nothing sure to say. A note's source ends
    in its verdict: `heard`, `away`, `outdated`, `value`, `who` or `missed`. Options are never read.
    """
    script = parse_script(text)
    if script is None:
        return None
    sentences = list(_task(script))
    if not sentences:
        return []
    transcript = Transcript(script, script.turns)
    for sentence in sentences:
        context = " ".join(other for other in sentences if _GIVES_THE_MATTER.match(other))
        inquiry = parse_inquiry(sentence, transcript.cast, context)
        if (inquiry.chain or inquiry.asks_who) and (note := _Writer(transcript, inquiry).note()):
            return [note]
    return []


_GIVES_THE_MATTER = re.compile(r"(?:information|target|fact|statement|信息)\s?[:：]", re.IGNORECASE)
_ASKS = re.compile(r"[?？]|\b(?:list|name|say|tell me|explain|state|question)\b|问|列出", re.I)


def _task(script: Script) -> Iterator[str]:
    """The sentences around the transcript that may ask something, likeliest first."""
    for turns in (script.after, script.before):
        for turn in turns[:40]:
            if _GIVES_THE_MATTER.match(turn.words):
                yield turn.words
            elif not _OPTION.match(turn.text):
                line = _INLINE_OPTIONS.split(turn.words[:2000], maxsplit=1)[0]
                yield from (s.strip() for s in _SENTENCE_END.split(line) if _ASKS.search(s))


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
            return self._value(belief) if belief.value else self._away(inquiry.chain[-1:])
        bearing = transcript.bearing(inquiry)
        if not bearing.is_found:
            if transcript.missed_by(inquiry.chain):
                return None
            return _note("heard", self._say("missed nothing", who=inquiry.chain))
        finding = bearing.finding(inquiry.chain)
        if finding.is_outdated:
            return _note("outdated", self._say("outdated", finding.heard[:1], inquiry.chain))
        if not finding.knows:
            return self._away([p for p in inquiry.chain if not bearing.finding([p]).knows])
        verdict = self._say("both heard" if len(set(inquiry.chain)) > 1 else "heard")
        return _note("heard", verdict + self._say("words", finding.heard[:1]), short=verdict)

    def _away(self, absent: Sequence[str]) -> Note:
        chain = self._inquiry.chain
        if len(set(chain)) == 1:
            return _note("away", self._say("away"))
        if absent and chain[0] not in absent:
            return _note("away", self._say("seen away", who=absent[-1:]))
        return _note("away", self._say("both away"))

    def _value(self, belief: Belief) -> Note:
        value = belief.value or ""
        text = self._wording["value"].format(
            who=_names(belief.chain),
            first=defuse(belief.chain[0]),
            lines=_quoted(belief.evidence[0]),
            value=quote(value),
        )
        note = _note("value", text)
        return note.model_copy(update={"expects": Expectation(value=value, rivals=belief.rivals)})

    def _who_knows(self) -> Note | None:
        bearing = self._transcript.bearing(self._inquiry)
        if not bearing.is_found:
            return None
        people = self._transcript.cast.people
        knowers = [person for person in people if bearing.finding([person]).knows]
        others = [person for person in people if person not in knowers]
        text = self._say("knowers", who=knowers)
        return _note("who", text + self._say("others", who=others) if others else text)

    def _say(self, wording: str, lines: Sequence[Moment] = (), who: Sequence[str] = ()) -> str:
        chain = self._inquiry.chain
        return self._wording[wording].format(
            first=_names(chain[:1]),
            who=_names(who or chain[-1:]),
            lines=" ".join(_quoted(moment.text) for moment in lines),
        )


def _note(verdict: str, text: str, short: str | None = None) -> Note:
    return Note(support="starling", text=text, short=short, source=f"transcript:{verdict}")


def _names(people: Sequence[str]) -> str:
    return defuse(", ".join(dict.fromkeys(people)))


def _quoted(line: str) -> str:
    return quote(line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…")
