"""A figure with its 95% interval."""

import math
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Estimate(BaseModel):
    """The interval counts scenarios, since the turns of one scenario rise and fall together."""

    value: float
    low: float | None = None
    high: float | None = None

    @classmethod
    def jackknife(cls, value: float, leaving_one_out: Floats) -> Self:
        """From the figure, and the same figure without each scenario in turn."""
        # The gateway imports this type at its start, and should not wait for scipy.
        from scipy.special import stdtrit

        count = len(leaving_one_out)
        if count < 2:
            return cls(value=value)
        margin = stdtrit(count - 1, 0.975) * math.sqrt((count - 1) * leaving_one_out.var())
        return cls(value=value, low=value - margin, high=value + margin)

    @classmethod
    def mean(cls, values: list[tuple[str, float]]) -> Self | None:
        """From each observation's scenario and value."""
        if not values:
            return None
        _, scenarios = np.unique([scenario for scenario, _ in values], return_inverse=True)
        sums = np.bincount(scenarios, [value for _, value in values])
        others = np.maximum(len(values) - np.bincount(scenarios), 1)
        return cls.jackknife(sums.sum() / len(values), (sums.sum() - sums) / others)

    @classmethod
    def share(cls, values: list[tuple[str, float]]) -> Self | None:
        """As `mean`, of values from 0 to 1."""
        mean = cls.mean(values)
        return mean.within(0, 1) if mean else None

    def within(self, least: float, most: float = math.inf) -> Self:
        """Student's interval knows nothing of a measure's range."""
        if self.low is None or self.high is None:
            return self
        return self.model_copy(update={"low": max(self.low, least), "high": min(self.high, most)})

    def __format__(self, digits: str) -> str:
        interval = "" if self.low is None else f" [{self.low:{digits}}, {self.high:{digits}}]"
        return f"{self.value:{digits}}{interval}"
