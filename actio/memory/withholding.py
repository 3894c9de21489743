"""What people's own words have put out of reach. It can only narrow, and nothing is erased."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

Audience = Literal["witnesses", "addressees", "members", "anyone"]
"""Who may still be told a kept line: its hearers, those who were away too, all but guests, all."""
Reader = Literal["quick", "model", "operator"]


class Value(NamedTuple):
    text: str
    origin: int | None = None
    """Where the order's speaker first told it. Whoever repeats it after that has it from them."""


@dataclass(frozen=True, slots=True)
class Withholding:
    """Lines are given by position."""

    kind: Literal["forget", "keep"]
    order: int
    """The line that asked for it, or that is private news itself."""
    by: str
    reader: Reader = "quick"
    lines: tuple[int, ...] = ()
    restored: bool = False
    spared: tuple[int, ...] = ()
    """Lines that were restored alone. No reader covers them again."""

    values: tuple[Value, ...] = ()
    topic: tuple[str, ...] = ()
    """The words that name what to forget. They are masked only in the order, and its answer."""
    moderated: bool = False

    audience: Audience = "anyone"
    kept_from: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.order}"

    @property
    def row(self) -> str:
        return f"withholding/{self.id}"

    def pack(self) -> bytes:
        return _JSON.dump_json(self, exclude_defaults=True)


_JSON = TypeAdapter(Withholding)


class Withholdings:
    """A space's withholdings. The indexes hold only those in force."""

    def __init__(self) -> None:
        self.by_id: dict[str, Withholding] = {}
        self.forgetting: dict[str, Withholding] = {}
        self.keeping: dict[str, Withholding] = {}
        self._on_line: defaultdict[int, set[str]] = defaultdict(set)

    def load(self, name: str, stored: bytes) -> set[int]:
        """Returns the lines that it bore on, or does now."""
        lines: set[int] = set()
        if old := self.by_id.pop(name, None):
            self._of_kind(old).pop(name, None)
            for line in (lines := {old.order, *old.lines}):
                self._on_line[line].discard(name)
        if stored:
            new = self.by_id[name] = _JSON.validate_json(stored)
            if not new.restored:
                self._of_kind(new)[name] = new
                for line in (new.order, *new.lines):
                    self._on_line[line].add(name)
                    lines.add(line)
        return lines

    def on(self, position: int) -> list[Withholding]:
        """Those that a line gave rise to, or that cover it."""
        return [self.by_id[name] for name in sorted(self._on_line.get(position, ()))]

    def keeps(self, position: int) -> list[Withholding]:
        on_it = self.on(position) if position in self._on_line else ()
        return [each for each in on_it if each.kind == "keep"]

    def is_forgotten(self, position: int) -> bool:
        return bool(self._on_line.get(position)) and any(
            each.kind == "forget" and position in each.lines for each in self.on(position)
        )

    def _of_kind(self, withholding: Withholding) -> dict[str, Withholding]:
        return self.forgetting if withholding.kind == "forget" else self.keeping
