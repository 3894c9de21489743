"""Splits English into words and says what each could be, from lemminflect's dictionary."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from actio.supports.starling.grammar.lexicon import Lexicon

LEXICON = Lexicon(__package__)
AUXILIARY = LEXICON["be"] | LEXICON["have"] | LEXICON["do"] | LEXICON["modal"]
LINKS = LEXICON["coordinator"] | LEXICON["subordinator"] | LEXICON["relative"]
OPENERS = LEXICON["determiner"] | LEXICON["possessive"]
CLOSED = AUXILIARY.union(
    LINKS,
    OPENERS,
    *(LEXICON[name] for name in ("personal", "thing_pronoun", "negation", "other_function")),
    *(LEXICON[name] for name in ("preposition", "particle", "adverb")),
)
KNOWN_VERBS = frozenset().union(
    *(LEXICON[name] for name in ("motion", "leave", "arrive", "return", "put", "take", "give")),
    *(LEXICON[name] for name in ("consume", "swap", "fill", "rest", "hold", "perceive", "tell")),
    *(LEXICON[name] for name in ("think", "intend", "proceed", "harmless")),
)

Form = Literal["base", "present", "past", "ing"]

_TOKEN = re.compile(
    r"""(?P<quote>"[^"\n]{1,600}"|“[^“”\n]{1,600}”|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,200}['’](?!\w))"""
    r"|\d{1,2}:\d\d|[ap]\.m\b|o['’]clock|can(?=not\b)|\w{1,12}(?=n['’]t\b)|n['’]t\b"
    r"|['’](?:s|d|ll|ve|re|m)\b|(?<=s)['’]|\w+(?:-\w+){0,4}|[,;:—–(]|--| - "
)
_VERB_FOLLOWS = re.compile(
    r"not| (?!(?:and|of|in|on|to|is|was|with|by|for|before|while)\b)[a-zA-Z]"
)
_SPELLED_OUT = {"n't": "not", "'d": "had", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}
_SPELLED_OUT |= {"'": "'s", "—": ";", "–": ";", "--": ";", " - ": ";", "(": ","}
_BEFORE_NOT = {"ca": "can", "wo": "will"}
_TAKES_IS = frozenset({"it", "he", "she", "that", "there", "what", "where", "who"})
_EVERYDAY_VERBS = {"saw": "see", "found": "find", "left": "leave", "lay": "lie", "fell": "fall"}
_EVERYDAY_VERBS |= {"felt": "feel", "texted": "text", "texts": "text", "snuck": "sneak"}


@dataclass(frozen=True, slots=True)
class Entry:
    """What the dictionary says of a spelling."""

    verb: str | None
    form: Form | None
    noun: str | None
    adjective: bool
    adverb: bool

    @property
    def known(self) -> bool:
        return bool(self.verb or self.noun or self.adjective or self.adverb)


@dataclass(slots=True)
class Word:
    text: str
    low: str
    """Lower case. `@` for people, `@s` for their possessive and `"` for a quotation."""
    start: int
    end: int
    entry: Entry
    names: tuple[str, ...] = ()
    """For `@` and `@s`: names, or pronouns that are still to be resolved."""


NO_ENTRY = Entry(None, None, None, adjective=False, adverb=False)


@lru_cache(maxsize=20_000)
def look_up(low: str) -> Entry:
    from lemminflect import getAllLemmas

    if low in CLOSED and low not in AUXILIARY:
        return Entry(None, None, None, adjective=False, adverb=low in LEXICON["adverb"])
    lemmas = getAllLemmas(low.removeprefix("re-"))
    verb = _EVERYDAY_VERBS.get(low) or next(iter(lemmas.get("VERB", ())), None)
    if verb and low.startswith("re-"):
        verb = f"re-{verb}"
    if (
        not lemmas
        and low.startswith("re")
        and len(low) > 5
        and look_up(low[2:]).verb in LEXICON["put"]
    ):
        return look_up(low[2:])
    if not lemmas and not verb and len(low) > 5 and low.isalpha() and low.endswith("ed"):
        verb = low[:-1] if low[:-1] in KNOWN_VERBS else low[:-2]
    adverb = low.endswith("ly") and low not in LEXICON["not_adverb"] and "NOUN" not in lemmas
    noun = min(lemmas.get("NOUN", ()), key=len, default=None)
    return Entry(verb, _form(low, verb) if verb else None, noun, "ADJ" in lemmas, adverb)


def _form(low: str, verb: str) -> Form:
    if low in LEXICON["same_in_past"]:
        return "past"
    if low == verb:
        return "base"
    if low.endswith("ing"):
        return "ing"
    return "present" if low.endswith("s") else "past"


def singular(low: str) -> str:
    entry = look_up(low)
    if entry.noun:
        return entry.noun
    return low[:-1] if low.endswith("s") and not low.endswith("ss") and len(low) > 3 else low


def stem(low: str) -> str:
    """One spelling for a word's noun and verb forms."""
    return look_up(low).verb or singular(low)


def words_of(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    words: list[Word] = []
    for token in _TOKEN.finditer(text, start, len(text) if end is None else end):
        low = '"' if token["quote"] else token[0].lower().replace("’", "'")
        if low == "n't" and words and words[-1].low in _BEFORE_NOT:
            words[-1].low = _BEFORE_NOT[words[-1].low]
        low = _SPELLED_OUT.get(low, low)
        if low == "'s" and words and words[-1].low in _TAKES_IS:
            low = "is"
        if (
            low == "can"
            and words
            and (words[-1].low in OPENERS or not _VERB_FOLLOWS.match(text, token.end()))
        ):
            low = "tin"
        if low == "till" and words and words[-1].low in OPENERS:
            low = "register"
        words.append(Word(token[0], low, token.start(), token.end(), look_up(low)))
    return words


def is_a_word(text: str) -> bool:
    """Whether the dictionary has it, as it has few names."""
    return text.lower() in CLOSED or look_up(text.lower()).known


def is_content(word: Word) -> bool:
    return word.low[0].isalnum() and word.low not in CLOSED and not word.entry.adverb


def is_english(text: str) -> bool:
    """Whether most words of a text in Latin letters, names aside, are English."""
    sample = [word for word in words_of(text[:2000]) if word.low.isalpha()]
    plain = [word for word in sample if word.text.islower()] or sample
    known = sum(word.low in CLOSED or word.entry.known for word in plain)
    return known >= 0.62 * len(plain)
