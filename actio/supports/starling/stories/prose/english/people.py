"""Finds who is mentioned, and folds each mention into one word."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from actio.supports.starling.grammar.english.words import (
    AUXILIARY,
    CLOSED,
    LEXICON,
    NO_ENTRY,
    OPENERS,
    Word,
    is_content,
    singular,
)
from actio.supports.starling.stories.prose.cast import Cast, Gender

_ROLES = LEXICON["role"] | LEXICON["woman"] | LEXICON["man"]
_FIRST_NAMES = LEXICON["female_name"] | LEXICON["male_name"]
_FEMALE = LEXICON["woman"] | LEXICON["female_name"] | {"mrs", "ms", "miss", "countess"}
_MALE = LEXICON["man"] | LEXICON["male_name"] | {"mr", "sir", "lord"}
_ONLY_PEOPLE_DO = LEXICON["think"] | {"put", "hide", "enter", "exit", "tell", "walk", "tuck", "see"}
_PEOPLE_DO = _ONLY_PEOPLE_DO.union(
    *(LEXICON[name] for name in ("leave", "arrive", "return", "motion", "put", "take", "tell"))
)
_NEVER_NAMES = LEXICON["time"] | LEXICON["room"] | {"unbeknownst", "unbeknown", "ok", "okay", "tv"}
_SAME_ROLE = dict.fromkeys(("mom", "mum", "mommy", "mummy", "mama"), "mother")
_SAME_ROLE |= dict.fromkeys(("dad", "daddy", "papa"), "father")
_SAME_ROLE |= {"grandma": "grandmother", "granny": "grandmother", "grandpa": "grandfather"}
_PLACE_MARKS = frozenset({"in", "at", "the", "a", "an", "of", "into", "on", "labeled", "labelled"})
# After "Kavi is a chef", "the chef" is Kavi, and "another chef" is not.
_SOMEONE_ELSE = frozenset({"another", "other", "new", "second", "different", "fellow"})
_LONGEST_NAME = 3


class People:
    """Learns a story's names from all of its sentences, then marks them in any sentence."""

    def __init__(self, sentences: Sequence[list[Word]], cast: Cast) -> None:
        self._cast = cast
        self._name_words: set[str] = set()
        self._roles: set[str] = set()
        self._names: dict[str, str] = {}
        """The name for each way of saying it, in lower case and without spaces."""
        spellings = Counter(word.text for words in sentences for word in words)
        for words in sentences:
            for at, word in enumerate(words):
                always_capital = spellings[word.text] > 1 and word.low not in spellings
                if _looks_like_name(words, at, always_capital=always_capital):
                    self._name_words.add(word.low)
                elif _acts_like_person(words, at):
                    self._roles.add(word.low)

    def marked(self, words: list[Word]) -> list[Word]:
        """The words, with each mention of a person or a list of people as one `@` or `@s`."""
        marked: list[Word] = []
        at = 0
        while at < len(words):
            word, at = self._next(words, at, marked)
            if word.low == "@" and at < len(words) and words[at].low == "'s":
                word.low, word.end, at = "@s", words[at].end, at + 1
            marked.append(word)
        return _with_lists_folded(marked)

    def _next(self, words: list[Word], at: int, marked: list[Word]) -> tuple[Word, int]:
        word = words[at]
        following = words[at + 1] if at + 1 < len(words) else None
        if word.low in LEXICON["possessive"] and (word.low != "her" or _is_owned(following)):
            return _mention("@s", word, word, (word.low,)), at + 1
        if word.low in LEXICON["personal"]:
            return _mention("@", word, word, (word.low,)), at + 1
        if word.low == "no" and following and following.low == "one":
            return _mention("@", word, following, ("nobody",)), at + 2
        if (end := self._name_end(words, at)) > at:
            name = self._name(words[at:end])
            return _mention("@", word, words[end - 1], (name,)), self._past_role(words, end, name)
        if self._is_role(word) and not _modifies(word, following):
            return self._role(words, at, marked)
        return word, at + 1

    def _is_role(self, word: Word) -> bool:
        return word.low in self._roles or word.low in _ROLES or singular(word.low) in _ROLES

    def _name_end(self, words: list[Word], at: int) -> int:
        if "".join(word.low for word in words[at : at + 2]) in self._names and at + 1 < len(words):
            return at + 2
        end = at
        for word in words[at : at + _LONGEST_NAME]:
            capital = word.text[0].isupper() and word.low[0].isalpha()
            titled = capital and word.low in LEXICON["title"] and end == at
            is_name = word.low in self._name_words or word.low in self._names
            if end > at:
                fits = capital and word.low not in CLOSED and word.low not in _NEVER_NAMES
            elif word.low in CLOSED:
                fits = capital and is_name and not _opens_question(words, at)
            else:
                common = word.entry.known and at > 0 and words[at - 1].low in OPENERS
                fits = titled or (is_name and (capital or not common) and word.low not in _ROLES)
            if not fits:
                break
            end += 1
        return at if end == at + 1 and words[at].low in _ROLES else end

    def _name(self, words: list[Word]) -> str:
        key = "".join(word.low for word in words)
        if key not in self._names:
            dotted = (f"{w.text}." if w.end + 1 < n.start else w.text for w, n in pairwise(words))
            parts = (*dotted, words[-1].text)
            name = self._names.get(words[0].low) if len(words) == 2 else None
            self._names[key] = name if name and " " not in name else " ".join(parts)
            self._cast.add(self._names[key], _gender(words[0].low))
            if len(words) > 1:
                short = words[0] if words[0].low in _FIRST_NAMES else words[-1]
                self._names.setdefault(short.low, self._names[key])
        return self._names[key]

    def _role(self, words: list[Word], at: int, marked: list[Word]) -> tuple[Word, int]:
        """Reads "her little brother", and the name that may follow."""
        word = first = words[at]
        role = _SAME_ROLE.get(word.low, word.low)
        for back in range(1, min(len(marked), 4) + 1):
            if marked[-back].low in OPENERS or marked[-back].low == "@s":
                first = marked[-back]
                del marked[-back:]
                break
            if not is_content(marked[-back]):
                break
        after = at + 1
        lows = [each.low for each in words[after : after + 1]]
        start = after + (lows in ([","], ["named"], ["called"]))
        end = self._name_end(words, start)
        closed = end == len(words) or (end < len(words) and words[end].low == ",")
        listed = lows == [","] and role != singular(role)
        if end > start and not listed and (lows != [","] or closed):
            name = self._names[role] = self._name(words[start:end])
            self._cast.add(name, _gender(role))
            skip = lows == [","] and end < len(words)
            return _mention("@", first, words[end - 1], (name,)), end + skip
        name = self._names.setdefault(role, word.text if first is word else word.low)
        described = {each.low for each in words[:at] if each.start >= first.start}
        if described & _SOMEONE_ELSE and name != word.low and not _follows_copula(marked):
            name = word.low
        self._cast.add(name, _gender(role))
        return _mention("@", first, word, (name,)), after

    def _past_role(self, words: list[Word], end: int, name: str) -> int:
        """Skips the role in "Tom, her brother, ...", and learns the one in "Tom is a baker"."""
        tail = words[end : end + 7]
        if len(tail) < 3 or tail[0].low not in (",", "is", "was"):
            return end
        if tail[1].low not in OPENERS and tail[2].low != "'s":
            return end
        for at, word in enumerate(tail[1:], 1):
            if self._is_role(word):
                closed = at + 1 < len(tail) and tail[at + 1].low == ","
                if tail[0].low != "," or closed:
                    self._names.setdefault(_SAME_ROLE.get(word.low, word.low), name)
                    self._cast.add(name, _gender(word.low))
                return end + at + 2 if tail[0].low == "," and closed else end
            if at > 1 and not is_content(word) and word.low != "'s":
                break
        return end


