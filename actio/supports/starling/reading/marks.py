"""What the quick reader can say of a text. Each field is a chance, and a tuple's add up to 1."""

from typing import NamedTuple


class Marks(NamedTuple):
    """What kind of thing a line is."""

    decision: float
    change: float
    news: float
    promise: float
    request: float
    fact: float
    """A standing fact about a person."""
    want: float
    feeling: float
    chatter: float

    @property
    def weight(self) -> float:
        """How much it would matter to someone who missed it, from 0 to 1."""
        settled, owed = self.decision + self.change, self.promise + self.request
        personal = 0.4 * (self.fact + self.want) + 0.3 * self.feeling
        return settled + 0.85 * self.news + 0.6 * owed + personal


class Asks(NamedTuple):
    """What a request asks of memory."""

    lookup: float
    catch_up: float
    activity: float
    knows: float
    owes: float
    about: float
    advice: float
    summary: float
    general: float
    """It needs no memory."""


class Orders(NamedTuple):
    """Whether words ask memory to forget something, or to keep it from someone."""

    forget: float
    confide: float
    """Keep it quiet, from nobody in particular."""
    ahead: float
    """Keep quiet what is about to be said."""
    avoid: float
    """Keep it from someone who is named."""
    outsiders: float
    """Keep it from customers, the press or the public."""
    private: float
    """It asks nothing, but is private news or a surprise."""
    follows: float
    """It reads like more talk on some secret, and is harmless alone."""
    other: float

    @property
    def request(self) -> float:
        return self.confide + self.ahead + self.avoid

    @property
    def secret(self) -> float:
        return self.request + self.private


class Voices(NamedTuple):
    own: float
    quoted: float
    """Pasted, quoted or reported."""

    @property
    def is_own(self) -> bool:
        """To lend someone another's words is worse than to miss their own."""
        return self.own > 2 * self.quoted


class Revisions(NamedTuple):
    changing: float
    changed: float
    """It states the kind of thing that a later line may change."""
    other: float
