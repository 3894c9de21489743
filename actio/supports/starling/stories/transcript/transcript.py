"""A transcript as moments, and the beliefs that follow from them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from actio.sentences import sentences_of
from actio.supports.starling.moment import Belief, Claim, Moment
from actio.supports.starling.stories.prose.reading import stated_in
from actio.supports.starling.stories.transcript.cast import Cast
from actio.supports.starling.stories.transcript.finding import Finding, Line, find
from actio.supports.starling.stories.transcript.inquiry import Inquiry
from actio.supports.starling.stories.transcript.presence import hearers
from actio.supports.starling.stories.transcript.script import Script, Turn
from actio.supports.starling.stories.transcript.signal import is_understood
from actio.supports.starling.stories.transcript.words import terms

_ASKED_ATTRIBUTE = {
    "location": re.compile(r"\bwhere\b|\b(?:which|what) (?:room|place)\b|哪[里儿]|在哪", re.I),
    "time": re.compile(r"^when\b|\b(?:what|which) (?:time|day|date)\b|几[点号]|时候|哪天", re.I),
}
_ASKS_A_VALUE = re.compile(
    r"\b(?:what|which|where|when|how (?:much|many))\b|什么|多少|[哪几]", re.IGNORECASE
)
_ASKS_THE_FIRST = re.compile(r"\b(?:at first|originally|initially|beginning)\b|最初|一开始", re.I)
_LINK_WORDS = frozenset(
    terms(
        """value location time place room day date start held scheduled first originally initially
        beginning actually 最初 一开始"""
    )
)


class Transcript:
    def __init__(self, script: Script, turns: Sequence[Turn]) -> None:
        self.cast = Cast(script)
        self.is_understood = len(self.cast.people) > 1 and all(
            is_understood(turn, self.cast) for turn in script.turns
        )
        """False if a notice or a direction may have taken someone in or out unseen."""
        self.moments = tuple(map(_moment, turns, hearers(turns, self.cast)))
        """Without their claims, which cost more to read than all the rest."""
        self._is_timed = script.turns[0].is_timed
        self._lines = [
            Line(moment, turn.words.strip('"“” '), frozenset(terms(turn.words)))
            for moment, turn in zip(self.moments, turns, strict=True)
        ]

    def moments_with_claims(self) -> tuple[Moment, ...]:
        return tuple(replace(m, claims=self._claims(i)) for i, m in enumerate(self.moments))

    def _claims(self, index: int) -> tuple[Claim, ...]:
        """What each sentence states, unless the rest of the line may change it."""
        line, claims = self._lines[index], list[Claim]()
        for sentence in sentences_of(line.words) if line.moment.actor else ():
            stated = stated_in(line.moment.actor or "", sentence)
            rest = Line(line.moment, sentence, frozenset(terms(sentence)))
            claims = [
                c for c in claims if stated or not rest.may_change(frozenset(terms(c.subject)))
            ]
            claims += stated
        return tuple(claims)

    def finding(self, inquiry: Inquiry) -> Finding | None:
        return find(self._lines, inquiry)

    def missed_by(self, chain: Sequence[str]) -> list[Moment]:
        return [m for m in self.moments if m.spoken and not m.witnesses.issuperset(chain)]

    def belief(self, inquiry: Inquiry) -> Belief | None:
        """None if the question asks for no belief, or nothing that was said bears on it."""
        if inquiry.asks_who:
            return None
        if stated := self.stated_belief(inquiry):
            return stated
        if not inquiry.chain:
            return None
        if inquiry.asks_missed and not inquiry.terms:
            return Belief(inquiry.chain, None, (), missed=_texts(self.missed_by(inquiry.chain)))
        finding = self.finding(inquiry)
        if finding is None:
            return None
        return Belief(inquiry.chain, None, _texts(finding.heard), missed=_texts(finding.missed))

    def stated_belief(self, inquiry: Inquiry) -> Belief | None:
        """The last value that the chain heard, where claims answer the question in full."""
        said = self._claims_on(inquiry)
        if not said or inquiry.asks_whether or not _ASKS_A_VALUE.search(inquiry.text):
            return None
        heard = [(m, claim) for m, claim in said if m.witnesses.issuperset(inquiry.chain)]
        missed = _texts([m for m, _ in said if not m.witnesses.issuperset(inquiry.chain)])
        if not heard:
            return None
        asks_the_first = _ASKS_THE_FIRST.search(inquiry.text)
        moment, claim = heard[0 if asks_the_first else -1]
        rivals = dict.fromkeys(other.value for _, other in said if other.value != claim.value)
        matter = frozenset(terms(self.cast.without_names(" ".join([claim.subject, *rivals]))))
        if not asks_the_first and self._is_disputed(moment, matter, inquiry.chain):
            return None
        if not asks_the_first and self._may_have_read_back(said[-1][0], inquiry.chain):
            return None
        return Belief(inquiry.chain, claim.value, (moment.text,), tuple(rivals), missed)

    def _claims_on(self, inquiry: Inquiry) -> list[tuple[Moment, Claim]]:
        """The claims on the one topic that the question names, in order."""
        asked = {name for name, cue in _ASKED_ATTRIBUTE.items() if cue.search(inquiry.text)}
        wanted = inquiry.terms - _LINK_WORDS
        if not wanted and not inquiry.about:
            return []
        said = [
            (moment, claim)
            for index, moment in enumerate(self.moments)
            if wanted <= self._lines[index].stems
            for claim in self._claims(index)
            if (claim.attribute in asked if asked else claim.attribute not in _ASKED_ATTRIBUTE)
            and self._answers(claim, wanted, inquiry)
        ]
        return said if len({claim.topic for _, claim in said}) == 1 else []

    def _answers(self, claim: Claim, wanted: frozenset[str], inquiry: Inquiry) -> bool:
        owners = set(self.cast.named(claim.subject))
        named = set(terms(self.cast.without_names(f"{claim.subject} {claim.attribute}")))
        if owners and not owners <= inquiry.about | set(inquiry.chain):
            return False
        negated = "not" in claim.attribute.split()
        return (
            not negated
            and bool(wanted or owners)
            and wanted <= named
            and bool(wanted or named <= _LINK_WORDS)
        )

    def _is_disputed(self, moment: Moment, matter: frozenset[str], chain: Sequence[str]) -> bool:
        """Whether the chain heard a later line that may have changed the value."""
        return any(line.may_change(matter) for line in self._heard_after(moment, chain))

    def _may_have_read_back(self, moment: Moment, chain: Sequence[str]) -> bool:
        """A timed log is most often a written chat, where one who returns can scroll up."""
        missed = not moment.witnesses.issuperset(chain)
        return self._is_timed and missed and bool(self._heard_after(moment, chain))

    def _heard_after(self, moment: Moment, chain: Sequence[str]) -> list[Line]:
        start = next(i for i, candidate in enumerate(self.moments) if candidate is moment) + 1
        later = (line for line in self._lines[start:] if line.moment.spoken)
        return [line for line in later if line.moment.witnesses.issuperset(chain)]


def _moment(turn: Turn, witnesses: frozenset[str]) -> Moment:
    if not turn.speakers:
        return Moment(turn.text, witnesses)
    return Moment(turn.text, witnesses, turn.speakers[0], spoken=True)


def _texts(moments: Sequence[Moment]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(moment.text for moment in moments))
