"""Puts the clauses of a sentence in the order in which they happen."""

from actio.supports.starling.grammar.english.words import LEXICON
from actio.supports.starling.stories.prose.acts import Clause, Kind, claims_of
from actio.supports.starling.stories.prose.english.clauses import Segment

_COMES_FIRST = frozenset(
    {"while", "whilst", "as", "after", "when", "once", "since", "because", "upon"}
)


def in_order(clauses: list[Clause], segments: list[Segment]) -> list[Clause]:
    """Turns "A after B" and "before A, B" into B, then A."""
    ordered: list[Clause] = []
    main = 0
    for at, (clause, segment) in enumerate(zip(clauses, segments, strict=False)):
        if at and segment.link == "when" and _is_ongoing(segments[at - 1]):
            # "Ann was out when Bo moved it" is "while Ann was out, Bo moved it".
            clauses[at - 1].backdrop = not claims_of([clauses[at - 1]])
            ordered.append(clause)
        elif at and _precedes_main(segment, clauses[at - 1]):
            ordered.insert(main, clause)
        elif at and _precedes_opening(clause, clauses[0], segments[0]):
            joined = at == 1 or segment.link == "and"
            ordered.insert(at - 1 if joined else at, clause)
        else:
            main = main if clause.dependent else len(ordered)
            ordered.append(clause)
    return ordered


def _is_ongoing(segment: Segment) -> bool:
    return segment.verb is not None and segment.words[segment.verb].low in LEXICON["be"]


def _precedes_main(segment: Segment, main: Clause) -> bool:
    opens_another = any(word.low in ("and", "but", "then") for word in segment.words[:2])
    began_earlier = main.has(Kind.SPY, Kind.WATCH) or (
        segment.link == "when" and main.has(Kind.SHOW)
    )
    return segment.link in _COMES_FIRST and not opens_another and not began_earlier


def _precedes_opening(clause: Clause, opening: Clause, segment: Segment) -> bool:
    """Also true of "when Ann left, the key was in the box"."""
    was_already_so = segment.link == "when" and opening.has(Kind.LEAVE) and clause.has(Kind.SHOW)
    return segment.link == "before" or was_already_so
