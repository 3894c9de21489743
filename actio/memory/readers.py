"""Who may be told an event, by the rule of the platforms that a kind stands for."""

from collections.abc import Iterable, Set
from itertools import takewhile
from math import inf

from actio.memory.change import Change
from actio.memory.event import Event, Reach
from actio.memory.withholding import Withholding


class Readers:
    """People who are asked together whether they may read an event, its sources aside."""

    def __init__(self, pending: Change, people: frozenset[str]) -> None:
        self._pending = pending
        self._space = pending.space
        self._people = people
        self._guests = people & self._space.directory.guests
        self._outside: dict[str, frozenset[str]] = {}
        self._arrivals: dict[str, list[tuple[float, str]]] = {}

    def may_read(self, event: Event) -> bool:
        reach = self._space.reach_of(event)
        return all(self._reads(person, event, reach) for person in self._doubtful(event, reach))

    def may_be_told(self, event: Event, kept: Withholding) -> bool:
        """Whether words that keep it from someone spare these people. A release outranks them."""
        if event.released_to_all:
            return True
        barred = self._people.intersection(kept.kept_from)
        if kept.audience == "members":
            barred |= self._guests
        if barred - {event.person, *event.released_to}:
            return False
        if kept.audience == "witnesses" or kept.audience == "addressees":
            return all(self._reads(person, event, kept.audience) for person in self._people)
        return True

    def _reads(self, person: str, event: Event, reach: Reach) -> bool:
        """The whole rule, for one person."""
        is_guest = person in self._guests
        if person in event.released_to or (reach == "space" and not is_guest):
            return True
        if person not in self._outsiders(event.conversation):
            return reach in ("members", "space") or self._was_sent(person, event, reach)
        if is_guest or self._space.is_members_only(event):
            # A whisper to someone outside was sent to them, and not to a place that they left.
            return person in (event.to or ()) and not self._space.was_member(person, event)
        return self._was_sent(person, event, reach)

    def _was_sent(self, person: str, event: Event, reach: Reach) -> bool:
        if person == event.person:
            return True
        if event.to is not None:
            return person in event.to
        # Someone who left before an edit never saw the new words.
        moments = (event.heard_at, event.edited_at or event.heard_at)
        states = {self._space.presence(person, event.conversation, moment) for moment in moments}
        return "gone" not in states and (reach != "witnesses" or "away" not in states)

    def _doubtful(self, event: Event, reach: Reach) -> Iterable[str]:
        """Those for whom the rule could say no. It spares asking it of thousands of members."""
        match reach:
            case "space":
                return self._guests
            case "members":
                return self._outsiders(event.conversation)
            case "addressees":
                arrivals = self._latest_first(event.conversation)
                return (p for _, p in takewhile(lambda came: came[0] > event.heard_at, arrivals))
        return self._people

    def _outsiders(self, conversation: str) -> Set[str]:
        if conversation not in self._outside:
            self._outside[conversation] = self._people - self._pending.members(conversation)
        return self._outside[conversation]

    def _latest_first(self, conversation: str) -> list[tuple[float, str]]:
        """Each person, with a position since which they have been a member."""
        if conversation not in self._arrivals:
            since: dict[str, float] = dict.fromkeys(self._people, inf)
            for name in self._space.lineage(conversation):
                roster = self._space.rosters[name]
                since.update((p, roster.last_joined[p]) for p in roster.members & self._people)
            since.update(dict.fromkeys(self._outsiders(conversation), inf))
            self._arrivals[conversation] = sorted(zip(since.values(), since, strict=True))[::-1]
        return self._arrivals[conversation]
