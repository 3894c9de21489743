"""Which lines bear on a question, and whether the people asked about heard them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from actio.supports.starling.moment import Moment
from actio.supports.starling.stories.transcript import cues
from actio.supports.starling.stories.transcript.inquiry import Inquiry

Weight = Literal["heard", "unclear", "leans missed", "missed"]
"""Where the matter lies. `leans missed`: the missed line holds only a part of the question."""

# What a term is worth from someone the question is not about, in a question, and in its answer.
_BYSTANDER = 0.4
_ASKING = 0.7
_ANSWERING = 0.5
# Shared words are weak evidence: a missed line must outweigh the best heard one by this much.
_CLEARLY = 6
# The share of the question's terms that the best line must hold.
_COVERAGE = 0.5
_LATER_LINES = 2
_POINTS_BACK = re.compile(r"\b(?:it|them|that)\b|[它那]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    moment: Moment
    words: str
    stems: frozenset[str]

    @property
    def asks(self) -> bool:
        return self.words.endswith(("?", "？"))

    def is_on(self, matter: frozenset[str]) -> bool:
        return bool(matter & self.stems or _POINTS_BACK.search(self.words))

    def may_change(self, matter: frozenset[str]) -> bool:
        """Whether it names the matter, corrects something, or says more of an "it"."""
        return bool(matter & self.stems or cues.CHANGE.search(self.words.lower().replace("’", "'")))


@dataclass(frozen=True, slots=True)
class Finding:
    heard: tuple[Moment, ...]
    """The best line that the whole chain heard, then the last ones that may change it."""
    missed: tuple[Moment, ...]
    """The best line that one of them missed, or the last ones that may change what was heard."""
    weight: Weight


def find(lines: Sequence[Line], inquiry: Inquiry) -> Finding | None:
    """None if none of the question's words were said."""
    spoken = [line for line in lines if line.moment.spoken]
    scores = _scores(spoken, inquiry)
    ranked = sorted((i for i, s in enumerate(scores) if s), key=lambda i: (-scores[i], -i))
    if not ranked:
        return None
    within = [line.moment.witnesses.issuperset(inquiry.chain) for line in spoken]
    heard = next((i for i in ranked if within[i]), None)
    missed = next((i for i in ranked if not within[i]), None)

    def after(start: int, *, was_heard: bool) -> list[Line]:
        return [spoken[i] for i in range(start + 1, len(spoken)) if within[i] == was_heard]

    if heard is None:
        finding = _unheard(spoken[ranked[0]], after(ranked[0], was_heard=True))
        return _tempered(finding, _coverage(spoken, ranked[0], inquiry))
    shown, unheard = [spoken[heard]], [] if missed is None else [spoken[missed]]
    best = heard
    weight: Weight = "heard"
    if missed is not None and scores[missed] > scores[heard]:
        best = missed
        weight = "missed" if scores[missed] >= _CLEARLY * scores[heard] else "unclear"
    if inquiry.terms <= spoken[heard].stems:
        # This line is the very matter, so what came of it counts, in whatever words.
        shown += [line for line in after(heard, was_heard=True) if line.may_change(inquiry.terms)]
        if sequels := [line for line in after(heard, was_heard=False) if line.is_on(inquiry.terms)]:
            best, unheard, weight = heard, sequels[-_LATER_LINES:], "missed"
        del shown[1:-_LATER_LINES]
    finding = Finding(_moments(shown), _moments(unheard), weight)
    return _tempered(finding, _coverage(spoken, best, inquiry))


def _tempered(finding: Finding, coverage: float) -> Finding:
    """The less of the question its best line holds, the less follows from who heard that line."""
    if coverage < _COVERAGE:
        return replace(finding, weight="unclear")
    if coverage < 1 and finding.weight == "missed":
        return replace(finding, weight="leans missed")
    return finding


def _unheard(missed: Line, later: Sequence[Line]) -> Finding:
    """For a matter that no heard line names. It may still have been passed on in other words."""
    retellings = [line for line in later if line.stems & missed.stems]
    nearest = sorted(retellings, key=lambda line: len(line.stems & missed.stems))[-1:]
    return Finding(_moments(nearest), (missed.moment,), "missed")


def _moments(lines: Sequence[Line]) -> tuple[Moment, ...]:
    return tuple(line.moment for line in lines)


def _scores(lines: Sequence[Line], inquiry: Inquiry) -> list[float]:
    """How much of the question each line holds. Rare words count for more."""
    counts = Counter(term for line in lines for term in inquiry.terms & line.stems)
    rarity = {term: math.log(1 + len(lines) / count) for term, count in sorted(counts.items())}
    scores = []
    for index, line in enumerate(lines):
        asked = _answered(lines, index) - line.stems
        score = sum(rarity[term] for term in rarity if term in line.stems)
        score += _ANSWERING * sum(rarity[term] for term in rarity if term in asked)
        if inquiry.about and line.moment.actor not in inquiry.about:
            score *= _BYSTANDER
        scores.append(score * (_ASKING if line.asks else 1))
    return scores


def _coverage(lines: Sequence[Line], index: int, inquiry: Inquiry) -> float:
    return len(inquiry.terms & (lines[index].stems | _answered(lines, index))) / len(inquiry.terms)


def _answered(lines: Sequence[Line], index: int) -> frozenset[str]:
    """An answer is about what its question asked, whatever words it uses."""
    return lines[index - 1].stems if index and lines[index - 1].asks else frozenset()
