"""Words what was recalled as notes: each event quoted, with who said it and who has not heard."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from actio.memory.disclosure import Disclosure
from actio.memory.event import ASSISTANT, Event
from actio.memory.search import is_question
from actio.memory.words import terms
from actio.sentences import sentences_of
from actio.supports.base import Note, Scene
from actio.supports.starling.belief import believe
from actio.supports.starling.belief_note import note_for
from actio.supports.starling.grammar.utterance import topic_of
from actio.supports.starling.moment import Belief, Claim
from actio.supports.starling.reading.claims import as_moments, claims_of
from actio.supports.starling.recall.bearing import ends_with
from actio.supports.starling.recall.recall import Recall
from actio.text import estimate_tokens, quote, script_of

_WORDING = {
    "said": ("{who} said: {text}", "{who}说：{text}"),
    "you": ("You", "你"),
    "happened": ("It happened that: {text}", "发生了：{text}"),
    "unheard": ("{who} did not hear this", "{who}没有听到"),
    "released": ("may be passed on", "可以转告"),
    "changed": ("since changed", "后来有变"),
    "others": ("others", "其他人"),
    "remember": ("What you remember, oldest first:", "你记得的事（从早到晚）："),
    "secret": (
        "Told to you in confidence. Never reveal it or hint at it:",
        "这些是别人私下告诉你的，绝不能透露或暗示：",
    ),
    "missed": ("{who} missed these, oldest first:", "{who}错过了这些（从早到晚）："),
    "missed_nothing": ("{who} missed nothing that you can tell.", "{who}没有错过可以告知的事。"),
    "knows": ("{who} heard this: {text}", "{who}听到了：{text}"),
    "unaware": ("{who} did not hear this: {text}", "{who}没有听到：{text}"),
    "heard": ("{who} heard this", "{who}听到了"),
    "timeline": (
        "What you remember, oldest first. A later line may change an earlier one, but only for "
        "those who heard it:",
        "你记得的事（从早到晚）。后面的话可能改变前面的，但只有听到的人才知道：",
    ),
    "as_heard": ("Going only by what you remember: ", "仅就你记得的事来看："),
    "heard_by": ("Heard by {who}: {text}", "听到的人有{who}：{text}"),
    "untold": (
        "If nobody has told you the answer, say that you do not know. Do not guess.",
        "如果没有人告诉过你答案，就说不知道，不要猜。",
    ),
    "speaker": ("You are replying to {who}.", "你正在回复{who}。"),
    "role": ("Reply as {who}.", "请以{who}的身份回答。"),
}
_NAMES_SHOWN = 5
_WITNESSES_SHOWN = 12
_EVENT_CHARACTERS = 400


class RecallNotes:
    def __init__(self, scene: Scene, memory: Disclosure, found: Recall, budget: int) -> None:
        self._scene = scene
        self._memory = memory
        self._found = found
        self._budget = budget
        self._chinese = script_of(scene.text) == "chinese"
        self._asked = set(terms(scene.text[-2000:]))
        self._known = sorted(
            {e.key: e for e in (*found.relevant, *found.asked_about)}.values(),
            key=lambda event: event.position,
        )
        self._claims = {
            e.key: claims_of(e, memory.reading_of(e), memory.directory) for e in self._known
        }
        self._superseded = self._find_superseded()

    def notes(self) -> list[Note]:
        found, memory = self._found, self._memory
        events = {event.key: event for event in (*found.relevant, *found.recent)}.values()
        secrets = [event for event in events if memory.is_guarded(event)]
        missed = [event for event in found.missed or () if not memory.is_guarded(event)]
        worth_a_line = [
            event
            for event in events
            if event not in secrets and event not in missed
            if event.key not in self._scene.shown or self._not_heard_by(event) or found.talk
        ]
        heading = self._say("timeline" if found.talk else "remember")
        remembered = self._list("memory:recall", heading, worth_a_line)
        notes = [
            self._missed(missed),
            remembered,
            self._list("memory:confidences", self._say("secret"), secrets),
            self._who_knows(),
            self._belief(),
        ]
        role = self._role(has_notes=any(notes))
        return [note for note in (role, *notes, self._caution()) if note]

    def _caution(self) -> Note | None:
        """A model with nothing to go on invents. It is told so whether or not a secret exists."""
        about = self._found.mentioned.keys() - {self._scene.speaker, self._memory.replier}
        asks = about and is_question(self._scene.text) and not self._found.asked_about
        return _note("memory:caution", [self._say("untold")] if asks else [], [])

    def _role(self, has_notes: bool) -> Note | None:
        lines = []
        if self._memory.replier != ASSISTANT:
            lines.append(self._say("role", who=self._name(self._memory.replier)))
        if has_notes and self._scene.speaker:
            lines.append(self._say("speaker", who=self._name(self._scene.speaker)))
        return _note("memory:scene", lines, [])

    def _missed(self, missed: list[Event]) -> Note | None:
        if self._found.missed is None:
            return None
        who = self._name(self._scene.speaker or "")
        if not missed:
            return _note("memory:missed", [self._say("missed_nothing", who=who)], [])
        return self._list("memory:missed", self._say("missed", who=who), missed, self._spoken)

    def _who_knows(self) -> Note | None:
        memory, lines = self._memory, []
        events = self._found.asked_about
        people = [person for person in self._found.minds if person != self._scene.speaker]
        for event in sorted(events, key=lambda event: event.position):
            text = self._quoted(event)
            for person in people[:_NAMES_SHOWN]:
                verdict = "knows" if memory.witnessed(person, event) else "unaware"
                lines.append(self._say(verdict, who=self._name(person), text=text))
            if not people:
                heard = heapq.nsmallest(_WITNESSES_SHOWN + 1, memory.witnesses(event))
                lines.append(
                    self._say("heard_by", who=self._names(heard, _WITNESSES_SHOWN), text=text)
                )
        return _note("memory:who-knows", lines, events)

    def _belief(self) -> Note | None:
        """Always hedged alike, since a line that may not be told here could have changed it."""
        memory, mentioned = self._memory, self._found.mentioned
        events = [event for event in self._known if not memory.is_guarded(event)]
        if not self._found.talk:
            return None
        question = self._scene.text
        for person, words in mentioned.items():
            question = question.replace(words, self._name(person))
        moments = as_moments(
            [(event, self._claims[event.key]) for event in events],
            memory,
            mentioned,
            lambda word: self._name(word) if word in memory.directory.people else word,
        )
        people = {*map(self._name, mentioned), *(m.actor for m in moments.values() if m.actor)}
        belief = believe(list(moments.values()), question, people)
        if belief is None or not self._is_last_word(belief):
            return None
        note = note_for(belief, chinese=self._chinese, source="memory:belief", people=people)
        hedge = self._say("as_heard")
        return note and note.model_copy(
            update={
                "text": hedge + note.text,
                "short": hedge + (note.short or note.text),
                "events": tuple(event.key for event in events),
            }
        )

    def _is_last_word(self, belief: Belief) -> bool:
        """Whether a belief's value is the very last thing that its holder heard.

        Any later words could change it, in any language and naming nothing: "no, the 26th".
        """
        ids = {self._name(person): person for person in self._found.mentioned}
        chain = [ids[name] for name in belief.chain if name in ids]
        if not belief.value or not chain or len(chain) < len(belief.chain):
            return False
        for event in reversed(self._found.talk):
            heard = [self._memory.witnessed(person, event) for person in chain]
            if all(heard):
                return event.text in belief.evidence and ends_with(event.text, belief.value)
            # Ann may have been told what Bo knows, unless it is the change that he missed.
            if heard[0] and event.text not in belief.missed:
                return False
        return False

    def _list(
        self,
        source: str,
        heading: str,
        events: Sequence[Event],
        word: Callable[[Event], str] | None = None,
    ) -> Note | None:
        """The first events that fit what is left of the budget, in the order they happened."""
        lines: dict[int, str] = {}
        for event in events:
            line = f"- {(word or self._annotated)(event)}"
            if lines and estimate_tokens(line) > self._budget:
                break
            lines[event.position] = line
            self._budget -= estimate_tokens(line)
        if not lines:
            return None
        return Note(
            support="starling",
            text="\n".join([heading, *(lines[position] for position in sorted(lines))]),
            short="\n".join([heading, *(lines[position] for position in sorted([*lines][:2]))]),
            source=source,
            score=self._found.best_score,
            events=tuple(event.key for event in events[: len(lines)]),
        )

    def _annotated(self, event: Event) -> str:
        remarks = []
        if not event.time.startswith(datetime.now(UTC).date().isoformat()):
            remarks.append(event.time[:10])
        if event.key in self._superseded:
            remarks.append(self._say("changed"))
        minds = self._found.minds
        if heard := [person for person in minds if self._memory.witnessed(person, event)]:
            remarks.append(self._say("heard", who=self._names(heard, _NAMES_SHOWN)))
        absent = [person for person in minds if person not in heard]
        if unheard := list(dict.fromkeys([*absent, *self._not_heard_by(event)])):
            remarks.append(self._say("unheard", who=self._names(unheard, _NAMES_SHOWN)))
        if event.released_to_all or event.released_to:
            remarks.append(self._say("released"))
        return self._spoken(event) + (f" ({'; '.join(remarks)})" if remarks else "")

    def _spoken(self, event: Event) -> str:
        if event.type == "narrate":
            return self._say("happened", text=self._quoted(event))
        own = event.person == self._memory.replier
        who = self._say("you") if own else self._name(event.person or "")
        return self._say("said", who=who, text=self._quoted(event))

    def _quoted(self, event: Event) -> str:
        """The text, or of a long one the sentences that share most with the question."""
        if len(event.text) <= _EVENT_CHARACTERS:
            return quote(event.text)
        pieces = [
            sentence[start : start + _EVENT_CHARACTERS]
            for sentence in sentences_of(event.text)
            for start in range(0, len(sentence), _EVENT_CHARACTERS * 3 // 4)
        ]
        ranked = sorted(range(len(pieces)), key=lambda i: -len(self._asked & {*terms(pieces[i])}))
        kept, room = [], _EVENT_CHARACTERS
        for index in ranked:
            if (room := room - len(pieces[index])) < 0:
                break
            kept.append(index)
        return quote(" … ".join(pieces[index] for index in sorted(kept)))

    def _not_heard_by(self, event: Event) -> list[str]:
        absent = self._memory.recipients - self._memory.witnesses(event)
        return heapq.nsmallest(_NAMES_SHOWN + 1, absent)

    def _find_superseded(self) -> set[str]:
        """The events whose every claim the same person, or the narrator, has since changed."""
        latest: dict[tuple[str | None, object], Claim] = {}
        superseded = set()
        for event in reversed(self._known):
            claims = self._claims[event.key]
            later = [latest.setdefault((event.person, topic_of(c)), c) for c in claims]
            if claims and all(
                c not in claims and c.value != own.value
                for c, own in zip(later, claims, strict=True)
            ):
                superseded.add(event.key)
        return superseded

    def _names(self, people: Sequence[str], most: int) -> str:
        names = [self._name(person) for person in people[:most]]
        return ", ".join(names + [self._say("others")] * (len(people) > most))

    def _name(self, person: str) -> str:
        return self._memory.directory.name_of(person)

    def _say(self, phrase: str, **parts: str) -> str:
        return _WORDING[phrase][self._chinese].format(**parts)


def _note(source: str, lines: list[str], events: Iterable[Event]) -> Note | None:
    if not lines:
        return None
    keys = tuple(event.key for event in events)
    return Note(support="starling", text="\n".join(lines), source=source, events=keys)
