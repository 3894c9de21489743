"""What a language's rules make of one clause."""

from typing import NamedTuple

from actio.supports.starling.moment import Attitude

_ATTITUDES: dict[str, Attitude] = {
    "likes": "prefers",
    "dislikes": "prefers",
    "prefers": "prefers",
    "does not prefer": "prefers",
    "favorite": "prefers",
    "favourite": "prefers",
    "wants": "wants",
    "does not want": "wants",
    "plans to": "intends",
    "does not plan to": "intends",
    "promised to": "promised",
    "promised not to": "promised",
    "feeling": "feels",
}


class Statement(NamedTuple):
    subject: str
    attribute: str
    value: str

    @property
    def attitude(self) -> Attitude:
        """The attitude that it shows when its subject is the one who says it."""
        kind = self.attribute.partition(" ")[0]
        return _ATTITUDES.get(self.attribute) or _ATTITUDES.get(kind, "believes")


class Clause(NamedTuple):
    """A clause that asserts something. It has no statements if the rules could not read it."""

    span: str
    statements: tuple[Statement, ...] = ()
    heard_from: str | None = None
