"""Who or what the subject of an English clause is."""

import re
from typing import NamedTuple

from actio.supports.starling.grammar.utterance.words import STOP_WORDS, word_set

NAME = r"[A-ZÀ-Þ][\w-]{0,24}(?: [A-ZÀ-Þ][\w-]{1,24})?"

_VAGUE = word_set(
    """everyone everybody someone somebody nobody anyone everything something nothing anything one
    people thing things problem point truth question issue idea reason fact trick best worst rest
    way none neither either today tomorrow yesterday life thanks sorry glad never"""
)
# Nouns that need no article.
_BARE = word_set(
    """lunch dinner breakfast standup stand-up practice rehearsal class meeting launch deadline
    kickoff checkout check-in rent wifi password demo party retro review release payday"""
)
LABEL = re.compile(
    r"\b(?:code|password|passcode|passphrase|pin|number|address|email|name|budget|price|salary|rent"
    r"|colou?r|word|id|total|limit|venue|version|combination|manager|boss|owner|lead|winner|theme)$",
    re.IGNORECASE,
)
_NOUN_PHRASE = re.compile(
    r"(?:(the|our|my|his|her|their) |(\w+)'s )?((?:[\w#&/-]+ ){0,3}[\w#&/-]+)", re.IGNORECASE
)


def is_name(words: str) -> bool:
    first = words.partition(" ")[0].lower()
    common = first != "will" and (first in STOP_WORDS or first in _VAGUE or first in _BARE)
    return not common and re.fullmatch(NAME, words) is not None


def is_occasion(subject: str) -> bool:
    """Whether it is something that people arrange, such as a meeting."""
    return subject.lower().rpartition(" ")[2] in _BARE


class Voice(NamedTuple):
    """Who "I" is, and in hearsay who "he" or "she" is."""

    speaker: str
    source: str | None = None

    def person(self, words: str) -> str | None:
        if words.lower() in ("i", "we"):
            return self.speaker
        if words.lower() in ("he", "she", "they"):
            return self.source
        return words if is_name(words) else None

    def subject(self, words: str) -> str | None:
        """A thing's name: "meeting" for "the meeting", "Ann's car" for Ann's "my car"."""
        phrase = _NOUN_PHRASE.fullmatch(words)
        if not phrase:
            return None
        determiner, owner, noun = (phrase[1] or "").lower(), phrase[2], phrase[3]
        parts = noun.lower().split()
        if parts[-1] in _VAGUE or not STOP_WORDS.isdisjoint(parts):
            return None
        if determiner in ("my", "his", "her", "their"):
            owner = self.speaker if determiner == "my" else self.source
            return f"{owner}'s {noun}" if owner else None
        if owner:
            return f"{owner}'s {noun}"
        if determiner:
            return noun
        return noun.lower() if parts[-1] in _BARE or LABEL.search(noun) else None
