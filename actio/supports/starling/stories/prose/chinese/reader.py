"""Reads Chinese prose into clauses and their acts, by the predicates that it finds in order."""

import re

from actio.sentences import sentence_spans
from actio.supports.starling.stories.prose.acts import Act, Clause, Kind, Script, claims_of
from actio.supports.starling.stories.prose.chinese.minds import Minds
from actio.supports.starling.stories.prose.chinese.people import LEXICON, QUOTE
from actio.supports.starling.stories.prose.chinese.states import thing_acts
from actio.supports.starling.stories.prose.chinese.story import PIECE, Story, part

_TELLING = {"relay": Kind.RELAY, "tell": Kind.TELL, "think": Kind.THINK}
_PERCEIVING = {"miss": Kind.MISS, "spy": Kind.SPY, "notice": Kind.NOTICE, "watch": Kind.WATCH}
_PRESENCE = {
    "aside": Kind.ASIDE,
    "asleep": Kind.TUNE_OUT,
    "distracted": Kind.TUNE_OUT,
    "awake": Kind.TUNE_IN,
    "return": Kind.RETURN,
    "arrive": Kind.ARRIVE,
    "leave": Kind.LEAVE,
    "go": Kind.GO,
    "be": Kind.BE,
}
# Of two predicates that start at the same character, the first listed wins.
_PREDICATES = (
    *(*_TELLING, "aside", "hidden_from", "seen_by", "miss", "spy", "find", "notice", "watch"),
    *(
        "put",
        "take",
        "label",
        "labelled",
        "contains",
        "lies",
        "open",
        *list(_PRESENCE)[1:],
        "put_it",
    ),
)
_COMMAS = tuple("，；,;")
_PAST_THE_COMMA = 30
# Each verb of telling reads the rest of its sentence again. Clauses past these are left unread.
_MOST_CLAUSES = 60
_ANY_ROOM = {"家": "home", "房间": "room", "屋": "room", "屋子": "room"}


def read_chinese(text: str, question: str | None) -> Script:
    story = Story(text, question or "")
    reader = Reader(story)
    clauses: list[Clause] = []
    for number, (start, end) in enumerate(sentence_spans(text)):
        story.marked = story.people.marked(text, start, end)
        if _has("new_subject", story.marked.line):
            story.subject = ()
        clauses += reader.clauses(number)
    return Script(clauses, tuple(story.cast.genders), question and _with_names(question, story))


