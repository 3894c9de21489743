"""What a reader makes of a text. Stories, transcripts and the ledger all use these types."""

from dataclasses import dataclass
from typing import Literal

Attitude = Literal["believes", "wants", "intends", "feels", "promised", "prefers"]


@dataclass(frozen=True, slots=True)
class Claim:
    """One thing that an event shows or says. A later claim on the same topic supersedes it."""

    subject: str
    attribute: str
    """`location` for where a thing or person is; otherwise an open set."""
    value: str
    span: str
    """The words of the event's text that support the claim, verbatim."""
    attitude: Attitude = "believes"
    holder: str | None = None
    """Whose attitude it is. None for what simply happens, which every witness believes."""
    heard_from: str | None = None
    """Who the holder has it from. None if it is first-hand."""
    phrase: str | None = None
    """The value as a sentence would put it, such as `under the bed` for `bed`."""
    former: str | None = None
    """The value that it replaces, where the text gives one."""
    held: bool = False
    """Whether a location is someone's hands, which is mostly a step between two places."""

    @property
    def topic(self) -> tuple[str, str]:
        return self.subject.casefold().removeprefix("the "), self.attribute


@dataclass(frozen=True, slots=True)
class Moment:
    """An event as beliefs need it: one sentence, clause or line, and who perceived it."""

    text: str
    witnesses: frozenset[str]
    actor: str | None = None
    spoken: bool = False
    """Whether its claims are the actor's word, which may be mistaken or a lie."""
    claims: tuple[Claim, ...] = ()
    place: str | None = None
    """Where it happens. Who was there last decides whose word is trusted."""
    unseen: frozenset[str] = frozenset()
    """The witnesses whom the others do not know to be witnesses."""
    noticed_by: frozenset[str] = frozenset()
    """The witnesses who are said to have noticed it, rather than assumed to."""
    missed_by: frozenset[str] = frozenset()
    """The people who are said not to have noticed it."""
    doubts: frozenset[str] = frozenset()
    """The people and things that it may affect in a way that the reader did not understand."""


@dataclass(frozen=True, slots=True)
class Belief:
    chain: tuple[str, ...]
    """("Ann", "Bo") is what Ann thinks Bo thinks. Empty for reality."""
    value: str | None
    """A short phrase, or None where only the view is known."""
    evidence: tuple[str, ...]
    """The texts of the moments that it rests on."""
    rivals: tuple[str, ...] = ()
    """The other values that the text offers for the same topic."""
    missed: tuple[str, ...] = ()
    """The texts of the moments on the topic that the chain did not witness."""
    subject: str | None = None
    attribute: str | None = None
    phrase: str | None = None
    """The value as a sentence would put it."""


@dataclass(frozen=True, slots=True)
class Reading:
    moments: tuple[Moment, ...]
    belief: Belief | None = None
    """None when no belief was asked for, or the reader abstains."""
