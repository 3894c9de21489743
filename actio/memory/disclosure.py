"""What may enter one reply's prompt. `Disclosure.allows` decides, for every path to a prompt."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import Self
from zoneinfo import ZoneInfo

from actio.memory.change import Change
from actio.memory.conversations import with_threads
from actio.memory.declarations import Conversation
from actio.memory.directory import Directory
from actio.memory.event import ASSISTANT, Event, Order
from actio.memory.masking import shown
from actio.memory.reach import in_reach
from actio.memory.readers import Readers
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.verdicts import Objections, Reason
from actio.models.embedder import Embedder
from actio.settings import Kind

# How far back recent turns are looked for.
_LATEST_EVENTS = 5000
_ALONE = ""


class Disclosure:
    """A space as one reply may see it, fixed at the moment that it was made.

    It takes a change so that a plan, which stores nothing, sees what a real request would.
    """

    def __init__(
        self,
        pending: Change,
        embedder: Embedder,
        conversation: str,
        *,
        speaker: str | None,
        recipients: Iterable[str],
        replier: str = ASSISTANT,
        whispered: bool = False,
        answering: Event | None = None,
    ) -> None:
        """The message that it is `answering` has reached the recipients, whatever it asks."""
        space = pending.space
        self.answering = answering
        self.conversation = conversation
        self.speaker = speaker
        self.replier = replier
        self.recipients = frozenset(recipients) - {replier, ASSISTANT}
        self.position = min(pending.position, space.position)
        self.discreet = space.settings.disclosure == "discreet"
        self._space = space
        self._pending = Change(space) if pending.stored else pending
        self._amended = {event.position: event for event in self._pending.written.values()}
        self._embedder = embedder
        self._asked_at = _asked_at(space, conversation, speaker)
        people = self.recipients | ({replier} - {ASSISTANT})
        self._readers = Readers(self._pending, people)
        self._whispered = whispered
        self._nearby = _drawn_on(self._pending, conversation)
        self._objections: Objections = {}
        self._withheld: dict[int, Reason] = {}
        # An operator asks of hundreds of people at once, which would push out the live audiences.
        if not self._pending.rows and conversation != _ALONE:
            self._objections = space.verdicts.of((self._nearby, people, whispered))
        if answering and space.withholdings.keeps(answering.position):
            # No other reply is exempt from what keeps this message.
            self._objections = self._objections.copy()
            for position in space.with_descendants({answering.position}):
                self._objections.pop(position, None)

    @classmethod
    def alone_with(cls, person: str, space: Space, embedder: Embedder) -> Self:
        """As in a direct conversation, where nobody else can be listening."""
        return cls(Change(space), embedder, _ALONE, speaker=person, recipients=[person])

    @property
    def directory(self) -> Directory:
        return self._space.directory

    @property
    def conversations(self) -> Mapping[str, Conversation]:
        return self._pending.conversations

    @property
    def timezone(self) -> ZoneInfo:
        return ZoneInfo(self._space.settings.timezone)

    def talk(self, wanted: Callable[[Event], bool] = bool) -> Talk:
        """The allowed talk, to search."""
        space = self._space
        people = {self.replier} - {ASSISTANT} if self.discreet else self.recipients
        reach = in_reach(space, people, None if self.discreet else self._nearby, self.conversation)
        return Talk(space, self._embedder, lambda e: wanted(e) and self.allows(e), reach)

    @property
    def withheld(self) -> dict[Reason, int]:
        """How many of the events that were considered stayed out, for each reason."""
        return dict(Counter(self._withheld.values()))

    def allows(self, event: Event) -> bool:
        event = self._amended.get(event.position, event)
        changed_since = max(event.position, event.edited_at or 0) > self.position
        if event.erased or event.abandoned or changed_since or not self.recipients:
            return False
        if self.is_forgotten(event):
            self._withheld[event.position] = "forgotten"
            return False
        objection = self._objection(event)
        if objection is None or (self.discreet and self._space.witnessed(self.replier, event)):
            return True
        self._withheld[event.position] = objection
        return False

    def allows_all(self, keys: Iterable[str]) -> bool:
        """Whether something that derives from these events may enter the prompt unguarded."""
        events = (self._space.events.get(key) for key in keys)
        return all(
            e is not None
            and self.allows(e)
            and not self._objection(e)
            and self.text_of(e) == e.text
            for e in events
        )

    def reason_against(self, event: Event) -> Reason | None:
        """Why a recipient may not be told an event. A discreet space still shows it the model."""
        return "forgotten" if self.is_forgotten(event) else self._objection(event)

    def is_forgotten(self, event: Event) -> bool:
        return self._space.withholdings.is_forgotten(event.position) and not self._answers(event)

    def text_of(self, event: Event) -> str:
        """An event's words as a prompt may hold them, with forgotten values masked."""
        return event.text if self._answers(event) else shown(self._space, event)

    @property
    def was_asked_to_forget(self) -> bool:
        orders = self._space.withholdings.on(self.answering.position) if self.answering else []
        return any(each.kind == "forget" for each in orders)

    def is_guarded(self, event: Event) -> bool:
        """Whether an allowed event is, or answers, a confidence that a recipient may not read."""
        if not self.discreet or self._objection(event) is None:
            return False
        if self._is_confidence(event):
            return True
        answered = self._space.events.get(event.follows or "") if event.reply else None
        return answered is not None and self._is_confidence(answered)

    def secrets_in(self, keys: Iterable[str]) -> list[Event]:
        """The confidences in or behind these events that some recipient may not read.

        Only a discreet space lets any into a prompt.
        """
        secrets, seen = [], set(keys)
        pending = list(seen) if self.discreet else []
        while pending:
            event = self._pending.events[pending.pop()]
            if event.position > self.position or self._objection(event) is None:
                continue
            if event.reply and self._own_objection(event) is None:
                # The recipients have had this reply, and the model sees nothing behind it.
                continue
            if not (event.sources or event.erased) and self._is_confidence(event):
                secrets.append(event)
            pending += set(event.sources) - seen
            seen.update(event.sources)
        return sorted(secrets, key=lambda event: event.position)

    def latest(self) -> Iterator[tuple[int, Event]]:
        """This conversation's allowed talk, newest first, each with its place among it all."""
        said = self._space.said[self.conversation]
        for place in reversed(range(len(said))[-_LATEST_EVENTS:]):
            if self.allows(event := self._space.at[said[place][1]]):
                yield place, event

    def conversations_of(self, person: str) -> set[str]:
        rosters = self._space.rosters
        own = {name for name, roster in [*rosters.items()] if person in roster.members}
        return with_threads(self._space.conversations, own)

    def lineage(self, conversation: str) -> list[str]:
        return self._pending.lineage(conversation)

    def kind_of(self, conversation: str) -> Kind:
        return self._pending.kind_of(conversation)

    def members(self, conversation: str) -> set[str]:
        return self._pending.members(conversation)

    def event(self, key: str) -> Event | None:
        event = self._space.events.get(key)
        return event if event and self.allows(event) else None

    def open_event(self, key: str) -> Event | None:
        """The event, if every recipient may read it, in a discreet space too."""
        return self._space.events[key] if self.allows_all([key]) else None

    def witnessed(self, person: str, event: Event) -> bool:
        return self._space.witnessed(person, event, self._asked_at)

    def witnesses(self, event: Event) -> frozenset[str]:
        return self._space.witnesses(event)

    def stayed(self, conversation: str, people: Set[str]) -> dict[Order, frozenset[str]]:
        return self._space.stayed(conversation, people)

    def _answers(self, event: Event) -> bool:
        return self.answering is not None and event.position == self.answering.position

    def _objection(self, event: Event) -> Reason | None:
        """Why an event must stay out. It inherits the objections to its sources."""
        known = self._objections
        if event.position in known:
            return known[event.position]
        # Replies form chains thousands long, too deep for recursion.
        pending = [event]
        while pending:
            current = pending[-1]
            if current.position in known:
                pending.pop()
            elif own := self._own_objection(self._amended.get(current.position, current)):
                known[current.position] = own
            else:
                sources = [self._space.events[key] for key in current.sources]
                if undecided := [s for s in sources if s.position not in known]:
                    pending += undecided
                else:
                    tainted = any(known[source.position] for source in sources)
                    known[current.position] = "derived_from_withheld" if tainted else None
        return known[event.position]

    def _own_objection(self, event: Event) -> Reason | None:
        if not self._readers.may_read(event):
            return "not_a_reader"
        keeps = [] if self._answers(event) else self._space.withholdings.keeps(event.position)
        if not all(self._readers.may_be_told(event, kept) for kept in keeps):
            return "kept_from_them"
        is_open = event.released_to_all or all(kept.audience == "members" for kept in keeps)
        if self._nearby is None or (is_open and self._space.reach_of(event) == "space"):
            return None
        # People whom Actio does not know may be listening, and they heard no whisper.
        overheard = event.to is not None and not self._whispered
        return (
            "outside_this_channel" if overheard or event.conversation not in self._nearby else None
        )

    def _is_confidence(self, event: Event) -> bool:
        direct = self._space.kind_of(event.conversation) == "direct"
        kept = bool(self._space.withholdings.keeps(event.position))
        private = event.confidential or event.to is not None or direct or kept
        return private and self._own_objection(event) is not None


def _asked_at(space: Space, conversation: str, speaker: str | None) -> Order | None:
    """Asking "what did I miss?" in a channel is no sign of having read it."""
    said = space.said.get(conversation)
    return said[-1] if said and speaker in (None, space.at[said[-1][1]].person) else None


def _drawn_on(change: Change, conversation: str) -> frozenset[str] | None:
    """Where unknown people may listen, the conversations to keep to, public ones aside."""
    if conversation == _ALONE:
        return None
    lineage = change.lineage(conversation)
    if change.is_public(conversation):
        return frozenset(filter(change.is_public, lineage))
    return frozenset(lineage) if change.kind_of(conversation) == "channel" else None
