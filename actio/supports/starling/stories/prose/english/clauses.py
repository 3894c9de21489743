"""Cuts a sentence into clauses, each with one verb."""

from dataclasses import dataclass
from itertools import pairwise

from actio.supports.starling.grammar.english.words import (
    AUXILIARY,
    KNOWN_VERBS,
    LEXICON,
    LINKS,
    OPENERS,
    Word,
    is_content,
    singular,
)

_BREAKS = LINKS | {",", ";", ":"}
_NOMINALS = frozenset({"@", "it", "there", "this", "that", '"', "nothing", "everything"})
_OPENS_OBJECT = OPENERS | {"@", "@s", "it"}
_SUBJECT_REACH = 12
_LONGEST_CLAUSE = 70


@dataclass(slots=True)
class Segment:
    words: list[Word]
    verb: int | None
    """Where the verb and its auxiliaries start."""
    link: str = ""
    """The conjunction or relative pronoun that opens it."""


def segments_of(words: list[Word]) -> list[Segment]:
    segments: list[Segment] = []
    start = 0
    while start < len(words):
        window = words[start : start + _LONGEST_CLAUSE]
        body = _past_links(window, 0)
        verb = find_verb(window, body, len(window), continues=start > 0)
        end = _clause_end(window, verb) if verb is not None else len(window)
        opening = [word.low for word in window[:body]]
        opening += [w.low for w in window[body : verb or 0] if w.low in LEXICON["subordinator"]]
        link = next((low for low in reversed(opening) if low in _BREAKS - {","}), "")
        segments.append(Segment(window[:end], verb, link))
        start += end
    return segments


def complement_of(words: list[Word]) -> Segment | None:
    """The clause after "saw" or "said", as in "saw Bo move it" and "said that it is in the box"."""
    lows = [word.low for word in words]
    start = lows.index("that") + 1 if "that" in lows[:8] else 0
    if not {"where", "what", "if", "whether"}.isdisjoint(lows[: start + 2]):
        return None
    inner = words[start:]
    if len(inner) > 1 and inner[0].low == "@s" and inner[1].entry.form == "ing":
        inner[0].low = "@"
    if len(inner) > 1 and inner[0].low == "@" and inner[1].entry.verb:
        return Segment(inner, 1)
    verb = find_verb(inner, 0, len(inner), continues=False)
    bare = (
        at
        for at, (word, after) in enumerate(pairwise(inner[:6]))
        if at > 1 and word.low in LEXICON["motion"] and after.low in LEXICON["locative"]
    )
    verb = next(bare, None) if verb is None else verb
    return None if verb is None else Segment(inner, verb)


def _past_links(words: list[Word], at: int) -> int:
    while at < len(words) and (words[at].low in _BREAKS or words[at].entry.adverb):
        at += 1
    return at


def find_verb(words: list[Word], start: int, end: int, *, continues: bool) -> int | None:
    """The first verb of a clause. One that `continues` another needs no subject of its own."""
    before: Word | None = None
    for at in range(start, min(end, len(words))):
        word = words[at]
        if word.entry.adverb or word.low in ("who", "not", "never"):
            continue
        if (word.entry.verb or word.low in AUXILIARY) and _is_verb(words, at, before, continues):
            return at
        before = word
    return None


def _is_verb(words: list[Word], at: int, before: Word | None, continues: bool) -> bool:
    word = words[at]
    after = words[at + 1] if at + 1 < len(words) else None
    if before and (before.low in OPENERS - {"that", "this", "both"} or before.low in ("@s", "'s")):
        return False
    if before and (before.low in LEXICON["preposition"] or before.low in ("and", "or")):
        if word.low in AUXILIARY and before.low in LEXICON["particle"]:
            return True
        return before.low in ("after", "before", "upon", "on") and word.entry.form == "ing"
    if word.low in AUXILIARY:
        return True
    if before is None or before.low == ",":
        return _opens_predicate(word, after, continues or before is not None)
    if before.low in _NOMINALS:
        return word.entry.form != "ing"
    # After "a seagull", "pecks" cannot be a plural noun.
    opener = next((w.low for w in reversed(words[max(at - 3, 0) : at]) if not is_content(w)), "")
    if opener in ("a", "an") and word.entry.form == "present" and after and not is_content(after):
        return bool(before.entry.noun) or not before.entry.known
    return _follows_noun(word, before, after)


def _opens_predicate(word: Word, after: Word | None, continues: bool) -> bool:
    if after and (after.low in AUXILIARY or (is_content(after) and after.entry.form == "past")):
        return False
    takes_more = after is not None and not is_content(after) and after.low not in _BREAKS
    if word.entry.form == "ing":
        return takes_more or word.entry.verb in KNOWN_VERBS
    if not continues:
        return False
    if word.entry.form == "past":
        return word.entry.verb in KNOWN_VERBS or not (after and after.entry.noun)
    if word.entry.verb in LEXICON["leave"] or not word.entry.noun:
        return True
    takes_object = after is not None and after.low in _OPENS_OBJECT
    bare_object = after is not None and is_content(after) and word.entry.form == "present"
    return takes_object or ((takes_more or bare_object) and word.entry.verb in KNOWN_VERBS)


def _follows_noun(word: Word, before: Word, after: Word | None) -> bool:
    if not is_content(before) or word.entry.form == "ing":
        return False
    if before.entry.adjective and not before.entry.noun:
        return False
    if word.entry.form == "past":
        return True
    if word.entry.form == "base" and singular(before.low) == before.low:
        return False
    if not word.entry.noun:
        return True
    if after is None or after.low in AUXILIARY or after.entry.form == "past" or after.low == "of":
        return False
    if after.low in _OPENS_OBJECT or word.entry.verb in KNOWN_VERBS:
        return True
    # "The dog chews on it", but not "the car keys on the hook".
    return (
        after.low in LEXICON["preposition"] and before.low in LEXICON["agent"] | LEXICON["animal"]
    )


def _clause_end(words: list[Word], verb: int) -> int:
    for at in range(verb + 1, len(words)):
        if words[at].low in _BREAKS and _opens_clause(words, at):
            return at + (words[at].low in (",", ";", ":"))
    return len(words)


def _opens_clause(words: list[Word], at: int) -> bool:
    link = words[at].low
    body = _past_links(words, at)
    if link == ";":
        return True
    if link == "where" and words[at - 1].low in ("@", "know", "knew", "knows", "see", "saw"):
        return False
    reach = body
    while reach < min(len(words), body + _SUBJECT_REACH) and words[reach].low not in _BREAKS:
        reach += 1
    if find_verb(words, body, reach, continues=True) is not None:
        return not (link == "and" and _continues_list(words, body, reach))
    lows = [word.low for word in words[body : body + 3]]
    if lows[:2] == ["@", ","] and lows[2:] != ["@"] and any(w.low in LINKS for w in words[at:body]):
        return find_verb(words, body, body + _SUBJECT_REACH, continues=False) is not None
    # "..., but unknown to Bo, Ann was watching"
    aside = any(word.low in ("but", "and") for word in words[at:body]) and body < reach < len(words)
    if aside and words[body].low not in OPENERS and words[reach].low == ",":
        opens = words[body].low in LEXICON["preposition"] or words[body].low.startswith("un")
        return opens and _opens_clause(words, reach)
    return False


def _continues_list(words: list[Word], body: int, reach: int) -> bool:
    """Whether "and the ball in the box Ann made" is more object, though it holds a verb."""
    verb = find_verb(words, body, reach, continues=True) or body
    between = [word.low for word in words[body:verb]]
    return len(between) > 1 and between[0] in OPENERS and between[-1] in ("@", "that")
