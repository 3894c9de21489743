"""Finds a Chinese story's people, and writes each mention as one character for patterns."""

import re
from dataclasses import dataclass

from actio.supports.starling.grammar.lexicon import Lexicon
from actio.supports.starling.stories.prose.cast import Cast, Gender
from actio.supports.starling.stories.prose.whereabouts import LARGEST_CAST

LEXICON = Lexicon(__package__)
QUOTE = "\uf000"

_FIRST_MARK, _MARKS = 0xE000, 0x1000
_RESERVED = re.compile("[\ue000-\uf000]")
_QUOTATION = r'“[^“”]{1,300}”|「[^「」]{1,300}」|"[^"]{1,300}"'
_ROLES = LEXICON["woman"] | LEXICON["man"] | LEXICON["role"]
_NEVER_NAMES = LEXICON["not_name"] | LEXICON["adverb"] | LEXICON["opener"]


@dataclass(frozen=True, slots=True)
class Marked:
    """A sentence in which each mention of people, and each quotation, is one character."""

    line: str
    offsets: list[int]
    """Where each character starts in the text, and then where the last one ends."""
    mentions: dict[str, list[str]]

    def cut(self, start: int, end: int) -> "Marked":
        start += self.line.startswith(tuple("，：:"), start, end)
        return Marked(self.line[start:end], self.offsets[start : end + 1], self.mentions)


class People:
    def __init__(self, text: str, question: str, cast: Cast) -> None:
        names = _names_in(text, question)
        for name in names:
            cast.add(name, _gender(name))
        anyone = _any_of([*names, *LEXICON["pronoun"]])
        role = _any_of([name for name in names if name in _ROLES])
        named = _any_of([name for name in names if name not in _ROLES])
        # In "her colleague Wu Qian", only the last word is the person.
        lead = rf"(?:{anyone}的?(?={role}))?(?:{role}(?={named}))?"
        self._one = re.compile(rf"{lead}({anyone})")
        self._mention = re.compile(
            rf"(?<![其吉]){lead}{anyone}(?:(?:[、和与跟]{lead}{anyone}){{1,9}}(?!说|讲))?"
            rf"|(?P<quote>{_QUOTATION})"
        )

    def marked(self, text: str, start: int, end: int) -> Marked:
        line: list[str] = []
        offsets: list[int] = []
        mentions: dict[str, list[str]] = {}
        for match in self._mention.finditer(text, start, end):
            line.append(_RESERVED.sub(" ", text[start : match.start()]))
            offsets += range(start, match.start() + 1)
            mark = QUOTE if match["quote"] else chr(_FIRST_MARK + len(mentions) % _MARKS)
            if not match["quote"]:
                mentions[mark] = self._one.findall(match[0])
            line.append(mark)
            start = match.end()
        line.append(_RESERVED.sub(" ", text[start:end]))
        return Marked("".join(line), [*offsets, *range(start, end + 1)], mentions)


def _names_in(text: str, question: str) -> list[str]:
    """Roles, whoever the question asks about, and whatever stands where people stand."""

    def found(pattern: str, within: str = text) -> list[str]:
        groups = (
            match[match.lastindex or 0] for match in LEXICON.pattern(pattern).finditer(within)
        )
        return [name for name in dict.fromkeys(groups) if name[:2] not in _NEVER_NAMES]

    titled = found("titled")
    names = [
        *titled,
        *(name for name in found("asked_about", question) if name in text),
        *(name for name in found("may_be_name") if _could_be_name(name, text)),
        *(name for name in found("agent") if _tags(name) == ["n"]),
    ]
    names = list(dict.fromkeys(names))[:LARGEST_CAST]
    return [
        name
        for name in names
        if name in titled or not any(name != other and name.startswith(other) for other in names)
    ]


def _could_be_name(name: str, text: str) -> bool:
    if name.endswith(tuple(LEXICON["furniture"])) or re.search(f"[把将]{name}(?!的)", text[:5000]):
        return False
    if name.isascii() or name[0] in "小老阿" or name[0] == name[1] or name[0] in LEXICON["surname"]:
        return True
    tags = _tags(name)
    is_a_job = name.endswith(tuple("员师工人生长")) and tags[-1] == "n"
    return is_a_job or any(tag.startswith("nr") for tag in tags)


def _tags(name: str) -> list[str]:
    import rjieba

    return [tag for _, tag in rjieba.tag(name)]


def _any_of(words: list[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True))) or '(?!)'})"


def _gender(name: str) -> Gender | None:
    if name.endswith((*LEXICON["woman"], *LEXICON["female_mark"])):
        return "female"
    return "male" if name.endswith((*LEXICON["man"], *LEXICON["male_mark"])) else None
