"""Brings logs of several layouts to one line a turn."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from actio.files.whatsapp_stamp import STAMP

TIME = (
    r"(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T])?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?Z?"
    r"(?:\s?[AaPp]\.?[Mm]\.?)?"
)
_RUN_ON = re.compile(r"(?<=[.!?\"”)]) (?=[A-Z][a-z]{1,20}: )|(?<=[。！？])(?=\w{1,4}：)")
_CUE_TIMES = re.compile(r"[\d:.,]{5,12} --> [\d:.,]{5,12}")
_CUE_ID = re.compile(r"[\da-f/-]{1,80}")
_VOICE = re.compile(r"<v (?P<name>[^<>:]{1,60})>(?P<words>.*)")
_HEADINGS = (
    re.compile(r"\[[^\[\]]{0,30}\d:\d\d[^\[\]]{0,10}\] (?P<name>[^:：]{1,40})"),
    re.compile(
        rf"(?P<name>[^:：]{{1,40}}?)(?:,| [—–-])?\s{{1,8}}\[?(?:\w{{1,9}}day at )?{TIME}\]?"
    ),
)


class LogLine(NamedTuple):
    text: str
    """As it was written."""
    plain: str
    """With its speaker, if it has one, in front."""


def lines_of(text: str, is_name: Callable[[str], bool]) -> list[LogLine]:
    stripped = filter(None, map(str.strip, text.lstrip("\ufeff").splitlines()))
    lines = list(_without_cue_times([part for line in stripped for part in _unrun(line)]))
    headed = (_under_headings(lines, heading, is_name) for heading in _HEADINGS)
    return next(filter(None, headed), None) or list(map(_plain, lines))


def _unrun(line: str) -> list[str]:
    """The turns of a transcript that has lost its line breaks."""
    parts = _RUN_ON.split(line)
    return parts if len(parts) >= 3 else [line]


def _without_cue_times(lines: list[str]) -> Iterator[str]:
    """Of subtitles, only what is shown."""
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        is_id = _CUE_TIMES.match(following) and _CUE_ID.fullmatch(line)
        if not (is_id or _CUE_TIMES.match(line) or line == "WEBVTT"):
            yield line


def _plain(line: str) -> LogLine:
    stamp = STAMP.match(line)
    plain = line[stamp.end() :] if stamp else line.removesuffix("</v>")
    voice = _VOICE.fullmatch(plain)
    return LogLine(line, f"{voice['name']}: {voice['words']}" if voice else plain)


def _under_headings(
    lines: list[str], heading: re.Pattern[str], is_name: Callable[[str], bool]
) -> list[LogLine] | None:
    """The lines of a log in which a name and a time stand above the words. None for any other."""
    joined: list[LogLine] = []
    names: list[str] = []
    remaining = iter(lines)
    for line in remaining:
        if not (head := heading.fullmatch(line)):
            joined.append(LogLine(line, line))
            continue
        words = next(remaining, "")
        another = heading.fullmatch(words)
        if not words or not is_name(head["name"]) or (another and is_name(another["name"])):
            return None
        names.append(head["name"])
        joined.append(LogLine(f"{line}\n{words}", f"{head['name']}: {words}"))
    # An agenda has times and headings too, but they do not take turns.
    return joined if sum(count > 1 for count in Counter(names).values()) > 1 else None
