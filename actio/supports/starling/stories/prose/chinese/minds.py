"""Perceiving, telling and thinking: the predicates that may hold another."""

import re
from collections.abc import Callable
from dataclasses import replace

from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.acts import (
    SPYING_IF_UNSEEN,
    Act,
    Clause,
    Kind,
    claims_of,
)
from actio.supports.starling.stories.prose.chinese.people import LEXICON, QUOTE, Marked
from actio.supports.starling.stories.prose.chinese.story import PIECE, Story, part


class Minds:
    """Each method fills in a clause, and says where in the line it ends."""

    def __init__(self, story: Story, read: Callable[[int], list[Clause]]) -> None:
        self._story = story
        self._read = read

    def perceiving(self, clause: Clause, kind: Kind, match: re.Match[str]) -> int:
        people, line = clause.actors, self._story.marked.line
        piece = PIECE.match(line, match.end())
        end = piece.end() if piece else match.end()
        inner = self._within(self._story.marked.cut(match.end(), end), clause)
        acts = [act for each in inner for act in each.acts]
        seen = line[match.end() : end].strip("，。；,;")
        is_mere_thing = seen and not acts and not LEXICON.pattern("happening").search(seen)
        is_known = self._story.things.knows(seen) or LEXICON.pattern("in_sight").fullmatch(seen)
        clause.unread = any(each.unread for each in inner) and not is_known
        clause.acts = [Act(kind, people, things=(seen,) if is_mere_thing else ()), *acts]
        if acts and kind is Kind.MISS:
            clause.hidden_from = people
            if acts[0].kind in SPYING_IF_UNSEEN:
                clause.acts = [replace(acts[0], kind=Kind.SPY)]
        elif acts:
            clause.seen_by = people
        return end

    def telling(self, clause: Clause, kind: Kind, match: re.Match[str]) -> int:
        story, speaker = self._story, clause.actors
        line, mark = story.marked.line, part(match, "hearer")
        others = story.who(mark, other_than=speaker)
        story.cast.mention(others, subject=False)
        if not speaker:
            return match.end()
        claims = () if kind is Kind.RELAY else self._said(clause, match.end())
        if claims:
            public = mark in ("大家", "所有人") or bool(LEXICON.pattern("public").search(line))
            clause.acts = [Act(kind, speaker, claims=claims, others=others, public=public)]
            return len(line)
        if kind is Kind.RELAY or LEXICON.pattern("the_news").search(line, match.end()):
            clause.acts = [Act(Kind.RELAY, speaker, others=others)] if others else []
        return match.end()

    def _said(self, clause: Clause, start: int) -> tuple[Claim, ...]:
        story, marked = self._story, self._story.marked
        at = marked.line.find(QUOTE)
        outer = story.speaker
        if at < 0:
            said = marked.cut(start, len(marked.line))
        else:
            said = story.people.marked(
                story.text, marked.offsets[at] + 1, marked.offsets[at + 1] - 1
            )
            story.speaker = clause.actors[0]
        inner = self._within(said, clause)
        story.speaker = outer
        clause.unread = any(each.unread for each in inner)
        return claims_of(inner)

    def _within(self, marked: Marked, clause: Clause) -> list[Clause]:
        """The clauses of what is seen or said."""
        story = self._story
        if story.quoting:
            return []
        outer, subject = story.marked, story.subject
        story.marked, story.quoting = marked, True
        clauses = self._read(clause.sentence)
        story.marked, story.subject, story.quoting = outer, subject, False
        return clauses
