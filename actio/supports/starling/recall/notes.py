"""Shares the budget out among what was recalled, and words it as notes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from actio.memory.event import ASSISTANT, Event
from actio.memory.passages import MENTION
from actio.memory.showing import day_of
from actio.memory.talk import is_question
from actio.supports.base import Note, Scene
from actio.supports.starling.recall.knowledge import Knowledge
from actio.supports.starling.recall.recall import Recall
from actio.supports.starling.recall.wording import NAMES_SHOWN, Wording, note_of
from actio.text import defuse, estimate_tokens, script_of

_BEST_LINES = 5
_SHORT_PROFILE = 5
_RECENT_SHARE = 0.2
# A list that is not given all the room leaves some for the topic.
_LARGEST_PART = 0.85
_UNSURE = 0.12
_MISFITS = 6
# The form for a model with little room keeps this share of a list.
_SHORT_SHARE = 0.25


class RecallNotes:
    def __init__(self, scene: Scene, found: Recall, budget: int) -> None:
        self._scene = scene
        self._found = found
        self._memory = found.search.memory
        self._say = Wording(found.search, chinese=script_of(scene.text) == "chinese")
        self._knowledge = Knowledge(found, self._say)
        self._changed = self._knowledge.changed()
        self._today = day_of(found.search.query.now.timestamp(), self._memory.timezone)
        self._left = budget
        self._lines: dict[str, str] = {}

    def notes(self) -> list[Note]:
        found, say, asks = self._found, self._say, self._found.search.query.asks
        self._left -= estimate_tokens(" ".join(self._setting()))
        verdicts = [note for note in self._verdicts() if note and self._spend(note.text)]
        profile = found.profile if asks.about > asks.advice else found.profile[:_SHORT_PROFILE]
        # What was asked for takes its share first, by how surely it was. The topic has the rest.
        missed = self._take(found.missed or (), 2 * asks.catch_up, remarks=False)
        owed = self._take(found.owed, 2 * asks.owes)
        profile = self._take(self._unshown(profile), asks.about + asks.advice)
        sure = asks.activity + asks.catch_up + asks.summary
        remembered = [
            *self._take(self._unshown(found.overview), 2 * (sure - _UNSURE)),
            *self._take(self._worth_repeating(), 1),
            *self._take(self._unshown(found.recent), _RECENT_SHARE, at_least=0),
            *self._take(self._unshown(found.relevant), 1, at_least=0),
        ]
        secrets = [e for e in (*missed, *owed, *profile, *remembered) if self._memory.is_guarded(e)]
        heading = say("missed", who=say.name(self._scene.speaker or ""))
        lists = [
            self._list("memory:profile", say("profile"), profile),
            self._list("memory:recall", say("timeline" if found.minds else "remember"), remembered),
            self._list("memory:owed", say("owed"), owed),
            self._list("memory:missed", heading, missed, lambda e: (e.conversation, e.order)),
            self._list("memory:confidences", say("secret"), secrets, guarded=True),
        ]
        notes = [note for note in (*lists, *verdicts) if note]
        setting = self._setting(is_dated=bool(notes) or self._has_older_turns())
        return [*filter(None, [note_of("memory:scene", setting), *notes, self._caution()])]

    def _verdicts(self) -> list[Note | None]:
        found, asks = self._found, self._found.search.query.asks
        notes = []
        if found.missed == [] and asks.catch_up == max(asks):
            nothing = self._say("missed_nothing", who=self._say.name(self._scene.speaker or ""))
            notes.append(note_of("memory:missed", [nothing]))
        if found.minds is not None:
            notes.append(self._knowledge.who_heard())
        if found.minds and found.timeline:
            notes.append(self._knowledge.belief(self._scene.text))
        return notes

    def _setting(self, is_dated: bool = True) -> list[str]:
        say, memory, lines = self._say, self._memory, []
        if memory.replier != ASSISTANT:
            lines.append(say("role", who=say.name(memory.replier)))
        if is_dated:
            speaker = self._scene.speaker and say("speaker", who=say.name(self._scene.speaker))
            lines.append(f"{speaker or ''} {say('today', day=self._today)}".strip())
        mentions = {m["id"]: m[0] for m in MENTION.finditer(self._scene.text) if m["sign"] == "@"}
        known = [person for person in mentions if person in memory.directory.declared]
        lines += (
            say("mention", mention=defuse(f"<@{person}>"), who=say.name(person))
            for person in known[:NAMES_SHOWN]
        )
        return lines

    def _caution(self) -> Note | None:
        """A model with nothing to go on invents. It is told so whether or not a secret exists."""
        found = self._found
        if self._memory.was_asked_to_forget:
            return note_of("memory:forgetting", [self._say("forgetting")])
        about = found.search.query.people.keys() - {self._scene.speaker, self._memory.replier}
        is_answered = found.minds is not None and found.timeline
        asks = about and is_question(self._scene.text) and not is_answered
        return note_of("memory:caution", [self._say("untold")] if asks else [])

    def _worth_repeating(self) -> list[Event]:
        """The best lines. One in the prompt already is repeated for its date or its hearers."""
        found = self._found
        best = [*(found.timeline if found.minds is not None else ()), *found.relevant[:_BEST_LINES]]
        return [
            event
            for event in best
            if event.key not in self._scene.shown or self._remarks(event) or self._is_older(event)
        ]

    def _has_older_turns(self) -> bool:
        shown = self._scene.shown
        turns = islice(self._memory.latest(), len(shown))
        return any(event.key in shown and self._is_older(event) for _, event in turns)

    def _is_older(self, event: Event) -> bool:
        return day_of(event.seconds, self._memory.timezone) != self._today

    def _unshown(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if event.key not in self._scene.shown]

    def _take(
        self, events: Iterable[Event], share: float, at_least: int = 20, *, remarks: bool = True
    ) -> list[Event]:
        """The first lines that fit a share of what is left. `at_least` is room for a heading."""
        taken: list[Event] = []
        room, misfits = (1 if share == 1 else min(share, _LARGEST_PART)) * self._left, 0
        for event in events:
            if event.key in self._lines:
                continue
            line = self._say.line(event, self._remarks(event) if remarks else ())
            cost = estimate_tokens(f"{line}\n") + (0 if taken else at_least)
            if cost <= room:
                taken.append(event)
                self._lines[event.key] = line
                room, self._left = room - cost, self._left - cost
            elif (misfits := misfits + 1) == _MISFITS:
                break
        return taken

    def _spend(self, text: str) -> bool:
        fits = estimate_tokens(text) <= self._left
        self._left -= estimate_tokens(text) * fits
        return fits

    def _remarks(self, event: Event) -> list[str]:
        say, memory, minds = self._say, self._memory, self._found.minds or ()
        remarks = [say("changed")] if event.key in self._changed else []
        if heard := [p for p in minds if p != event.person and memory.witnessed(p, event)]:
            remarks.append(say("heard", who=say.names(heard)))
        concerned = memory.recipients.union(minds)
        if self._found.minds == [] and event.to is None:
            concerned |= memory.members(event.conversation)
        if absent := concerned - memory.witnesses(event):
            remarks.append(say("unheard", who=say.names(absent)))
        if event.released_to_all or event.released_to:
            remarks.append(say("released"))
        return remarks

    def _list(
        self,
        source: str,
        heading: str,
        events: Sequence[Event],
        order: Callable[[Event], Any] = lambda event: event.order,
        *,
        guarded: bool = False,
    ) -> Note | None:
        def text(some: Sequence[Event]) -> str:
            return "\n".join([heading, *(self._lines[e.key] for e in sorted(some, key=order))])

        if not (events := [e for e in events if self._memory.is_guarded(e) == guarded]):
            return None
        return Note(
            support="starling",
            text=text(events),
            short=text(events[: 1 + int(len(events) * _SHORT_SHARE)]),
            source=source,
            score=self._found.best_score,
            events=tuple(event.key for event in events),
        )