def _mention(low: str, first: Word, last: Word, names: tuple[str, ...]) -> Word:
    return Word(last.text, low, first.start, last.end, NO_ENTRY, names)


def _follows_copula(marked: list[Word]) -> bool:
    return bool(marked) and marked[-1].low in ("is", "was", "as")


def _gender(low: str) -> Gender | None:
    return "female" if low in _FEMALE else "male" if low in _MALE else None


def _is_owned(word: Word | None) -> bool:
    """Whether "her" before this word is a possessive."""
    if word is None or not (is_content(word) or word.low == "back"):
        return False
    return bool(word.entry.noun or word.entry.adjective or not word.entry.verb) and (
        word.low not in ("move", "put", "hide", "take", "do", "know")
    )


def _modifies(word: Word, following: Word | None) -> bool:
    """Whether a role only describes a thing, as in "the dog bowl"."""
    if following is None or not is_content(following) or following.text[0].isupper():
        return False
    if following.low in LEXICON["furniture"] or following.low in LEXICON["room"]:
        return True
    return bool(following.entry.noun) and not following.entry.verb and word.low in _ROLES


def _opens_question(words: list[Word], at: int) -> bool:
    return at + 1 < len(words) and (words[at + 1].text[0].isupper() or words[at + 1].low in OPENERS)


