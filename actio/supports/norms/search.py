"""Which norms bear on a request: the uploaded rules that it asks about, or else starter norms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from actio.models.embedder import Vectors
from actio.supports.norms.culture import culture_applies
from actio.supports.norms.norm import Match, Norm
from actio.supports.norms.notes import language_of
from actio.supports.norms.scoring import scored
from actio.supports.norms.shelf import Shelf
from actio.supports.norms.starter import Starter, starter_norms

ABOUT_AS_GOOD = 0.18
_CANDIDATES = 32
_LEAST_COSINE = 0.16
_ASKING_WEIGHT = 0.8
# A rule that is very near is found however the request is worded.
_LEAST_LIFT = -0.25
_NEAREST_RULE_MARGIN = 0.05
_STARTER_MARGIN = 0.08
_OVER_ERRANDS = 0.15


@dataclass(frozen=True, slots=True)
class Search:
    query: str
    vector: Vectors
    context: Mapping[str, str]
    background: str
    """Where else a culture may have been stated."""
    threshold: float
    starter: Starter
    k: int = 0

    def uploaded(self, shelves: Sequence[Shelf]) -> list[Match]:
        """A question in other words is seldom near its rule, so its wording counts too."""
        near = [
            pair
            for shelf in shelves
            for pair in self._admitted(
                (shelf.norm(id), cosine) for id, cosine in shelf.nearest(self.vector, _LEAST_COSINE)
            )
        ]
        if not near:
            return []
        asks = self.starter.asks_for_a_rule(self.query, self.vector)
        lift = max(_ASKING_WEIGHT * asks, _LEAST_LIFT)
        # Shared words only rank: among hundreds of rules, any request shares one with some.
        if max(cosine for _, cosine in near) + lift < self.threshold + _NEAREST_RULE_MARGIN:
            return []
        # Two handbooks may hold one rule.
        once = {(norm.identity, norm.exceptions): (norm, cosine) for norm, cosine in near}
        matches = scored(self.query, self.context, [*once.values()], lift)
        least = min(self.threshold, max(match.score for match in matches) - ABOUT_AS_GOOD)
        return [match for match in matches if match.score >= least]

    def starters(self) -> list[Match]:
        """Those that are clearly nearer than any errand, such as code or a sum."""
        pack = starter_norms(language_of(self.query))
        errand = self.starter.errand_cosine(self.vector)
        least = max(self.threshold + _STARTER_MARGIN, errand + _OVER_ERRANDS)
        found = self.starter.nearest(self.vector, _LEAST_COSINE)
        near = self._admitted((pack[id], cosine) for id, cosine in found)
        return [match for match in scored(self.query, self.context, near) if match.score >= least]

    def _admitted(self, near: Iterable[tuple[Norm, float]]) -> list[tuple[Norm, float]]:
        declared, text = self.context.get("culture", ""), f"{self.query}\n{self.background}"
        applies = cache(lambda culture: not culture or culture_applies(culture, declared, text))
        return [*islice((n for n in near if applies(n[0].culture)), max(self.k, _CANDIDATES))]
