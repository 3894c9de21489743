"""Which lines bear on a question, and whether the people asked about heard them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from actio.supports.starling.reading import Moment
from actio.supports.starling.sentences import sentences_of
from actio.supports.starling.transcript import cues
from actio.supports.starling.transcript.inquiry import Inquiry
from actio.supports.starling.utterance.words import terms

Verdict = Literal["heard", "away", "outdated", "partly"]
"""`outdated`: a line that was missed changes one that was heard. `partly`: its start was heard."""

_LINES = 3
# What a term is worth in a recap, from someone the question is not about, in a question, in the
# answer to a question that held it, and in any line but the best.
_RECAP = 0.3
_BYSTANDER = 0.4
_ASKING = 0.7
_NEXT = 0.5
_FURTHER = 0.3
# The ratios of heard to missed between which order decides, not weight.
_TIE = (0.9, 1.2)
_RETOLD = 0.6
_COVERAGE = 0.25


@dataclass(frozen=True, slots=True)
class Finding:
    heard: tuple[Moment, ...]
    """The lines on the matter that the whole chain heard, best first."""
    missed: tuple[Moment, ...]
    verdict: Verdict


class Bearing:
    """How much each line says of each of a question's terms."""

    def __init__(
        self,
        moments: Sequence[Moment],
        words: Sequence[str],
        stems: Sequence[frozenset[str]],
        inquiry: Inquiry,
    ) -> None:
        self._moments = moments
        self._words = words
        self._stems = stems
        self._inquiry = inquiry
        found = [inquiry.terms & line for line in stems]
        counts = Counter(term for line in found for term in line)
        rarity = {term: math.log(1 + len(words) / count) for term, count in counts.items()}
        self._weights: list[dict[str, float]] = []
        for index, (moment, line) in enumerate(zip(moments, words, strict=True)):
            weight = float(moment.spoken)
            if cues.RECAP.search(line.lower().replace("’", "'")):
                weight *= _RECAP
            if inquiry.about and moment.actor not in inquiry.about:
                weight *= _BYSTANDER
            if line.endswith(("?", "？")):
                weight *= _ASKING
            weights = {term: rarity[term] * weight for term in found[index]}
            # An answer is about what its question asked, whatever words it uses.
            if index and words[index - 1].endswith(("?", "？")):
                asked = {term: rarity[term] * weight * _NEXT for term in found[index - 1]}
                weights = asked | weights
            self._weights.append({term: w for term, w in weights.items() if w})
        self.is_found = bool(counts) and len(counts) >= _COVERAGE * len(inquiry.terms)

    def finding(self, chain: Iterable[str]) -> Finding:
        people = set(chain)
        within = [people <= moment.witnesses for moment in self._moments]
        heard, heard_score = self._best([i for i, inside in enumerate(within) if inside])
        missed, missed_score = self._best([i for i, inside in enumerate(within) if not inside])
        verdict: Verdict
        if not heard:
            verdict = "away"
        elif not missed or self._is_retold(missed[0], heard[0]):
            verdict = "heard"
        elif 0.5 <= heard_score / missed_score <= 2 and self._changes(missed[0], max(heard)):
            verdict = "outdated"
        elif heard_score < _TIE[0] * missed_score:
            verdict = "away"
        elif heard_score > _TIE[1] * missed_score:
            verdict = "heard"
        else:
            # Later talk that is no retelling echoes a topic's words without its substance.
            verdict = "away" if heard[0] > missed[0] else "partly"
        lines = self._moments
        return Finding(tuple(lines[i] for i in heard), tuple(lines[i] for i in missed), verdict)

    def _changes(self, later: int, earlier: int) -> bool:
        return later > earlier and bool(cues.CHANGE.search(self._words[later].lower()))

    def _is_retold(self, missed: int, heard: int) -> bool:
        """Whether a later line repeats the substance that the question does not itself give."""
        asked = self._inquiry.terms
        substance = set(terms(key_sentence(self._words[missed], asked))) - asked
        repeated = substance & self._stems[heard]
        return heard > missed and bool(substance) and len(repeated) >= _RETOLD * len(substance)

    def _best(self, indexes: list[int]) -> tuple[list[int], float]:
        """The few lines that cover the question best, and how well. The later line wins a tie."""
        covered: dict[str, float] = {}
        chosen: list[int] = []
        score = 0.0

        def gain(index: int) -> float:
            weights = self._weights[index].items()
            return sum(max(0.0, weight - covered.get(term, 0.0)) for term, weight in weights)

        while len(chosen) < _LINES and indexes:
            best = max(reversed(indexes), key=gain)
            if not gain(best):
                break
            score += gain(best) * (_FURTHER if chosen else 1)
            chosen.append(best)
            for term, weight in self._weights[best].items():
                covered[term] = max(weight, covered.get(term, 0.0))
        return chosen, score


def key_sentence(line: str, asked: frozenset[str]) -> str:
    """The sentence of a line that holds most of a question's terms."""
    return max(sentences_of(line), key=lambda s: len(asked.intersection(terms(s))), default=line)
