"""New words for an event. Of what derives from it, only that goes which repeats the words cut."""

import re
from collections.abc import Iterator, Set
from dataclasses import replace

import orjson

from actio.memory.change import Change
from actio.memory.erasure import forget_derived
from actio.memory.event import Event
from actio.memory.fingerprint import fingerprint
from actio.memory.words import terms

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


def edit_text(change: Change, event: Event, text: str) -> None:
    """It cancels a release: what the speaker released was the old words."""
    cuts = bool(_words(event.text) - _words(text))
    forget_derived(change, event)
    if cuts:
        change.take_back(event)
        for reply in [*_repeating(change, event, terms_cut(event.text, text))]:
            _silence(change, reply)
    former = tuple(map(change.space.seal.of, event.fingerprints))
    change.amend(
        event.key,
        text=text,
        fingerprints=former and (*former, fingerprint(event.person or "", text)),
        edited_at=change.position,
        cut_at=change.position if cuts else event.last_cut,
        released_to=(),
        released_to_all=False,
    )


def terms_cut(before: str, after: str) -> set[str]:
    return set(terms(before)) - set(terms(after))


def repeats(cut: Set[str], text: str, tool_calls: object = None) -> bool:
    arguments = orjson.dumps(tool_calls).decode() if tool_calls else ""
    # Arguments are JSON within JSON, where an escape would run into the word after it.
    return not cut.isdisjoint(terms(f"{text} {_unescaped(arguments)}"))


def _unescaped(arguments: str) -> str:
    letters = re.sub(r"\\+u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), arguments)
    return re.sub(r"\\+[nrt]", " ", letters.encode(errors="ignore").decode())


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _repeating(change: Change, source: Event, cut: Set[str]) -> Iterator[Event]:
    indexed = change.space.index.having(cut)
    for key in change.space.descendants(source.key) if cut else ():
        event = change.events[key]
        reply = event.reply
        calls = (*reply.tool_calls, *(reply.thoughts or {}).values()) if reply else None
        if event.is_talk and not calls:
            if event.position in indexed:
                yield event
        elif repeats(cut, _unescaped(event.text), calls):
            yield event


def _silence(change: Change, reply: Event) -> None:
    """Its audience and sources stay, since later replies inherit their readers through it."""
    change.take_back(reply)
    forget_derived(change, reply)
    change.put(replace(reply, text="", reply=None, erased=True))
