"""What the reader remembers of a Chinese story as it goes."""

import re

from actio.supports.starling.stories.prose.cast import Cast, Gender
from actio.supports.starling.stories.prose.chinese.people import Marked, People
from actio.supports.starling.stories.prose.chinese.things import Things

PIECE = re.compile(r"[^，；,;]{1,80}[，；,;]?")
"""The words up to a comma."""

_GENDERS: dict[str, Gender] = {"他": "male", "她": "female"}


class Story:
    def __init__(self, text: str, question: str) -> None:
        self.text = text
        self.cast = Cast()
        self.people = People(text, question, self.cast)
        self.things = Things()
        self.marked = Marked("", [], {})
        """The sentence that is being read, or the part of it that someone sees or says."""
        self.subject: tuple[str, ...] = ()
        """The last subject, which Chinese need not repeat."""
        self.speaker = "我"
        self.quoting = False

    def who(
        self, mark: str | None, *, absent: bool | None = None, other_than: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        names: list[str] = []
        for name in self.marked.mentions.get(mark or "", ()):
            if name in _GENDERS:
                names += self.cast.one(_GENDERS[name], absent=absent, other_than=other_than)
            elif name == "我":
                names.append(self.speaker)
                self.cast.add(self.speaker)
            else:
                names += [name] if name in self.cast.genders else self.cast.several()
        return tuple(dict.fromkeys(names))

    def named(self, mark: str) -> tuple[str, ...]:
        """Whom a mention may mean. Unlike `who`, it does not settle a pronoun."""
        names = self.marked.mentions.get(mark, ())
        if all(name in self.cast.genders for name in names):
            return tuple(names)
        return () if self.marked.line.startswith(mark) else self.cast.everyone()

    def written(self, start: int, end: int) -> str:
        """The text behind a stretch of the marked line."""
        return self.text[self.marked.offsets[start] : self.marked.offsets[end]]


def part(match: re.Match[str], name: str) -> str | None:
    """A group of whichever alternative matched: `place`, `place2` or `place3`."""
    groups = match.groupdict()
    return groups.get(name) or groups.get(f"{name}2") or groups.get(f"{name}3")
