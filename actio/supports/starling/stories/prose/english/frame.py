"""Finds the parts of a clause: who does what, to what, and where."""

from dataclasses import dataclass, field
from functools import cached_property

from actio.supports.starling.grammar.english.words import (
    AUXILIARY,
    LEXICON,
    LINKS,
    OPENERS,
    Word,
    is_content,
    singular,
)
from actio.supports.starling.stories.prose.english.clauses import Segment

_PAIRED = {("out", "of"): "from", ("off", "of"): "from", ("next", "to"): "beside"}
_PAIRED |= {("inside", "of"): "inside", ("in", "to"): "into", ("on", "to"): "onto"}
_PARTS = frozenset({"top", "bottom", "back", "side", "corner", "middle", "edge", "end", "foot"})
_STANDS_ALONE = frozenset({"@", "it", '"', "this", "that", "everything", "nothing", "something"})


@dataclass(slots=True)
class Phrase:
    """A noun phrase, with the preposition before it."""

    words: list[Word]
    preposition: str = ""

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def nouns(self) -> list[Word]:
        return [word for word in self.words if is_content(word)]

    @property
    def head(self) -> str:
        lows = [word.low for word in self.words]
        nouns = Phrase(self.words[: lows.index("of")]).nouns if "of" in lows else self.nouns
        numbered = len(nouns) > 1 and (nouns[-1].low.isdigit() or len(nouns[-1].low) == 1)
        return singular(nouns[-1 - numbered].low.rpartition("_")[2]) if nouns else ""

    @property
    def people(self) -> tuple[str, ...]:
        return self.words[0].names if self.words[0].low == "@" else ()


@dataclass
class Frame:
    lead: list[Word]
    """The words before the verb."""
    verb: Word
    rest: list[Word]
    auxiliaries: list[str] = field(default_factory=list)
    negated: bool = False
    subject: Phrase | None = None
    objects: list[Phrase] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    """The prepositional phrases after the verb."""
    fronted: list[Phrase] = field(default_factory=list)
    particles: set[str] = field(default_factory=set)
    before: "Frame | None" = None
    """The clause before it in the sentence."""
    span: str = ""
    matched: list[Word] = field(default_factory=list)
    """The words that a pattern of the lexicon has accounted for."""

    @property
    def lemma(self) -> str:
        return self.verb.entry.verb or self.verb.low

    @property
    def passive(self) -> bool:
        last = self.auxiliaries[-1] if self.auxiliaries else ""
        return (last in LEXICON["be"] or last in ("got", "gets")) and self.verb.entry.form == "past"

    @property
    def perfect(self) -> bool:
        return "had" in self.auxiliaries

    @property
    def unreal(self) -> bool:
        modals = LEXICON["modal"].intersection(self.auxiliaries)
        return bool(modals - {"can", "could"} if self.lemma in LEXICON["perceive"] else modals)

    @property
    def people(self) -> tuple[str, ...]:
        return self.subject.people if self.subject else ()

    @property
    def inverted(self) -> bool:
        """Whether the subject follows the verb: "there is a key", "in the box lay a key"."""
        there = any(word.low in ("there", "inside") for word in self.lead)
        return self.lemma in LEXICON["rest"] and (there or bool(self.fronted and not self.subject))

    @cached_property
    def predicate(self) -> str:
        """The verb's base form and the words after it, for the lexicon's patterns."""
        verb = f"be {self.verb.low}" if self.passive else self.lemma
        return " ".join([verb, *(w.low for w in self.rest if w.low not in (",", ";", ":"))])

    def says(self, pattern: str) -> bool:
        match = LEXICON.pattern(pattern).match(self.predicate)
        if match:
            rest = [word for word in self.rest if word.low not in (",", ";", ":")]
            self.matched += rest[: max(len(match[0].split()) - 1 - self.passive, 0)]
        return bool(match)

    def after(self, *prepositions: str) -> Phrase | None:
        return next((each for each in self.phrases if each.preposition in prepositions), None)


def frame_of(segment: Segment) -> Frame | None:
    if segment.verb is None:
        return None
    words = segment.words
    verb, auxiliaries = _main_verb(words, segment.verb)
    frame = Frame(words[: segment.verb], words[verb], words[verb + 1 :], auxiliaries)
    around = [word.low for word in words[max(segment.verb - 1, 0) : verb + 2]]
    frame.negated = not LEXICON["negation"].isdisjoint(around) or any(
        word.low == "neither" or word.names == ("nobody",) for word in frame.lead
    )
    _find_subject(frame)
    for phrase in phrases_of(frame.rest, frame.particles):
        (frame.phrases if phrase.preposition else frame.objects).append(phrase)
    frame.negated |= frame.lemma in ("be", "find", "contain") and any(
        word.low == "no" for word in frame.rest[:1]
    )
    return frame


