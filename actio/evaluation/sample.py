"""Chooses the items of a run."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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
    without: Sequence[tuple[str, str]] = ()
    """The facets and values that it must not have."""

    def draw(self, items: Iterable[Item]) -> list[Item]:
        """Whole stories in a seeded order, with their options shuffled.

        A story's items stay together, so the upstream reads it once. A larger limit keeps the
        items of a smaller one, so their answers stay in the cache. One long chat would fill a
        sample, so questions about chats are drawn one by one, and then put in time order.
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
            wanted += (f"{name}!={value}" for name, value in self.without)
            raise InvalidRequestError(f"{empty[0]}: no item has {' and '.join(wanted)}.")
        return sorted(drawn, key=lambda item: (datasets.index(item.dataset), _moment(item)))

    def _fits(self, item: Item) -> bool:
        facets = item.facets
        return (
            self.split in ("all", item.split)
            and all(_has(item, name, value) for name, value in self.only.items() if name in facets)
            and not any(_has(item, name, value) for name, value in self.without)
        )

    def _rank(self, item: Item) -> bytes:
        drawn_by = item.id if item.talk else item.story_key
        return hashlib.sha256(f"{self.seed} {drawn_by}".encode()).digest()

    def _check_facets(self, items: list[Item]) -> None:
        known = {name for item in items for name in item.facets}
        if unknown := {*self.only, *dict(self.without)} - known:
            message = f"only: no item has {min(unknown)!r}. They have {', '.join(sorted(known))}."
            raise InvalidRequestError(message, param="only")
        for name, value in self.without:
            # A misspelt value would leave in what was to be left out.
            if not any(_has(item, name, value) for item in items):
                values = ", ".join(sorted({i.facets[name] for i in items if name in i.facets}))
                message = f"only: no item has {name}={value}. They have {values}."
                raise InvalidRequestError(message, param="only")


def _has(item: Item, name: str, value: str) -> bool:
    return item.facets.get(name, "").casefold() == value.casefold()


def _moment(item: Item) -> tuple[str, int]:
    return (item.talk[0].name, item.talk[1].after) if item.talk else ("", 0)
