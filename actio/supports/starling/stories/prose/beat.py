"""A clause as it has been played, and the moments that beats make."""

from dataclasses import dataclass, field

from actio.supports.starling.moment import Claim, Moment
from actio.supports.starling.stories.prose.acts import Clause
from actio.supports.starling.stories.prose.whereabouts import Room

_MOST_CLAUSES = 8


@dataclass(slots=True)
class Beat:
    """Its witnesses may yet change, if a later clause says who noticed."""

    clause: Clause
    room: Room
    witnesses: set[str] = field(default_factory=set)
    unseen: set[str] = field(default_factory=set)
    noticed_by: set[str] = field(default_factory=set)
    missed_by: set[str] = field(default_factory=set)
    doubts: set[str] = field(default_factory=set)
    claims: list[Claim] = field(default_factory=list)
    whereabouts: list[tuple[str, str]] = field(default_factory=list)
    """Who it shows to be in which place."""
    spoken: bool = False
    changes: bool = False
    settled: bool = False
    """Whether an act has decided its witnesses."""

    def show_to(self, people: set[str]) -> None:
        """Those who were not witnesses already become so without the others knowing."""
        self.unseen |= people - self.witnesses
        self.witnesses |= people
        self.noticed_by |= people

    def hide_from(self, people: set[str]) -> None:
        self.witnesses -= people
        self.missed_by |= people


def moments_of(text: str, beats: list[Beat]) -> tuple[Moment, ...]:
    """A moment for each beat, but a clause that cannot stand alone joins its neighbour."""
    groups: list[list[Beat]] = []
    for beat in beats:
        if groups and _belongs(groups[-1], beat):
            groups[-1].append(beat)
        else:
            groups.append([beat])
    return tuple(_moment(text, group) for group in groups)


def _belongs(group: list[Beat], beat: Beat) -> bool:
    last, clause = group[-1], beat.clause
    start, end = _span(group)
    adjoins = last.clause.sentence == clause.sentence and (
        clause.start == end or clause.end == start
    )
    if not adjoins or len(group) == _MOST_CLAUSES:
        return False
    if len(group) == 1 and last.clause.backdrop:
        return True
    agree = (last.witnesses, last.unseen, last.spoken) == (beat.witnesses, beat.unseen, beat.spoken)
    return agree and (clause.dependent or (len(group) == 1 and last.clause.dependent))


def _span(beats: list[Beat]) -> tuple[int, int]:
    return min(beat.clause.start for beat in beats), max(beat.clause.end for beat in beats)


def _moment(text: str, beats: list[Beat]) -> Moment:
    main = next((beat for beat in beats if beat.claims), beats[-1])
    said = text[slice(*_span(beats))].rstrip(" \t\r\n,;，；")
    claims = [claim for beat in beats for claim in beat.claims]
    for beat in beats:
        if beat.witnesses == main.witnesses and not main.spoken:
            claims += [Claim(who, "location", place, said) for who, place in beat.whereabouts]
    return Moment(
        said,
        frozenset(main.witnesses),
        actor=next(iter(main.clause.actors), None),
        spoken=main.spoken,
        claims=tuple(claims),
        place=main.room.name or f"#{main.room.number}",
        unseen=frozenset(main.unseen & main.witnesses),
        noticed_by=frozenset(main.noticed_by & main.witnesses),
        missed_by=frozenset(main.missed_by - main.witnesses),
        doubts=frozenset(name for beat in beats for name in beat.doubts),
    )