def _main_verb(words: list[Word], at: int) -> tuple[int, list[str]]:
    """Steps over auxiliaries, and over "decided to" and its like."""
    auxiliaries: list[str] = []
    while True:
        after = at + 1
        while after < len(words) and (
            words[after].entry.adverb or words[after].low in ("not", "never", "last")
        ):
            after += 1
        if after == len(words):
            return at, auxiliaries
        word, following = words[at], words[after]
        obliged = word.low in ("had", "has", "have")
        if (obliged or word.entry.verb in LEXICON["proceed"]) and following.low == "to":
            if after + 1 == len(words) or words[after + 1].entry.form not in ("base", "past"):
                return at, auxiliaries
            after += 1
        elif _helps(word, following):
            auxiliaries.append(word.low)
        else:
            return at, auxiliaries
        at = after


def _helps(word: Word, following: Word) -> bool:
    if word.low in LEXICON["be"]:
        return following.entry.form in ("past", "ing")
    if word.low in LEXICON["have"] or word.low in ("got", "gets"):
        return following.entry.form == "past" or following.low in ("come", "run", "become")
    return word.low in AUXILIARY and following.entry.form in ("base", "past")


def _find_subject(frame: Frame) -> None:
    phrases = phrases_of(frame.lead, set())
    bare = [each for each in phrases if not each.preposition and each.head not in LEXICON["time"]]
    frame.fronted = [each for each in phrases if each.preposition]
    people = [each for each in bare if each.people]
    if bare:
        frame.subject = people[-1] if people else bare[-1]
        frame.fronted += [each for each in bare if each is not frame.subject and not people]


def phrases_of(words: list[Word], particles: set[str]) -> list[Phrase]:
    """The noun phrases of some words, up to a purpose or a relative clause. Fills `particles`."""
    phrases: list[Phrase] = []
    preposition, at = "", 0
    while at < len(words):
        low = words[at].low
        following = words[at + 1] if at + 1 < len(words) else None
        if low == "to" and following and _is_infinitive(following):
            particles.add("to")
            break
        if following and (low, following.low) in _PAIRED:
            particles.add(low)
            preposition, at = _PAIRED[low, following.low], at + 2
            continue
        end = _phrase_end(words, at)
        if end > at:
            if phrases and words[at - 1].low in ("and", "or"):
                # "...and the key on the hook" starts again from the first phrase.
                restarts = end < len(words) and words[end].low in LEXICON["locative"]
                preposition = phrases[0 if restarts else -1].preposition
            phrases.append(Phrase(words[at:end], preposition))
            preposition, at = "", end
            continue
        starts_phrase = following is not None and _phrase_end(words, at + 1) > at + 1
        if starts_phrase and (
            low in LEXICON["preposition"] or (at and low in ("before", "after", "as"))
        ):
            preposition = low
        elif low in LEXICON["particle"]:
            particles.add(low)
        elif low in LINKS and phrases and low in ("where", "which", "so", "because"):
            break
        at += 1
    return phrases


def _is_infinitive(word: Word) -> bool:
    verb = word.entry.form == "base" or word.low in LEXICON["same_in_past"]
    return verb and word.low not in LEXICON["room"] and word.low not in ("bed", "class", "lunch")


def _phrase_end(words: list[Word], start: int) -> int:
    first = words[start]
    at = start
    while at < len(words) and (words[at].low in OPENERS or words[at].low == "@s"):
        at += 1
    opened = at
    while at < len(words) and _continues(words, at, opened, determined=opened > start):
        at += 1
    if at == opened:
        return start + 1 if first.low in _STANDS_ALONE else start
    if at + 1 < len(words) and words[at].low == "of":
        inner = _phrase_end(words, at + 1)
        if inner > at + 1 and words[at + 1].low != "@":
            return inner
    return at


def _continues(words: list[Word], at: int, opened: int, *, determined: bool) -> bool:
    word = words[at]
    if word.low == "'s":
        return at > opened
    if at == opened and determined and word.low in ("back", "next", "first", "very"):
        return True
    if not is_content(word):
        return False
    if at == opened or word.entry.form not in ("past", "ing"):
        return True
    following = words[at + 1] if at + 1 < len(words) else None
    describes = following is not None and is_content(following) and words[at - 1].entry.adjective
    return describes or (word.entry.form == "ing" and following is None and bool(word.entry.noun))


def without_part(phrase: Phrase) -> Phrase:
    """The drawer, for "the back of the drawer"."""
    lows = [word.low for word in phrase.words]
    if "of" not in lows:
        return phrase
    cut = lows.index("of")
    if lows[cut - 1] not in _PARTS and lows[cut - 1] not in LEXICON["portion"]:
        return phrase
    inside = phrase.preposition in ("at", "to") and lows[cut - 1] in ("back", "bottom")
    return Phrase(phrase.words[cut + 1 :], "in" if inside else phrase.preposition)