def _verb_after(words: list[Word], at: int) -> Word | None:
    for word in words[at + 1 : at + 4]:
        if not word.entry.adverb:
            return word if word.entry.form in ("past", "present") or word.low in AUXILIARY else None
    return None


def _looks_like_name(words: list[Word], at: int, *, always_capital: bool) -> bool:
    word = words[at]
    before = words[at - 1].low if at else ""
    if not word.low.replace("-", "").isalpha() or word.low in _ROLES:
        return False
    capital, verb = word.text[0].isupper(), _verb_after(words, at)
    if word.low in _FIRST_NAMES and word.low not in CLOSED:
        return capital or (before not in OPENERS and (not word.entry.known or verb is not None))
    if word.low in CLOSED or word.low in _NEVER_NAMES:
        return capital and word.low in ("will", "may") and (at > 0 or verb is not None)
    coordinated = at + 1 < len(words) and words[at + 1].low in ("and", "'s")
    if not capital:
        opens = before in ("", ",", "and", "then", "while", "when", "but")
        return opens and not word.entry.known and (verb is not None or coordinated)
    if at and before not in ('"', ":"):
        placed = before in _PLACE_MARKS or before in ("to", "from")
        placed &= not (before == "to" and at > 1 and words[at - 2].entry.verb in LEXICON["tell"])
        return not (placed and (verb is None or before in OPENERS)) and not word.text.isupper()
    if not word.entry.known:
        return not word.low.endswith("ly") or verb is not None
    acts = verb is not None and verb.entry.verb in _PEOPLE_DO and word.entry.form != "ing"
    acts |= always_capital and verb is not None
    paired = coordinated and at + 2 < len(words) and words[at + 2].text[0].isupper()
    return paired or (acts and singular(word.low) == word.low)


def _acts_like_person(words: list[Word], at: int) -> bool:
    """Whether "the ranger" does what only people do."""
    if not at or words[at - 1].low not in OPENERS or not is_content(words[at]):
        return False
    if at > 1 and words[at - 2].low in LEXICON["preposition"]:
        return False
    verb = _verb_after(words, at)
    if verb is None or words[at].low in LEXICON["label"] or words[at].low in LEXICON["furniture"]:
        return False
    if words[at].low in LEXICON["animal"]:
        takes_object = any(
            word.low in OPENERS or word.low == "it" for word in words[at + 2 : at + 3]
        )
        return takes_object and verb.entry.verb in _PEOPLE_DO
    agent = words[at].low.endswith(("er", "or", "ist", "ian", "man", "ant"))
    return verb.entry.verb in (_PEOPLE_DO if agent else _ONLY_PEOPLE_DO) and verb.low != "hidden"


def _with_lists_folded(words: list[Word]) -> list[Word]:
    folded: list[Word] = []
    at = 0
    while at < len(words):
        end = _list_end(words, at)
        if end > at + 1:
            names = tuple(name for word in words[at:end] for name in word.names)
            folded.append(_mention("@", words[at], words[end - 1], names))
        else:
            folded.append(words[at])
        at = end
    return folded


def _list_end(words: list[Word], at: int) -> int:
    """The end of "Ann, Bo and Cy", if such a list starts here."""
    if words[at].low != "@" or words[at].text in ("friends", "colleagues", "children", "kids"):
        return at + 1
    lows = [word.low for word in words[at : at + 40]]
    length = 1
    while lows[length : length + 2] == [",", "@"]:
        length += 2
    if lows[length : length + 3] == [",", "and", "@"] and length > 1:
        length += 1
    if lows[length : length + 2] not in (["and", "@"], ["nor", "@"]):
        return at + 1
    end = at + length + 2
    before = words[at - 1] if at else None
    is_object = before is not None and (before.low in LEXICON["preposition"] or before.entry.verb)
    if is_object and _verb_after(words, end - 1) and before and before.low not in AUXILIARY:
        return at + 1
    return end
