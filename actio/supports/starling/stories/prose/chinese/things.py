"""The things of a Chinese story, and the claims about them."""

import re

from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.chinese.people import LEXICON

_PRONOUNS = ("它", "它们", "其", "之", "")
_NOWHERE = ("原处", "原位", "原来的地方", "一起", "一边", "心", "眼")
_REMEMBERED = 60


class Things:
    def __init__(self) -> None:
        self._known: list[str] = []
        self.placed: set[str] = set()
        self.focus: str | None = None
        self.last_place: str | None = None

    def name(self, words: str) -> str:
        """One name for a thing, however it is mentioned."""
        name = LEXICON.pattern("quantity").sub("", words.strip('“”「」"'))
        name = re.split(LEXICON.expand("{side}的"), name)[-1] or name
        if known := next((each for each in reversed(self._known) if _same(each, name)), None):
            return known
        self._known = [*self._known[-_REMEMBERED:], name]
        return name

    def knows(self, words: str) -> bool:
        return words in self._known

    def thing(self, words: str | None) -> str | None:
        if words and words not in _PRONOUNS:
            self.focus = self.name(words)
        return self.focus

    def place(self, words: str | None) -> str | None:
        if words in _NOWHERE:
            return None
        if words and words not in (*_PRONOUNS, "里面", "里"):
            self.last_place = self.name(words)
        return self.last_place

    def located(
        self, thing: str | None, place: str | None, side: str | None, span: str, source: str | None
    ) -> tuple[Claim, ...]:
        former = self.place(source) if source else None
        name, container = self.thing(thing), self.place(place)
        if not name or not container or name == container:
            return ()
        self.placed.add(name)
        phrase = f"在{container}{side or ''}"
        return (Claim(name, "location", container, span, phrase=phrase, former=former),)

    def held(
        self, thing: str | None, holder: str, span: str, source: str | None
    ) -> tuple[Claim, ...]:
        former = self.place(source) if source else None
        name = self.thing(thing)
        if name is None or not (former or name in self.placed):
            return ()
        where = f"{holder}那里"
        return (
            Claim(name, "location", where, span, phrase=f"在{where}", former=former, held=True),
        )


def _same(one: str, other: str) -> bool:
    """Whether two names differ only by a description, as 红色的盒子, 红盒 and 盒子 do."""
    short, long = sorted((re.sub("色?的|子$", "", name) for name in (one, other)), key=len)
    return (
        bool(short)
        and long.endswith(short)
        and (len(short) > 1 or short == long or "的" in one + other)
    )
