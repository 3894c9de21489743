"""Finds a Chinese story's people, and writes each mention as one character for patterns to match."""

import re
from dataclasses import dataclass

from actio.supports.starling.prose.cast import Cast, Gender
from actio.supports.starling.prose.lexicon import Lexicon

LEXICON = Lexicon(__package__)
QUOTE = "\uf000"

_FIRST_MARK, _MARKS = 0xE000, 0x1000
_ROLES = LEXICON["woman"] | LEXICON["man"] | LEXICON["role"]
_PRONOUNS = ("他们俩", "他们", "她们", "他俩", "她俩", "两人", "二人", "三人", "他", "她", "我")
_NAME = r"(?:(?![的了在把将被是不没也又都就和与跟趁从去到他她它我这那们着给对很地来走说看])[\u4e00-\u9fff]){2,3}?|[A-Z][a-z]{1,15}"
_LONGEST_CAST = 60


@dataclass(frozen=True, slots=True)
class Marked:
    """A sentence in which each mention of people, and each quotation, is one character."""

    line: str
    offsets: list[int]
    """Where each character starts in the text, and then where the last one ends."""
    mentions: dict[str, list[str]]


class People:
    def __init__(self, text: str, cast: Cast) -> None:
        names = _names_in(text)
        for name in names:
            cast.add(name, _gender(name))
        one = "|".join(map(re.escape, sorted([*names, *_PRONOUNS], key=len, reverse=True)))
        role = LEXICON.expand("(?:{woman}|{man}|{role})")
        person = rf"(?:(?:{one})的?(?={role}))?(?:{one})"
        self._one = re.compile(rf"(?:(?:{one})的?(?={role}))?({one})")
        self._mention = re.compile(
            rf"(?<![其吉]){person}(?:(?:[、和与跟]{person}){{1,9}}(?!说|讲))?"
            r'|(?P<quote>“[^“”]{1,300}”|「[^「」]{1,300}」|"[^"]{1,300}")'
        )

    def marked(self, text: str, start: int, end: int) -> Marked:
        line: list[str] = []
        offsets: list[int] = []
        mentions: dict[str, list[str]] = {}
        for match in self._mention.finditer(text, start, end):
            line.append(re.sub("[\ue000-\uf000]", " ", text[start : match.start()]))
            offsets += range(start, match.start() + 1)
            mark = QUOTE if match["quote"] else chr(_FIRST_MARK + len(mentions) % _MARKS)
            if not match["quote"]:
                mentions[mark] = self._one.findall(match[0])
            line.append(mark)
            start = match.end()
        line.append(re.sub("[\ue000-\uf000]", " ", text[start:end]))
        return Marked("".join(line), [*offsets, *range(start, end + 1)], mentions)


def _names_in(text: str) -> list[str]:
    """Roles, what the segmenter takes for names, and whatever does the things that people do."""
    import rjieba

    role = LEXICON.expand("(?:{woman}|{man}|{role})")
    titled = re.findall(rf"[王李张刘陈杨赵黄周吴徐孙胡朱高林何郭马罗]?{role}(?!{LEXICON.expand('{furniture}')})", text)
    opening = LEXICON.expand(r"(?:^|(?<=[，。；！？\s、和与]))(?:{opener})?")
    doing = LEXICON.expand(r"(?=(?:{adverb}){0,2}(?:{people_do}|不在))")
    actors = re.findall(rf"{opening}({_NAME}){doing}", text)
    tagged = [word for word, tag in rjieba.tag(text) if tag in ("nr", "nrt", "nrfg") and 1 < len(word) < 4]
    familiar = re.findall(rf"{opening}([小老阿][\u4e00-\u9fff]|([\u4e00-\u9fff])\2)(?=[在和与、的也正])", text)
    opens = set(re.findall(rf"{opening}({_NAME})(?=[在和与、的也正是])", text))
    found = [*titled, *actors, *(name for name, _ in familiar), *(n for n in tagged if n in opens or n[0] in "小老阿")]
    names = [name for name in dict.fromkeys(found) if _could_be_name(name, text)][:_LONGEST_CAST]
    if names:
        known = "|".join(map(re.escape, names))
        partners = re.findall(rf"(?:{known})[和与、]({_NAME})(?=[在和与、都一正是]|{doing})", text)
        partners += re.findall(rf"{opening}({_NAME})[和与、](?:{known})", text)
        names += [name for name in partners if _could_be_name(name, text)]
    unique = list(dict.fromkeys(names))[:_LONGEST_CAST]
    return [n for n in unique if n in titled or not any(o != n and n.startswith(o) for o in unique)]


def _could_be_name(name: str, text: str) -> bool:
    import rjieba

    if name in _ROLES:
        return True
    if name[:2] in LEXICON["not_name"] or name in LEXICON["adverb"] or name in LEXICON["opener"]:
        return False
    if f"把{name}" in text and f"把{name}的" not in text:
        return False
    if name.isascii() or name[0] in "小老阿" or name[0] == name[1] or name[1:] in _ROLES:
        return not name.endswith(tuple(LEXICON["furniture"]))
    tags = [tag for _, tag in rjieba.tag(name)]
    return any(tag.startswith(("nr", "nz", "ns")) for tag in tags) or (
        name.endswith(("员", "师", "工", "人", "生", "长")) and tags[-1] == "n"
    ) or name[0] in "王李张刘陈杨赵黄周吴徐孙胡朱林何郭罗"


def _gender(name: str) -> Gender | None:
    if name.endswith((*LEXICON["woman"], *LEXICON["female_mark"])):
        return "female"
    return "male" if name.endswith((*LEXICON["man"], *LEXICON["male_mark"])) else None
