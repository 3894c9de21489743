"""What a clause does, in no particular language."""

from dataclasses import dataclass, field
from enum import Enum, auto

from actio.supports.starling.moment import Claim


class Kind(Enum):
    ARRIVE = auto()
    """Comes to where the story is, or to `place`."""
    RETURN = auto()
    LEAVE = auto()
    """Leaves `place`, or wherever they are."""
    GO = auto()
    """Goes to `place`."""
    BE = auto()
    """Is in `place`."""
    JOIN = auto()
    """Goes to where `others` are."""
    TUNE_OUT = auto()
    """Stays, but perceives nothing: asleep, absorbed or turned away."""
    TUNE_IN = auto()
    SPY = auto()
    """Watches without being seen."""
    WATCH = auto()
    """Watches openly, if they are there."""
    NOTICE = auto()
    """Perceives something that was narrated earlier."""
    MISS = auto()
    HANDLE = auto()
    """Changes a thing, as `claims` say."""
    SHOW = auto()
    """A thing is as `claims` say. With `people`, they find it so."""
    TELL = auto()
    """Says `claims` to `others`."""
    RELAY = auto()
    """Tells `others` what happened, in words that the text does not give."""
    THINK = auto()
    ASIDE = auto()
    """Touches nothing in the story, though it may have taken its people away."""


INDOORS = "indoors"
"""The place of "went inside", which leaves the scene or comes to it."""

MOVES = frozenset({Kind.ARRIVE, Kind.RETURN, Kind.LEAVE, Kind.GO, Kind.JOIN})
SPYING_IF_UNSEEN = frozenset(
    {Kind.ARRIVE, Kind.RETURN, Kind.TUNE_IN, Kind.SPY, Kind.WATCH, Kind.NOTICE}
)


@dataclass(slots=True)
class Act:
    kind: Kind
    people: tuple[str, ...] = ()
    place: str | None = None
    claims: tuple[Claim, ...] = ()
    others: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    """For noticing, the thing that is seen, if it is a mere thing and not a happening."""
    public: bool = False
    """Said for everyone in the story to hear."""
    vague: bool = False
    """For noticing: what is seen is new to the story, as in "saw a cat"."""
    lasting: bool = False
    """For tuning out: asleep, as against distracted for a moment."""


@dataclass(slots=True)
class Clause:
    """A stretch of the text and its acts. Clauses come in the order in which they happen."""

    start: int
    end: int
    sentence: int
    acts: list[Act] = field(default_factory=list)
    actors: tuple[str, ...] = ()
    words: frozenset[str] = frozenset()
    """The stems of its content words, by which a later clause may point back to it."""
    mentions: tuple[str, ...] = ()
    seen_by: tuple[str, ...] = ()
    hidden_from: tuple[str, ...] = ()
    secret: bool = False
    """Done or said so that bystanders do not perceive it."""
    earlier: bool = False
    """Told out of order, as by the past perfect."""
    later: bool = False
    """Some time has passed, so whoever was there may not be."""
    flashback: bool = False
    """Told so far out of order that its place in time is unknown."""
    backdrop: bool = False
    """Sets the scene for its sentence, as "while Ann was out" does."""
    dependent: bool = False
    """Cannot stand alone, so it shares an event with its neighbour where their witnesses agree."""
    unread: bool = False
    """Some of its words are not accounted for by its acts."""
    talk: bool = False
    """Tells of speech or a message, which may reach people whom it does not name."""

    def has(self, *kinds: Kind) -> bool:
        return any(act.kind in kinds for act in self.acts)


def claims_of(clauses: list[Clause]) -> tuple[Claim, ...]:
    return tuple(claim for clause in clauses for act in clause.acts for claim in act.claims)


@dataclass(frozen=True, slots=True)
class Script:
    """A story as a language has read it."""

    clauses: list[Clause]
    people: tuple[str, ...]
    question: str | None
    """The question, with its pronouns and aliases replaced by the story's names."""
