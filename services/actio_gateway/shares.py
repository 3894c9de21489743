"""Divides something scarce among callers, so that none can take all and a lone one gets most."""

from collections import Counter
from collections.abc import Hashable


class Shares:
    """Each holder may take nine tenths of what the others leave.

    Those who all want more thus come to hold the same, and some is still free for a newcomer.
    """

    def __init__(self, least: int = 1) -> None:
        self.total = 0
        self._least = least
        self._held: Counter[Hashable] = Counter()

    def limit(self, holder: Hashable, whole: int) -> int:
        """The most that a holder may have of so much, as the others now stand."""
        left = whole - (self.total - self._held[holder])
        return min(left, max(self._least, left * 9 // 10))

    def held(self, holder: Hashable) -> int:
        return self._held[holder]

    def add(self, holder: Hashable, amount: int) -> None:
        self.total += amount
        self._held[holder] += amount
        if not self._held[holder]:
            del self._held[holder]
