"""Disclosure's findings by audience. Without them each turn would walk every earlier reply."""

from collections.abc import Hashable, Iterable
from typing import Literal

Reason = Literal[
    "not_a_reader", "outside_this_channel", "derived_from_withheld", "kept_from_them", "forgotten"
]
Objections = dict[int, Reason | None]
"""By position: why an event must stay out, or None if it need not."""

_AUDIENCES_KEPT = 64


class Verdicts:
    """More talk leaves them true. Whatever else changes a space must clear or doubt them."""

    def __init__(self) -> None:
        self._by_audience: dict[Hashable, Objections] = {}

    def __bool__(self) -> bool:
        return bool(self._by_audience)

    def of(self, audience: Hashable) -> Objections:
        known = self._by_audience[audience] = self._by_audience.pop(audience, {})
        if len(self._by_audience) > _AUDIENCES_KEPT:
            del self._by_audience[next(iter(self._by_audience))]
        return known

    def clear(self) -> None:
        self._by_audience.clear()

    def doubt(self, positions: Iterable[int]) -> None:
        for position in positions:
            for known in self._by_audience.values():
                known.pop(position, None)
