"""The people of a transcript, and where a line names them."""

import re
from collections.abc import Iterator

from actio.supports.starling.stories.transcript import cues
from actio.supports.starling.stories.transcript.script import Script
from actio.supports.starling.stories.transcript.words import STOP_WORDS

_TITLE = re.compile(r"(?:Dr|Mr|Mrs|Ms|Prof|Speaker|Person|User|The)\.?")
_LEADING_NAME = re.compile(r"\W{0,5}(?:Enter )?([A-Z][a-z]{1,20}(?= )|[小老阿][\u3400-\u9fff])")
_ROLL = re.compile(r"(?:present|participants|attendees|在场|参会人)\s?[:：]\s?(.{1,300})", re.I)
_BEFORE_VOCATIVE = re.compile(
    r"(?:^|[,.!?;，。！？、@\"“]|\b(?:hi|hey|hello|bye|goodbye|thanks|you|ya|later|soon|back|welcome"
    r"|care|sure|okay|ok|alright|so|well|yes|yeah|oh|now|morning|evening|night|thing|problem"
    r"|worries|absolutely|course|luck|and)|再见|拜拜|你好|谢谢|欢迎|嗨) ?$"
)
_AFTER_VOCATIVE = re.compile(r" ?(?:$|[,.!?;:，。！？、～]|and\b(?! I\b)|[你您]|再见|慢走)")


class Cast:
    def __init__(self, script: Script) -> None:
        self.listed = tuple(_listed(script))
        """Those whom a heading such as "Present:" names."""
        known = dict.fromkeys([*script.speakers, *self.listed])
        parts = {part.lower() for name in known for part in (name, *name.split())}
        extras = [name for name in _walk_ons(script) if name.lower() not in parts]
        self.people = tuple(dict.fromkeys([*known, *extras]))
        self._by_alias = _aliases(self.people)
        names = "|".join(map(re.escape, sorted(self._by_alias, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", re.IGNORECASE)

    def mentions(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each person named, with the start and end of the name."""
        for match in self._pattern.finditer(text):
            alias = match[0].lower()
            if alias in self._by_alias and not (match[0].islower() and alias in STOP_WORDS):
                yield self._by_alias[alias], match.start(), match.end()

    def named(self, text: str) -> list[str]:
        return list(dict.fromkeys(person for person, _, _ in self.mentions(text)))

    def addressed(self, text: str) -> set[str]:
        """Those who are spoken to by name, as against spoken of."""
        return {
            person
            for person, start, end in self.mentions(text)
            if text[start - 1 : start] == "@"
            or (
                _BEFORE_VOCATIVE.search(text[max(0, start - 12) : start].lower())
                and _AFTER_VOCATIVE.match(text, end)
            )
        }

    def without_names(self, text: str) -> str:
        return self._pattern.sub(" ", text)


def _listed(script: Script) -> Iterator[str]:
    for turn in script.before:
        if roll := _ROLL.fullmatch(turn.words):
            names = re.split(r",? and |[,，、;] ?", roll[1].rstrip(".。"))
            yield from (name for name in names if 0 < len(name.split()) <= 3)


def _walk_ons(script: Script) -> Iterator[str]:
    """People who never speak, and whom a direction brings in or takes out."""
    for turn in script.turns:
        name = None if turn.speakers else _LEADING_NAME.match(turn.words)
        if name and name[1].lower() not in {*STOP_WORDS, "everyone", "later", "someone", "nobody"}:
            rest = turn.words[name.end() :].lower()
            if cues.COMES.match(rest) or cues.GOES.match(rest):
                yield name[1]


def _aliases(people: tuple[str, ...]) -> dict[str, str]:
    """Full names, and the parts of them that only one person has."""
    owners: dict[str, list[str]] = {}
    for person in people:
        for part in person.split():
            if len(part) > 1 and not _TITLE.fullmatch(part):
                owners.setdefault(part.lower(), []).append(person)
    parts = {part: found[0] for part, found in owners.items() if len(found) == 1}
    return parts | {person.lower(): person for person in people}
