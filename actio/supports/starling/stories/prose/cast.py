"""The people of a story, and whom a pronoun means."""

from collections.abc import Collection, Iterable
from typing import Literal

from actio.supports.starling.stories.prose.acts import Act, Kind

Gender = Literal["female", "male"]

_RECENT = 12


class Cast:
    def __init__(self) -> None:
        self.genders: dict[str, Gender | None] = {}
        self.absent: set[str] = set()
        """Who is away or not attending, as far as pronouns need to know."""
        self._recent: list[str] = []
        self._group: tuple[str, ...] = ()

    def add(self, name: str, gender: Gender | None = None) -> None:
        self.genders[name] = self.genders.get(name) or gender

    def mention(self, names: Iterable[str], *, subject: bool) -> None:
        """A subject becomes the likeliest referent, and anyone else the next likeliest."""
        named = tuple(names)
        if len(named) > 1:
            self._group = named
        for name in reversed(named):
            if subject or name not in self._recent[:1]:
                others = [each for each in self._recent[:_RECENT] if each != name]
                others.insert(0 if subject else 1, name)
                self._recent = others

    def one(
        self, gender: Gender | None, *, other_than: Collection[str] = (), absent: bool | None = None
    ) -> tuple[str, ...]:
        """Whom "he" or "she" means. `absent` says whether the sense wants someone who is away."""
        fitting = [
            name
            for name in self._recent
            if name not in other_than
            and name not in ("I", "you")
            and (gender is None or self.genders.get(name) in (gender, None))
        ]
        fitting = [name for name in fitting if (name in self.absent) == absent] or fitting
        if not fitting:
            return ()
        self.add(fitting[0], gender)
        return (fitting[0],)

    def several(self) -> tuple[str, ...]:
        """Whom "they" means."""
        return self._group or tuple(self._recent[:2])

    def everyone(self) -> tuple[str, ...]:
        return tuple(self._recent)

    def follow(self, acts: Iterable[Act]) -> None:
        for act in acts:
            if act.kind in (Kind.LEAVE, Kind.GO, Kind.TUNE_OUT):
                self.absent.update(act.people)
            elif act.kind in (Kind.ARRIVE, Kind.RETURN, Kind.TUNE_IN, Kind.HANDLE):
                self.absent.difference_update(act.people)
