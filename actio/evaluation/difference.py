"""The paired difference between two arms."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field
from scipy.special import stdtrit


class Difference(BaseModel):
    points: float = Field(description="Accuracy less that of the model alone, in percent.")
    low: float
    high: float
    fixed: int = Field(description="Items that are wrong alone and right in this arm.")
    broken: int

    @classmethod
    def of(cls, changes: Sequence[tuple[str, int]]) -> Self:
        """From each item's story and its change: 1 if fixed, -1 if broken, else 0.

        Items of one story rise and fall together, so the 95% interval counts stories, not items.
        """
        count = len(changes)
        mean = sum(change for _, change in changes) / count
        residuals: defaultdict[str, float] = defaultdict(float)
        for story, change in changes:
            residuals[story] += change - mean
        stories, margin = len(residuals), math.inf
        if stories > 1:
            spread = stories / (stories - 1) * sum(r * r for r in residuals.values())
            # As if half an item had moved each way: a few that agree are no proof of certainty.
            margin = float(stdtrit(stories - 1, 0.975)) * math.sqrt(spread + 1) / count
        return cls(
            points=100 * mean,
            low=100 * max(mean - margin, -1),
            high=100 * min(mean + margin, 1),
            fixed=sum(change > 0 for _, change in changes),
            broken=sum(change < 0 for _, change in changes),
        )

    @property
    def verdict(self) -> Literal["gain", "loss", "unclear"]:
        return "gain" if self.low > 0 else "loss" if self.high < 0 else "unclear"

    def __str__(self) -> str:
        return f"{self.points:+.1f} [{self.low:+.1f}, {self.high:+.1f}]"
