"""Tells a log from prose by its shape, whether or not its layout can be read."""

import re

from actio.supports.starling.stories.transcript.words import word_set

PROMPT_PARTS = word_set(
    """question questions query answer answers option options choice choices context story
    conversation dialogue dialog transcript chat log instruction instructions task note notes hint
    example input output response format explanation reasoning title setting scene background rules
    following below 问题 请问 提问 答案 回答 选项 背景 故事 对话 记录
    说明 注意 提示 要求 任务 如下 场景"""
)
"""What people call the parts of a prompt. Such a label is no sign of a log."""

CLOCK = re.compile(r"\d:\d\d")
_HEAD = 120
# A time or a date that opens a line, or ends one that is no sentence.
_STAMP = re.compile(
    r"^(?:\W{0,4}|[\[(].{0,40}?|\d\S{0,12}(?: \S{1,9}){0,3} )(?:\d\d?:\d\d|\d+[-/.] ?\d+[-/.] ?\d)"
    r"|^[A-Z][a-z]{2}\.?,? [\d ,]{0,10}\d:\d\d|^.{0,60}\d:\d\d(?:\s?[AaPp][Mm])?[\])>*]{0,3}$"
)
# A few words and a separator; a name in brackets; a name alone; a quoted mail.
_LABEL = re.compile(
    r"(?P<label>(?:[^\s:：,，。\"“]{1,30} ){0,3}?[^\s:：,，。\"“]{1,30})"
    r"(?: ?[:：>»|\t](?<!\d:(?=\d))| [-–—] |[,;](?=[A-Za-z]))\s*(?![\"“「\s])."
)
_OTHER_MARK = re.compile(
    r"[<\[][^<>\[\]]{1,40}[>\]] ?\S|\W{0,4}(?:[A-ZÀ-Þ][\w'-]* ){0,2}[\w'#-]{2,}[*_:]{0,3}$"
    r"|>|.*\bwrote:$|\S{1,30}[,;]\""
)
_JSON_KEY = re.compile(r"\w[\"']: ?[\"'\[{\d]")


def is_log(text: str) -> bool:
    """Whether it is a log, a mail or a record. Read as a story, it gives people such as "I"."""
    lines = [line[:_HEAD] for line in map(str.strip, text.splitlines()) if line]
    marked = sum(map(_is_marked, lines))
    return (
        (marked >= 2 and marked * 4 >= len(lines))
        or sum(map(is_stamped, lines)) >= 3
        or len(_JSON_KEY.findall(text)) >= 3
    )


def is_stamped(line: str) -> bool:
    return bool(_STAMP.match(line[:_HEAD]))


def label_of(line: str) -> str | None:
    """What opens a line as a speaker's name would, unless it names a part of a prompt."""
    match = _LABEL.match(line)
    label = match["label"] if match else ""
    return label if len(label) > 1 and not _names_a_part(label) else None


def _is_marked(line: str) -> bool:
    if is_stamped(line) or label_of(line):
        return True
    return bool(_OTHER_MARK.match(line)) and not _names_a_part(line.partition(" ")[0])


def _names_a_part(label: str) -> bool:
    words = re.findall(r"\w+", label.lower())
    return any(word in PROMPT_PARTS or word[-2:] in PROMPT_PARTS for word in words)