class Reader:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._minds = Minds(story, self.clauses)

    def clauses(self, sentence: int) -> list[Clause]:
        """Reads the story's marked line: a clause for each predicate, or for each comma."""
        story, line = self._story, self._story.marked.line
        clauses: list[Clause] = []
        at = 0
        while piece := PIECE.search(line, at):
            clause = Clause(story.marked.offsets[at], 0, sentence)
            clause.dependent = at > 0 and not line.startswith(_COMMAS, at - 1)
            found = self._next_predicate(at, piece.end()) if len(clauses) < _MOST_CLAUSES else None
            lead = line[at : found[1].start()] if found else ""
            occasion = LEXICON.pattern("occasion").match(lead)
            if occasion and _says(occasion[0]):
                end = at + occasion.end()
                self._leave_unread(clause, occasion[0])
            elif found:
                read = self._read(clause, lead, *found)
                end = self._with_tail(clause, read)
                clause.unread |= _is_left_over(clause, lead, line[read:end])
            else:
                end = piece.end()
                self._leave_unread(clause, line[at:end])
            clause.end = story.marked.offsets[end]
            clause.mentions += tuple(name for mark in line[at:end] for name in story.named(mark))
            _add_cues(clause, line[at:end], line[end : end + 6])
            if not story.quoting:
                story.cast.follow(clause.acts)
            clauses.append(clause)
            at = end
        return clauses

    def _next_predicate(self, at: int, end: int) -> tuple[str, re.Match[str]] | None:
        line = self._story.marked.line
        found = [
            (name, match)
            for name in _PREDICATES
            if (match := LEXICON.pattern(name).search(line, at, end + _PAST_THE_COMMA))
            and match.start() < end
        ]
        return min(found, key=lambda each: each[1].start(), default=None)

    def _with_tail(self, clause: Clause, end: int) -> int:
        """The clause runs on to the comma, unless more happens before it."""
        line = self._story.marked.line
        tail = None if line.startswith(_COMMAS, end - 1) else PIECE.match(line, end)
        if tail is None:
            return end + line.startswith(_COMMAS, end)
        more = self._next_predicate(end, tail.end()) or (claims_of([clause]) and _says(tail[0]))
        return end if more else tail.end()

    def _read(self, clause: Clause, lead: str, name: str, match: re.Match[str]) -> int:
        """Fills in a clause from its predicate, and says where it ends."""
        story = self._story
        self._find_subject(clause, lead, away=name in ("return", "awake", "spy", "miss"))
        people = clause.actors
        if name in _PERCEIVING:
            spies = name == "notice" and _has("unseen", lead)
            return self._minds.perceiving(clause, Kind.SPY if spies else _PERCEIVING[name], match)
        if _has("unreal", lead):
            return match.end()
        if name in _TELLING:
            return self._minds.telling(clause, _TELLING[name], match)
        if name in _PRESENCE:
            place = LEXICON.pattern("quantity").sub("", part(match, "place") or "")
            room = _ANY_ROOM.get(place, place) or None
            clause.acts = [Act(_PRESENCE[name], people, room, lasting=name == "asleep")]
        elif name in ("hidden_from", "seen_by"):
            others = story.who(part(match, "who"), other_than=() if match[0][0] == "趁" else people)
            clause.hidden_from, clause.seen_by = ((), others) if name == "seen_by" else (others, ())
            clause.actors = ()
        else:
            clause.acts = thing_acts(story, clause, name, match)
        return match.end()

    def _find_subject(self, clause: Clause, lead: str, *, away: bool) -> None:
        """In "A 趁 B 不在", B is this clause's subject and A is the next one's."""
        story = self._story
        before, seizes, after = lead.partition("趁")
        if marks := LEXICON.pattern("subject").findall(before):
            story.subject = story.who(marks[-1], absent=away or None)
            story.cast.mention(story.subject, subject=True)
        clause.actors = story.subject
        if seizes and (mark := LEXICON.pattern("subject").search(after)):
            clause.actors = story.who(
                mark[0], absent=True, other_than=story.subject if marks else ()
            )
        clause.mentions = clause.actors

    def _leave_unread(self, clause: Clause, words: str) -> None:
        story = self._story
        if _has("subject", words[:6]):
            self._find_subject(clause, words[:6], away=False)
        if owned := LEXICON.pattern("owns").search(words):
            story.things.thing(owned[1])
        clause.unread, clause.mentions = _says(words), story.subject


def _add_cues(clause: Clause, words: str, following: str) -> None:
    import rjieba

    content = rjieba.cut(LEXICON.pattern("no_content").sub(" ", words))
    clause.words = frozenset(word for word in content if word.isalnum())
    clause.talk = _has("talk", words)
    clause.later = _has("later", words)
    clause.earlier = _has("earlier", words)
    clause.secret = _has("secret", words)
    clause.backdrop = _has("meanwhile", words) and not claims_of([clause])
    someone_else_acts = _has("subject", words) and _has("subject", following)
    if clause.backdrop and someone_else_acts and not clause.acts and clause.actors:
        clause.acts, clause.unread = [Act(Kind.TUNE_OUT, clause.actors)], clause.talk


def _is_left_over(clause: Clause, lead: str, tail: str) -> bool:
    """Whether the words around a predicate say more. After a departure they are its errand."""
    is_errand = clause.has(Kind.LEAVE, Kind.GO, Kind.TUNE_OUT) and not _has("no_errand", tail)
    is_read = clause.acts or clause.seen_by or clause.hidden_from
    return not is_read or _says(lead) or (_says(tail) and not is_errand)


def _says(words: str) -> bool:
    return any(map(str.isalnum, LEXICON.pattern("no_event").sub("", words).replace(QUOTE, "q")))


def _with_names(question: str, story: Story) -> str:
    story.marked = marked = story.people.marked(question, 0, len(question))
    parts = []
    for at, character in enumerate(marked.line):
        names = story.who(character)
        story.cast.mention(names, subject=True)
        parts.append("和".join(names) or question[marked.offsets[at] : marked.offsets[at + 1]])
    return "".join(parts)


def _has(pattern: str, words: str) -> bool:
    return bool(LEXICON.pattern(pattern).search(words))
