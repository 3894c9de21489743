"""Chooses the items of a run."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from actio.errors import InvalidRequestError
from actio.evaluation.item import Item, Split


@dataclass(frozen=True, slots=True)
class Sample:
    split: Split | Literal["all"] = "all"
    limit: int | None = None
    """Items a set."""
    seed: int = 0
    only: Mapping[str, str] = field(default_factory=dict)
    """The facets that an item must have. A set that lacks a facet is not held to it."""

    def draw(self, items: Iterable[Item]) -> list[Item]:
        """Whole stories in a seeded order, with their options shuffled.

        A story's items stay together, so the upstream reads it once. A larger limit keeps the
        items of a smaller one, so their answers stay in the cache.
        """
        items = list(items)
        self._check_facets(items)
        datasets = list(dict.fromkeys(item.dataset for item in items))
        fitting = sorted(
            filter(self._fits, items),
            key=lambda item: (datasets.index(item.dataset), self._rank(item)),
        )
        taken: Counter[str] = Counter()
        drawn = []
        for item in fitting:
            taken[item.dataset] += 1
            if self.limit is None or taken[item.dataset] <= self.limit:
                drawn.append(item.shuffled(self.seed))
        if empty := [name for name in datasets if not taken[name]]:
            wanted = [f"split={self.split}", *(f"{k}={v}" for k, v in self.only.items())]
            raise InvalidRequestError(f"{empty[0]}: no item has {' and '.join(wanted)}.")
        return drawn

    def _fits(self, item: Item) -> bool:
        facets = item.facets
        return self.split in ("all", item.split) and all(
            facets.get(name, value).casefold() == value.casefold()
            for name, value in self.only.items()
        )

    def _rank(self, item: Item) -> bytes:
        return hashlib.sha256(f"{self.seed} {item.story_key}".encode()).digest()

    def _check_facets(self, items: list[Item]) -> None:
        known = {name for item in items for name in item.facets}
        if unknown := self.only.keys() - known:
            message = f"only: no item has {min(unknown)!r}. They have {', '.join(sorted(known))}."
            raise InvalidRequestError(message, param="only")
