"""Finds the sentences of a text, in any language."""

import re
from collections.abc import Iterator

_QUOTED = r'"[^"\n]{1,600}"|“[^“”\n]{1,600}”|「[^「」\n]{1,600}」'
_MARK = re.compile(rf"{_QUOTED}|[.!?…]{{1,9}}[)'’]?(?=\s|$)|[。！？]{{1,9}}|\n")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|St|vs|e\.g|i\.e|[ap]\.m)$")
_NUMBERING = re.compile(r"\s*(?:(?:\d{1,3}[.):、]?|[-*•])[ \t]+(?![a-z]))?")
_NUMBER_ALONE = re.compile(r"\s*\d{1,3}")
_GOES_ON = re.compile(r"[ \t]*[a-z]")
_ATTRIBUTION = re.compile(
    r" ?(?:[a-z]|(?:[A-Z][\w.]{0,20} ){1,2}(?:said|says|told|tells|asked|asks|whisper|shout|call"
    r"|repli|lied|yell|announc|explain|text))|[^，。！？“”]{1,10}[说道][。，]"
)
_WRAPPED_WIDTH = 60


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without list numbers. A quotation is never split."""
    start = 0
    for mark in _MARK.finditer(text):
        if _ends_sentence(text, start, mark):
            yield from _trimmed(text, start, mark.end())
            start = mark.end()
    yield from _trimmed(text, start, len(text))


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_sentence(text: str, start: int, mark: re.Match[str]) -> bool:
    found, at = mark[0], mark.start()
    if found == "\n":
        wrapped = "\n" not in text[max(at - _WRAPPED_WIDTH, 0) : at] and at >= _WRAPPED_WIDTH
        return not (wrapped and (_GOES_ON.match(text, at + 1) or text[at - 1] == ","))
    if found[0] in '"“「':
        return found[-2] in ".!?。！？" and not _ATTRIBUTION.match(text, mark.end())
    if found == ".":
        if _TITLE.search(text, max(at - 5, 0), at):
            return text[at - 2 : at] == ".m" and not _GOES_ON.match(text, at + 1)
        return not (at - start < 9 and _NUMBER_ALONE.fullmatch(text, start, at))
    return True


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    numbering = _NUMBERING.match(text, start, end)
    start = numbering.end() if numbering else start
    end = start + len(text[start:end].rstrip())
    if start < end:
        yield start, end
