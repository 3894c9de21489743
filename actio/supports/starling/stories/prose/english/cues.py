"""Reads what qualifies a clause: "secretly", "without Ann noticing", "while", "later"."""

from actio.supports.starling.grammar.english.words import LEXICON, Word
from actio.supports.starling.stories.prose.acts import Act, Clause, Kind, claims_of
from actio.supports.starling.stories.prose.english.clauses import Segment
from actio.supports.starling.stories.prose.english.frame import Frame

_CUES = ("later", "secret", "hidden_from", "seen_by", "strikes", "escapes", "all_along")
_HAPPENS = frozenset({"go", "happen", "occur", "be", "pass", "remain", "take"})


def add_cues(clause: Clause, segment: Segment, frame: Frame) -> None:
    words = segment.words
    line = _line(words)

    def says(pattern: str) -> bool:
        return bool(LEXICON.pattern(pattern).search(line))

    for cue in _CUES:
        for match in LEXICON.pattern(cue).finditer(line):
            first, last = (line.count(" ", 0, at) for at in match.span())
            frame.matched += words[first : last + 1]
    clause.backdrop = segment.link in ("while", "whilst", "as", "when") and not claims_of([clause])
    clause.later = says("later")
    clause.flashback = clause.earlier and says("flashback")
    clause.secret |= says("secret")
    clause.hidden_from += _people_in("hidden_from", words)
    clause.seen_by += _people_in("seen_by", words)
    if segment.link in ("while", "whilst") and not clause.acts and _is_busy(frame):
        clause.acts = [Act(Kind.TUNE_OUT, frame.people)]
    if clause.has(Kind.LEAVE, Kind.TUNE_OUT) and says("all_along"):
        clause.acts.insert(0, Act(Kind.MISS, frame.people))
    if clause.hidden_from or clause.secret:
        for act in clause.acts:
            if act.kind in (Kind.WATCH, Kind.NOTICE) and act.people != clause.hidden_from:
                act.kind = Kind.SPY
    if not frame.people and not claims_of([clause]):
        _add_noticing(clause, frame, words)


def matches(pattern: str, words: list[Word]) -> bool:
    return bool(LEXICON.pattern(pattern).search(_line(words)))


def mentioned(words: list[Word]) -> tuple[str, ...]:
    return tuple(name for word in words for name in word.names)


def _is_busy(frame: Frame) -> bool:
    """Whether "while Ann made tea" is there to say that she was not looking."""
    attends = frame.lemma in LEXICON["attends"] or frame.after("with", "to", "beside")
    return bool(frame.people) and not attends


def _add_noticing(clause: Clause, frame: Frame, words: list[Word]) -> None:
    """Reads "this escapes Ann's notice", "it catches her eye" and "nobody tells her"."""
    noticed, missed = _people_in("strikes", words), _people_in("escapes", words)
    if frame.lemma in _HAPPENS:
        noticed, missed = noticed + clause.seen_by, missed + clause.hidden_from
    if frame.lemma in LEXICON["tell"] and frame.objects:
        noticed += frame.objects[0].people
    if frame.negated:
        noticed, missed = missed, noticed
    if noticed or missed:
        clause.acts = [Act(Kind.NOTICE, noticed) if noticed else Act(Kind.MISS, missed)]


def _people_in(pattern: str, words: list[Word]) -> tuple[str, ...]:
    """The people at the group of each match of a pattern."""
    line = _line(words)
    starts = (each.start(each.lastindex or 0) for each in LEXICON.pattern(pattern).finditer(line))
    return mentioned([words[line.count(" ", 0, start)] for start in starts])


def _line(words: list[Word]) -> str:
    return " ".join(word.low for word in words)
