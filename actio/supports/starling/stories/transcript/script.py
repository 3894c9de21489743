"""Finds the `Name: words` transcript in a text, and what stands before and after it."""

import re
from dataclasses import dataclass, replace

from actio.supports.starling.stories.transcript import cues
from actio.supports.starling.stories.transcript.layout import (
    CLOCK,
    PROMPT_PARTS,
    is_stamped,
    label_of,
)
from actio.supports.starling.stories.transcript.lines import TIME, LogLine, lines_of
from actio.supports.starling.stories.transcript.words import STOP_WORDS, language_of, word_set

_PREFIX = re.compile(
    rf"(?:[-•>]\s|\*\s(?=\S{{1,30}}:)|\d{{1,4}}[.)、]\s?(?!\d))?"
    rf"(?:[\[(【]{TIME}[\])】]|{TIME}(?=\s))?(?:\s{{0,4}}[-–|]\s)?\s{{0,8}}"
)
_LABELLED = re.compile(
    r"[*_]{0,2}[@\[【]?(?P<label>(?:~\s?)?[^\W\d][^:：()（）\[\]【】*<\n]{0,59}?)[\]】]?[*_]{0,2}"
    rf"(?:,? {TIME})?(?:\s?[(（\[](?P<aside>[^()（）\[\]]{{1,60}})[)）\]])?[*_]{{0,2}}"
    r"\s?(?:：|:(?!//|:|(?<=\d:)\d))[*_]{0,2}\s*(?P<words>.*)"
)
_IRC = re.compile(r"<[@+ ]?(?P<label>\w[\w.-]{0,30})>(?P<aside>)\s+(?P<words>.*)")
_NAME = re.compile(
    r"(?:[A-ZÀ-Þ][\w.'’#-]* ){0,3}[A-ZÀ-Þ\d][\w.'’#-]*|[a-z][\w.#-]{1,30}|[\u3400-\u9fff·]{1,6}\w?"
)
_JOINT = re.compile(r" and | ?[&、] ?|, ")
_ARROW = re.compile(r" ?(?:->|→) ?")
# Emoji, their joiners and skin tones, and the "~" that WhatsApp puts before a stranger's name.
_ORNAMENT = re.compile(r"[~\u200d\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]")
_BRACKETED = re.compile(r"[(（\[【*_—-].*[)）\]】*_—-][.。]?|(?:\*+|-->|<--|-!-) .*")
# Speakers times lines: each speaker's presence is followed through every line.
_MOST_WORK = 100_000
_OPENS_THE_TASK = word_set("question questions query 问题 请问 提问")
# Labels of the parts of a prompt, a form, a mail or minutes. Nobody is called these.
_FIELDS = PROMPT_PARTS | word_set(
    """subject date time location topic summary from to cc bcc sent re ps name age address email
    phone status type id url description error warning info debug step agenda fact present absent
    apologies participants attendees decision action item owner update reminder tip pros cons
    guild channel monday tuesday wednesday thursday friday saturday sunday
    时间 地点 主题 姓名 年龄 地址 电话 在场 参会人"""
)
_NARRATORS = word_set("narrator narration system everyone everybody all both 旁白 系统 大家 众人")
_PERSONAL = re.compile(
    r"\b(?:i|me|my|our|you|hi|hey|hello|bye|brb|thanks|yes|ok|okay|sorry)\b|[?？我你]|好的"
)
# WhatsApp puts this before its own notices, which it files under a member's name.
_NOTICE_MARK = "\u200e"
_SOUNDS_SPOKEN = re.compile(
    r"[.!?。！？，我你]|\b(?:i|you|we|the|is|hi|hey|ok|okay|yes|bye|brb|back)\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    """The whole line, verbatim."""
    words: str
    speakers: tuple[str, ...] = ()
    """Empty for a stage direction or narration."""
    aside: str = ""
    """How it is said, as in "Ann (whispering to Bo): ..."."""
    continues: bool = False
    """Whether it is a further line of the turn before."""
    label: str = ""
    """The speakers as written, with any emoji."""

    @property
    def is_timed(self) -> bool:
        return bool(self.speakers and CLOCK.search(self.text.rpartition(self.words)[0]))


@dataclass(frozen=True, slots=True)
class Script:
    before: tuple[Turn, ...]
    turns: tuple[Turn, ...]
    """From the first spoken line to the last, and the directions that follow."""
    after: tuple[Turn, ...]

    @property
    def is_mostly_talk(self) -> bool:
        """False for a story that has a few lines of dialogue."""
        around = sum(len(turn.text) for turn in (*self.before, *self.after))
        return around <= 2 * sum(len(turn.text) for turn in self.turns)

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for turn in self.turns for name in turn.speakers))


def parse_script(text: str) -> Script | None:
    """None unless the text holds a transcript in English or Chinese."""
    if ":" not in text and "：" not in text and "<" not in text:
        return None
    turns = _without_lists(list(map(_turn, lines_of(text, _is_name))))
    spoken = [index for index, turn in enumerate(turns) if turn.speakers]
    if len(spoken) < 2:
        return None
    start, end = spoken[0], spoken[-1] + 1
    while end < len(turns) and _BRACKETED.fullmatch(turns[end].words):
        end += 1
    script = Script(tuple(turns[:start]), _joined(turns[start:end]), tuple(turns[end:]))
    readable = len(script.speakers) * len(turns) <= _MOST_WORK
    is_clear = readable and _has_one_layout(turns) and not _has_namesakes(turns)
    return script if is_clear and _is_talk(script) else None


def _turn(line: LogLine) -> Turn:
    prefix = _PREFIX.match(line.plain)
    body = line.plain[prefix.end() :] if prefix else line.plain
    match = _LABELLED.fullmatch(body) or _IRC.fullmatch(body)
    if not match:
        return Turn(line.text, body)
    label, *hearers = _ARROW.split(match["label"].strip())
    words = match["words"]
    if label.lower() in _NARRATORS:
        return Turn(line.text, words, aside="narration")
    if _is_field(label):
        inner = _turn(LogLine(words, words)) if len(label) > 1 and body.count(":") < 9 else None
        return inner if inner and inner.speakers else Turn(line.text, body)
    names = _JOINT.split(label)
    if not words or not all(map(_is_name, names)):
        return Turn(line.text, body)
    if words.startswith((_NOTICE_MARK, f"{label} ")):
        return Turn(line.text, _bare(words.lstrip(_NOTICE_MARK)), aside="narration")
    aside = f"privately to {hearers[0]}" if hearers else match["aside"] or ""
    return Turn(line.text, words, tuple(map(_bare, names)), aside, label=label)


def _bare(name: str) -> str:
    return " ".join(_ORNAMENT.sub("", name).split())


def _is_field(label: str) -> bool:
    words = label.lower().strip("*_# ").split()
    return not _FIELDS.isdisjoint(words) or (not label.isascii() and label[-2:] in _FIELDS)


def _is_name(written: str) -> bool:
    label = _bare(written)
    common = label.islower() and label in STOP_WORDS and label != "me"
    return bool(_NAME.fullmatch(label)) and not common and not label.endswith(("说", "道", "问"))


def _without_lists(turns: list[Turn]) -> list[Turn]:
    """The turns, with no speaker given to a lettered list or to what follows "Question:"."""
    named = {name for turn in turns for name in turn.speakers if len(name) > 1}
    kept: list[Turn] = []
    spoken, in_task = 0, False
    for turn in turns:
        label = re.split("[:：]", turn.words, maxsplit=1)[0].strip("*# ").lower()
        in_task |= spoken >= 2 and not turn.speakers and label in _OPENS_THE_TASK
        lettered = len(named) >= 2 and re.fullmatch(r"[A-Za-z]", "".join(turn.speakers))
        kept.append(Turn(turn.text, turn.text) if turn.speakers and (in_task or lettered) else turn)
        spoken += bool(kept[-1].speakers)
    return kept


def _has_one_layout(turns: list[Turn]) -> bool:
    """False if a line looks spoken and has no speaker, or only some speakers' lines are timed."""
    labels = (label_of(turn.words) for turn in turns if not turn.speakers and not turn.aside)
    timed = {turn.is_timed for turn in turns if turn.speakers}
    return len(timed) == 1 and all(map(_is_field, filter(None, labels)))


def _has_namesakes(turns: list[Turn]) -> bool:
    """Whether only an emoji tells two people apart."""
    alone = [turn for turn in turns if len(turn.speakers) == 1]
    return len({turn.label for turn in alone}) > len({turn.speakers for turn in alone})


def _joined(turns: list[Turn]) -> tuple[Turn, ...]:
    """Gives an unlabelled line to the speaker before it, unless it tells of someone in the room."""
    names = {name for turn in turns for name in turn.speakers}
    joined: list[Turn] = []
    for turn in turns:
        narrates = turn.aside or _BRACKETED.fullmatch(turn.words) or _NARRATES.search(turn.words)
        opens_with_a_name = turn.words.partition(" ")[0] in names or turn.words[:2] in names
        is_notice = narrates or opens_with_a_name or is_stamped(turn.text)
        if turn.speakers or is_notice or not joined[-1].speakers:
            joined.append(turn)
        else:
            joined.append(replace(joined[-1], text=turn.text, words=turn.words, continues=True))
    return tuple(joined)


_NARRATES = re.compile(
    r"^(?!I |We )(?:[^\s]+ ){1,8}(?:leaves|left|joins|joined|enters|entered|exits|returns|returned"
    r"|arrives|(?:walks|comes|steps) (?:in|out|back))\b|^(?:Enter|Exit) [A-Z]"
    r"|^[^我你]{1,12}(?:离开|加入|退出|走了|进来|回来)"
)


def _is_talk(script: Script) -> bool:
    spoken = [turn for turn in script.turns if turn.speakers and not turn.continues]
    labelled = sum(len(turn.words) for turn in spoken)
    prose = sum(len(t.words) for t in script.turns if not t.speakers and not t.aside)
    said = " ".join(turn.words for turn in (*script.before, *script.turns, *script.after))
    # A recipe, a glossary or settings have labels too, but nobody there is spoken to or of.
    is_personal = any(name in said for name in script.speakers if not name.islower()) or any(
        cue.search(turn.words.lower()) for turn in spoken for cue in (_PERSONAL, cues.LEAVING)
    )
    return (
        is_personal
        and len(spoken) * 4 >= len(script.turns)
        and prose <= labelled * 3
        and sum(bool(_SOUNDS_SPOKEN.search(turn.words)) for turn in spoken) * 3 > len(spoken)
        and language_of(" ".join(turn.words for turn in spoken)) != "other"
    )
