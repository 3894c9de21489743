"""Which lines bear on a question, and whether the people asked about heard them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from actio.supports.starling.reading import Moment
from actio.supports.starling.transcript import cues
from actio.supports.starling.transcript.inquiry import Inquiry

Weight = Literal["heard", "unclear", "missed", "away"]
"""Where the matter lies. `away`: it was missed, and nothing that was heard could bear on it."""

# What a term is worth from someone the question is not about, in a question, and in its answer.
_BYSTANDER = 0.4
_ASKING = 0.7
_ANSWERING = 0.5
# Shared words are weak evidence, so one side must outweigh the other by this much.
_CLEARLY = 2
_COVERAGE = 0.25
_LATER_LINES = 2


@dataclass(frozen=True, slots=True)
class Line:
    moment: Moment
    words: str
    stems: frozenset[str]

    @property
    def asks(self) -> bool:
        return self.words.endswith(("?", "？"))

    @property
    def revises(self) -> bool:
        """Whether it corrects something, or says more of an "it"."""
        return bool(cues.CHANGE.search(self.words.lower().replace("’", "'")))

    def may_change(self, matter: frozenset[str]) -> bool:
        return bool(matter & self.stems) or self.revises


@dataclass(frozen=True, slots=True)
class Finding:
    heard: tuple[Moment, ...]
    """The best line that the whole chain heard, then the last ones that may change it."""
    missed: tuple[Moment, ...]
    """The best line that one of them missed."""
    weight: Weight


def find(lines: Sequence[Line], inquiry: Inquiry) -> Finding | None:
    """None if too few of the question's words were said."""
    counts = Counter(term for line in lines for term in inquiry.terms & line.stems)
    scores = _scores(lines, inquiry, counts)
    if not any(scores) or len(counts) < _COVERAGE * len(inquiry.terms):
        return None
    within = [line.moment.witnesses.issuperset(inquiry.chain) for line in lines]
    ranked = sorted(range(len(lines)), key=lambda i: (scores[i], i), reverse=True)
    heard = next((i for i in ranked if scores[i] and within[i]), None)
    missed = next((i for i in ranked if scores[i] and not within[i]), None)

    start = heard if heard is not None else missed or 0
    later = [lines[i] for i in range(start + 1, len(lines)) if within[i] and lines[i].moment.spoken]
    # A retelling may have none of the question's words, but some of the missed line's.
    matter = inquiry.terms | (lines[missed].stems if missed is not None else frozenset())
    changes = [line.moment for line in later if line.may_change(matter)][-_LATER_LINES:]
    shown = (*([] if heard is None else [lines[heard].moment]), *changes)
    if missed is None:
        return Finding(shown, (), "heard")

    weight: Weight = "unclear"
    if heard is None:
        could_be_told = any(line.moment.actor in lines[missed].moment.witnesses for line in later)
        weight = "missed" if could_be_told or changes else "away"
    elif scores[missed] >= _CLEARLY * scores[heard] or (missed > heard and lines[missed].revises):
        weight = "missed"
    elif scores[heard] >= scores[missed]:
        weight = "heard"
    return Finding(shown, (lines[missed].moment,), weight)


def _scores(lines: Sequence[Line], inquiry: Inquiry, counts: Counter[str]) -> list[float]:
    """How much of the question each line holds. Rare words count for more."""
    rarity = {term: math.log(1 + len(lines) / count) for term, count in counts.items()}
    scores = []
    for index, line in enumerate(lines):
        score = sum(rarity[term] for term in rarity if term in line.stems)
        # An answer is about what its question asked, whatever words it uses.
        if index and lines[index - 1].asks:
            asked = lines[index - 1].stems - line.stems
            score += _ANSWERING * sum(rarity[term] for term in rarity if term in asked)
        if inquiry.about and line.moment.actor not in inquiry.about:
            score *= _BYSTANDER
        scores.append(score * line.moment.spoken * (_ASKING if line.asks else 1))
    return scores
