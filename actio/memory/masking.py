"""Takes forgotten values out of a line as it is shown. The stored line keeps them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from actio.memory.event import ASSISTANT, Event
from actio.memory.space import Space
from actio.memory.withholding import Value, Withholding
from actio.memory.words import terms

MASK = "[forgotten]"

# Scripts that have no spaces have no edges to their words.
_LETTER = r"[^\W_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_PIECE = re.compile(r"\d+|[^\W\d_]+")
_RUN_OF_MASKS = re.compile(rf"{re.escape(MASK)}(?:\W{{0,3}}{re.escape(MASK)})+")


def shown(space: Space, event: Event) -> str:
    return masked(event.text, hidden_in(space, event, space.withholdings.forgetting.values()))


def hidden_in(space: Space, event: Event, withholdings: Iterable[Withholding]) -> Iterator[str]:
    """The words that these withholdings take out of an event."""
    folded = None
    for each in withholdings:
        if each.order == event.position or event.follows == space.at[each.order].key:
            # On the OpenAI route, a person's next message follows the order too.
            yield from each.topic if event.reply or each.order == event.position else ()
        for value in each.values:
            folded = folded or event.text.casefold()
            if _telltale(value.text) in folded and _reaches(space, each, value, event):
                yield value.text


def masked(text: str, words: Iterable[str]) -> str:
    before = text
    for each in sorted(words, key=len, reverse=True):
        text = pattern_of(each).sub(MASK, text)
    return text if text == before else _RUN_OF_MASKS.sub(MASK, text)


@lru_cache(maxsize=4096)
def pattern_of(words: str) -> re.Pattern[str]:
    """Finds them whatever their case, and however their letters and digits are set apart."""
    spaced = (r"[- ]?".join(p) if p.isdigit() else re.escape(p) for p in _PIECE.findall(words))
    pieces = r"[\W_]{0,3}".join(spaced) or re.escape(words)
    start = f"(?<!{_LETTER})" if re.match(_LETTER, words) else ""
    end = f"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else ""
    return re.compile(rf"{re.escape(MASK)}|{start}{pieces}{end}", re.IGNORECASE)


def holds(text: str, words: str) -> bool:
    found = pattern_of(words).finditer(text) if _telltale(words) in text.casefold() else ()
    return any(match[0] != MASK for match in found)


def lines_with(space: Space, words: str) -> list[Event]:
    """Oldest first."""
    likely = space.index.having(terms(f"{words} {''.join(filter(str.isalnum, words))}"))
    return [space.at[at] for at in sorted(likely) if holds(space.at[at].text, words)]


@lru_cache(maxsize=4096)
def _telltale(words: str) -> str:
    """What any form of them must have, which is far quicker to look for."""
    pieces = (piece[:2] if piece.isdigit() else piece for piece in _PIECE.findall(words.casefold()))
    return max(pieces, key=len, default="")


def _reaches(space: Space, withholding: Withholding, value: Value, event: Event) -> bool:
    """A member's order covers their own words, and what others and replies have from them."""
    teller = (event.reply.asked_by if event.reply else event.person) or ASSISTANT
    if withholding.moderated or teller == withholding.by:
        return True
    origin = space.at.get(value.origin or 0)
    if origin is None or event.position < origin.position:
        return False
    return bool(event.reply) or origin.erased or space.could_read(teller, origin)
