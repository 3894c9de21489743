"""The text that a model read, as the judge of what the model says about it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from actio.sentences import sentences_of
from actio.supports.starling.grammar.utterance.words import terms

Item = TypeVar("Item", bound=BaseModel)
Checked = TypeVar("Checked")

_SHOWN = 200
_NEGATION = re.compile(r"\b(?:not|never|no|nor|without|nobody)\b|n['’]t\b|[不没未]", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;，；]| (?:but|and|so|because|while) ")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zà-ɏ\u3400-\u9fff]")


@dataclass(frozen=True, slots=True)
class Rejection:
    item: str
    """The start of what the model wrote. It may hold users' text."""
    reason: str


class UnsupportedError(Exception):
    """The text does not bear out an item. It becomes a `Rejection`, and never leaves the reader."""


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.sentences = sentences_of(text)

    def locate(self, quote: str, start: int = 0) -> int:
        """The sentence that holds a quote. Of several, the first from `start` on."""
        found = [i for i, sentence in enumerate(self.sentences) if quote and quote in sentence]
        if not found:
            raise UnsupportedError("its quote is not in the text")
        return next((index for index in found if index >= start), found[0])

    def require_person(self, name: str) -> None:
        if not holds_phrase(self.text, name):
            raise UnsupportedError("it names a person who is not in the text")


def holds_phrase(text: str, phrase: str) -> bool:
    pattern = rf"(?<![a-z0-9]){re.escape(phrase.casefold())}(?![a-z0-9])"
    return bool(phrase) and re.search(pattern, text.casefold()) is not None


def supports(text: str, words: str) -> bool:
    """Whether the text has the words, or all their content words in some form."""
    if holds_phrase(text, words):
        return True
    wanted = set(terms(words))
    return bool(wanted) and wanted <= set(terms(text)) and not _OTHER_SCRIPT.search(words.lower())


def denies(text: str) -> bool:
    return _NEGATION.search(text) is not None


def require_value(quote: str, attribute: str, value: str) -> None:
    """The quote must give the value, and affirm or deny it as the claim does."""
    if not supports(quote, value):
        raise UnsupportedError("its value is not in its quote")
    clause = next((part for part in _CLAUSE_END.split(quote) if supports(part, value)), quote)
    is_denial = denies(f"{attribute} {value}")
    if denies(clause) and not is_denial and attribute != "dislikes":
        raise UnsupportedError("its quote denies it")
    if is_denial and not denies(quote):
        raise UnsupportedError("its quote does not deny it")


def accepted(
    items: Sequence[Any],
    shape: type[Item],
    check: Callable[[Item], Checked],
    rejected: list[Rejection],
) -> Iterator[Checked]:
    """What `check` makes of each sound item. The others are added to `rejected`."""
    for item in items:
        try:
            yield check(shape.model_validate(item))
        except ValidationError:
            rejected.append(rejection(item, "it does not fit the schema"))
        except UnsupportedError as error:
            rejected.append(rejection(item, str(error)))


def rejection(item: object, reason: str) -> Rejection:
    return Rejection(str(item)[:_SHOWN], reason)
