"""Perceiving, telling and thinking: the clauses that may hold another."""

from collections.abc import Callable
from dataclasses import replace

from actio.sentences import sentence_spans
from actio.supports.starling.grammar.english.words import LEXICON, Word, words_of
from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.acts import (
    SPYING_IF_UNSEEN,
    Act,
    Clause,
    Kind,
    claims_of,
)
from actio.supports.starling.stories.prose.english.clauses import (
    Segment,
    complement_of,
    segments_of,
)
from actio.supports.starling.stories.prose.english.cues import matches
from actio.supports.starling.stories.prose.english.frame import Frame
from actio.supports.starling.stories.prose.english.presence import setting_acts
from actio.supports.starling.stories.prose.english.states import thing_acts
from actio.supports.starling.stories.prose.english.story import Story
from actio.supports.starling.stories.prose.english.things import is_pronoun
from actio.supports.starling.stories.prose.english.unread import introduce_mentioned

_DEEPEST = 3
_SELDOM_PERCEIVING = frozenset({"feel", "catch", "know", "taste", "learn"})


class Minds:
    def __init__(self, story: Story, read: Callable[[list[Segment], int], list[Clause]]) -> None:
        self._story = story
        self._read = read

    def acts(self, clause: Clause, frame: Frame) -> list[Act] | None:
        """None if the clause is of another kind. Says on the clause who saw or missed its acts."""
        if not frame.people or (frame.unreal and frame.lemma != "help") or frame.says("away"):
            return None
        if frame.says("unaware"):
            return self._seen(clause, frame) if frame.negated else self._missed(clause, frame)
        if frame.negated and frame.says("never_looked"):
            return [Act(Kind.MISS, frame.people)]
        if not frame.negated and frame.says("spy"):
            return [Act(Kind.SPY, frame.people), *self._perceived(clause, frame)]
        if frame.says("look_on"):
            return [Act(Kind.TUNE_OUT if frame.negated else Kind.WATCH, frame.people)]
        if frame.lemma in LEXICON["perceive"] or frame.says("aware"):
            missed = frame.negated and frame.lemma != "help"
            return self._missed(clause, frame) if missed else self._seen(clause, frame)
        if _tells(frame):
            return self._told(clause, frame)
        if frame.lemma in LEXICON["think"] and not frame.negated:
            claims = claims_of(self._complement(clause, frame.rest))
            return [Act(Kind.THINK, frame.people, claims=claims)] if claims else []
        return None

    def _seen(self, clause: Clause, frame: Frame) -> list[Act] | None:
        people, things = frame.people, self._story.things
        if inner := self._perceived(clause, frame):
            clause.seen_by = people
            return [Act(Kind.NOTICE, people), *inner]
        if frame.lemma in _SELDOM_PERCEIVING and not frame.says("comes_to_know"):
            return None
        vague = bool(frame.rest) and frame.rest[0].low in ("a", "an") and frame.lemma != "hear"
        notice = Act(Kind.NOTICE, people, things=self._mere_things(frame), vague=vague)
        if frame.lemma not in LEXICON["find"]:
            return [notice]
        found = thing_acts(frame, things)
        if found and frame.perfect:
            return [Act(Kind.THINK, people, claims=found[-1].claims)]
        if not found:
            introduce_mentioned(frame, things)
        return [notice, *(found or setting_acts(frame, things))]

    def _mere_things(self, frame: Frame) -> tuple[str, ...]:
        """What is seen, if it is a box or a person and not a happening."""
        seen = frame.objects[0] if frame.objects else None
        if seen is None or is_pronoun(seen) or any(w.entry.form == "ing" for w in frame.rest[1:]):
            return ()
        if thing := self._story.things.find(seen):
            return (thing.name,)
        if seen.head in LEXICON["container"]:
            return (seen.head,)
        return seen.people if len(frame.rest) == 1 else ()

    def _missed(self, clause: Clause, frame: Frame) -> list[Act]:
        inner = self._perceived(clause, frame)
        if not inner:
            return [] if "can" in frame.auxiliaries else [Act(Kind.MISS, frame.people)]
        clause.hidden_from = frame.people
        if inner[0].kind in SPYING_IF_UNSEEN:
            return [replace(inner[0], kind=Kind.SPY)]
        return [Act(Kind.MISS, frame.people), *inner]

    def _perceived(self, clause: Clause, frame: Frame) -> list[Act]:
        """The acts within "saw Bo move it"."""
        inner = self._complement(clause, frame.rest)
        self._story.pronouns.resolve_rest(frame, frame.rest)
        self._story.cast.mention(frame.people, subject=True)
        clause.earlier |= any(each.earlier for each in inner)
        return [act for each in inner for act in each.acts if act.kind is not Kind.ASIDE]

    def _complement(self, clause: Clause, words: list[Word]) -> list[Clause]:
        segment = complement_of(words)
        return self._within(clause, [segment]) if segment else []

    def _within(self, clause: Clause, segments: list[Segment]) -> list[Clause]:
        if self._story.depth == _DEEPEST:
            return []
        self._story.depth += 1
        clauses = self._read(segments, clause.sentence)
        self._story.depth -= 1
        # "Saw him do it" and "saw it happen" add nothing to the seeing.
        telling = (each for each in clauses if each.words - LEXICON["happening"])
        clause.unread |= any(each.unread or each.has(Kind.ASIDE) for each in telling)
        self._story.quoted.update(word.start for segment in segments for word in segment.words)
        return clauses

    def _told(self, clause: Clause, frame: Frame) -> list[Act] | None:
        story, speaker = self._story, frame.people
        hearer, rest = _hearer_and_words(frame)
        public = matches("public", frame.lead) if hearer is None else hearer.names[0][:5] == "every"
        if hearer:
            story.pronouns.resolve_rest(frame, [hearer])
        others = hearer.names if hearer else story.addressed
        if frame.negated:
            return [Act(Kind.ASIDE, speaker, others=others)]
        if frame.lemma in LEXICON["remote"] or frame.lemma in ("lie", "send", "give"):
            story.addressed = others
        clause.secret = bool(others) and others == story.addressed
        claims = self._quoted(clause, frame, others) or claims_of(self._complement(clause, rest))
        if claims:
            frame.matched += (w for w in frame.lead + frame.rest if _is_speech(w))
            return [Act(Kind.TELL, speaker, claims=claims, others=others, public=public)]
        if frame.lemma == "show" or not others:
            return None
        if matches("relay", rest) or frame.says("fills_in"):
            return [Act(Kind.RELAY, speaker, others=others)]
        return []

    def _quoted(self, clause: Clause, frame: Frame, hearers: tuple[str, ...]) -> tuple[Claim, ...]:
        story = self._story
        quotes = [word for word in frame.lead + frame.rest if word.low == '"']
        absent = sorted(story.cast.absent - set(frame.people))
        inner: list[Clause] = []
        with story.pronouns.quoting(frame.people[0], next(iter([*hearers, *absent]), "you")):
            for quote in quotes:
                offset, said = quote.start + 1, quote.text[1:-1]
                for start, end in sentence_spans(said):
                    words = story.people.marked(words_of(story.text, offset + start, offset + end))
                    if said[end - 1] != "?":
                        inner += self._within(clause, segments_of(words))
        story.cast.mention(frame.people, subject=True)
        return claims_of(inner)


