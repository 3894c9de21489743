"""Reads English prose into clauses and their acts."""

from itertools import pairwise

from actio.sentences import sentence_spans
from actio.supports.starling.grammar.english.words import LEXICON, is_content, stem, words_of
from actio.supports.starling.stories.prose.acts import Act, Clause, Kind, Script, claims_of
from actio.supports.starling.stories.prose.english.clauses import Segment, segments_of
from actio.supports.starling.stories.prose.english.cues import add_cues, mentioned
from actio.supports.starling.stories.prose.english.frame import Frame, frame_of
from actio.supports.starling.stories.prose.english.minds import Minds
from actio.supports.starling.stories.prose.english.order import in_order
from actio.supports.starling.stories.prose.english.presence import presence_acts, setting_acts
from actio.supports.starling.stories.prose.english.states import thing_acts
from actio.supports.starling.stories.prose.english.story import Story
from actio.supports.starling.stories.prose.english.subjects import Subjects
from actio.supports.starling.stories.prose.english.unread import introduce_mentioned, weigh


def read_english(text: str, question: str | None) -> Script:
    spans = list(sentence_spans(text))
    sentences = [words_of(text, start, end) for start, end in spans]
    story = Story(text, [*sentences, words_of(question or "")])
    reader = Reader(story)
    clauses: list[Clause] = []
    for number, (words, (start, end)) in enumerate(zip(sentences, spans, strict=True)):
        story.addressed = ()
        segments = segments_of(story.people.marked(words))
        found = reader.clauses(segments, number) or [Clause(start, end, number)]
        for clause, following in pairwise(found):
            clause.end = following.start
        found[0].start, found[-1].end = start, end
        clauses += in_order(found, segments) or found
    people = tuple(story.cast.genders)
    return Script(clauses, people, _with_names(question, story) if question else None)


class Reader:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._minds = Minds(story, self.clauses)

    def clauses(self, segments: list[Segment], sentence: int) -> list[Clause]:
        """A clause for each segment, in the order of the text."""
        frames = [frame_of(segment) for segment in segments]
        subjects = Subjects(self._story, frames)
        clauses: list[Clause] = []
        for at, (segment, frame) in enumerate(zip(segments, frames, strict=True)):
            clause = Clause(segment.words[0].start, segment.words[-1].end, sentence)
            clause.words = frozenset(stem(word.low) for word in segment.words if is_content(word))
            clause.dependent = segment.link in LEXICON["subordinator"] or not (
                frame and frame.subject
            )
            if frame:
                subjects.settle(at, segment.link)
                self._read(clause, segment, frame)
            clause.mentions = clause.actors + mentioned(segment.words)
            weigh(clause, segment.words, frame, self._story)
            if clauses and _goes_on_saying(clauses[-1], clause):
                clauses[-1].acts[-1].claims += claims_of([clause])
                clause.acts = []
            clauses.append(clause)
        return clauses

    def _read(self, clause: Clause, segment: Segment, frame: Frame) -> None:
        clause.actors, clause.earlier = frame.people, frame.perfect
        restates = segment.link == "where" and (frame.perfect or frame.unreal)
        if restates or segment.link in ("if", "unless"):
            return
        clause.acts = self._acts(clause, frame)
        add_cues(clause, segment, frame)
        if not self._story.depth:
            self._story.cast.follow(clause.acts)

    def _acts(self, clause: Clause, frame: Frame) -> list[Act]:
        story = self._story
        frame.span = story.text[clause.start : clause.end]
        if (mental := self._minds.acts(clause, frame)) is not None:
            return mental
        story.pronouns.resolve_rest(frame, frame.rest)
        if frame.unreal or (frame.lemma in LEXICON["intend"] and "to" in frame.particles):
            introduce_mentioned(frame, story.things)
            return []
        if frame.people and (moves := presence_acts(frame, story.things)) is not None:
            return moves
        handled = thing_acts(frame, story.things)
        places = any(claim.attribute == "location" for act in handled for claim in act.claims)
        setting = setting_acts(frame, story.things, fronted_only=places)
        if not handled:
            introduce_mentioned(frame, story.things)
        return setting + handled


def _goes_on_saying(said: Clause, clause: Clause) -> bool:
    """Whether this is the end of "said that he took it and put it in the box"."""
    told = said.acts[-1].claims if said.has(Kind.TELL) else ()
    return clause.dependent and clause.has(Kind.HANDLE) and any(claim.held for claim in told)


def _with_names(question: str, story: Story) -> str:
    """The question with the story's names for its people."""
    people = set(story.cast.genders)
    parts, at = [], 0
    for word in story.people.marked(words_of(question)):
        names = story.pronouns.meant_by(word) if word.low == "@" else ()
        if names and names[0] in people and names != ("you",):
            story.cast.mention(names, subject=True)
            parts += [question[at : word.start], " and ".join(names)]
            at = word.end
    return "".join([*parts, question[at:]])
