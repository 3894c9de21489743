"""Where each person's knowledge of a matter stops, and what one of them therefore believes."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from actio.memory.event import Event
from actio.supports.base import Note
from actio.supports.starling.belief import believe
from actio.supports.starling.belief_note import note_for
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.claims import as_moments, identified, stated
from actio.supports.starling.recall.recall import Recall
from actio.supports.starling.recall.wording import NAMES_SHOWN, Wording, note_of

# Rules take about a millisecond to read a line.
_LINES_READ = 10
_LONGEST_READ = 700
_WITNESSES_SHOWN = 12
_SURELY_CHANGED = 0.6


class Knowledge:
    def __init__(self, found: Recall, say: Wording) -> None:
        self._found = found
        self._say = say
        self._memory = memory = found.search.memory
        lines = {e.key: e for e in (*found.timeline, *found.relevant[:_LINES_READ])}.values()
        events = [
            event
            for event in sorted(lines, key=lambda event: event.order)
            if len(event.text) <= _LONGEST_READ and not memory.is_guarded(event)
        ]
        shown = [
            e if (text := memory.text_of(e)) == e.text else replace(e, text=text) for e in events
        ]
        claims = found.search.talk.found_in(shown, stated, partial(map, stated))
        self._read = [
            (event, identified(own, memory.directory))
            for event, own in zip(events, claims, strict=True)
        ]

    def changed(self) -> set[str]:
        """The lines that a later one is linked to, or whose speaker has given another value."""
        latest: dict[tuple[str | None, object], Claim] = {}
        links = self._found.search.changes([event for event, _ in self._read])
        keys = {
            link.earlier.key
            for link in links.likely(_SURELY_CHANGED)
            if link.earlier.type == "say" and not self._memory.is_guarded(link.later)
        }
        for event, claims in reversed(self._read):
            later = [latest.setdefault((event.person, c.topic), c) for c in claims]
            if claims and all(
                c not in claims and (c.attribute, c.value) != (own.attribute, own.value)
                for c, own in zip(later, claims, strict=True)
            ):
                keys.add(event.key)
        return keys

    def who_heard(self) -> Note | None:
        """For each line of the timeline: of the people named, or else of all whom it concerns."""
        memory, say, lines = self._memory, self._say, []
        events = [event for event in self._found.timeline if not memory.is_guarded(event)]
        named = [person for person in self._found.minds or () if person != memory.speaker]
        concerned = set(named[:NAMES_SHOWN])
        for event in events:
            if named:
                heard = {person for person in concerned if memory.witnessed(person, event)}
            else:
                heard = set(memory.witnesses(event))
                concerned |= heard if event.to else heard | memory.members(event.conversation)
            groups = (("heard", heard), ("unheard", concerned - heard))
            verdicts = (
                say(how, who=say.names(who, _WITNESSES_SHOWN)) for how, who in groups if who
            )
            lines.append(f"{'; '.join(verdicts)}: {say.quoted(event)}")
        return note_of("memory:who-knows", lines, events)

    def belief(self, question: str) -> Note | None:
        """Always hedged alike, since a line that may not be told here could have changed it."""
        memory, name, named = self._memory, self._say.name, self._found.search.query.people
        for person, words in named.items():
            question = question.replace(words, name(person))
        moments = as_moments(
            self._read, memory, named, lambda w: name(w) if w in memory.directory.people else w
        )
        people = {*map(name, named), *(m.actor for m in moments.values() if m.actor)}
        belief = believe(list(moments.values()), question, people)
        if belief is None or not belief.value:
            return self._last_heard()
        ids = {name(person): person for person in named}
        if not belief.chain or not all(map(ids.__contains__, belief.chain)):
            return None
        last = self._last_word([ids[each] for each in belief.chain], belief.missed)
        if last is None or memory.text_of(last) not in belief.evidence:
            return None
        note = note_for(belief, chinese=self._say.chinese, source="memory:belief", people=people)
        hedge = self._say("as_heard")
        return note and note.model_copy(
            update={
                "text": hedge + note.text,
                "short": hedge + (note.short or note.text),
                "events": tuple(event.key for event, _ in self._read),
            }
        )

    def _last_heard(self) -> Note | None:
        """With no value to name, the line at which one person's knowledge of the matter stops."""
        timeline, say = self._found.timeline, self._say
        named = [person for person in self._found.minds or () if person != self._memory.speaker]
        last = self._last_word(named, ()) if len(named) == 1 else None
        if last not in timeline[:-1] or last is None:
            return None
        text = say("as_heard") + say("last_heard", who=say.name(named[0]), text=say.quoted(last))
        return note_of("memory:belief", [text], [last])

    def _last_word(self, chain: Sequence[str], missed: Container[str]) -> Event | None:
        """The very last thing that a chain heard.

        Any later words could change a belief, in any language and naming nothing: "no, the 26th".
        """
        memory, talk = self._memory, self._found.search.talk
        since = self._found.timeline[0].seconds
        for event in talk.newest(
            np.asarray(talk.seconds >= min([since, *(e.seconds for e, _ in self._read)]))
        ):
            heard = [memory.witnessed(p, event) and not memory.is_guarded(event) for p in chain]
            if all(heard):
                return event
            # Ann may have been told what Bo knows, unless it is the change that he missed.
            if heard[0] and event.text not in missed:
                return None
        return None