def _is_speech(word: Word) -> bool:
    return word.low == '"' or word.entry.verb in LEXICON["tell"]


def _tells(frame: Frame) -> bool:
    if frame.lemma == "lie":
        return frame.after("to") is not None or not frame.rest
    return frame.lemma in LEXICON["tell"] or frame.says("fills_in") or frame.says("lets_know")


def _hearer_and_words(frame: Frame) -> tuple[Word | None, list[Word]]:
    """Who is told, and the words after "told Bo", "said to Bo" or "called Bo to say"."""
    rest, hearer = frame.rest, None
    at = next((at for at, word in enumerate(rest[:3]) if word.low == "@"), None)
    if at is not None and (
        rest[at - 1].low == "to" if at else frame.lemma not in LEXICON["says_that"]
    ):
        hearer, rest = rest[at], rest[at + 1 :]
    lows = [word.low for word in rest]
    if "saying" in lows[:4]:
        rest = rest[lows.index("saying") + 1 :]
    elif lows[:1] == ["to"] and len(rest) > 1 and rest[1].entry.verb in LEXICON["tell"]:
        rest = rest[3:] if lows[1:3] == ["tell", "@"] else rest[2:]
    return hearer, rest[1:] if rest and rest[0].low in ("know", ",", ":") else rest
