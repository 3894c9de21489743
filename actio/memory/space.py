"""One space's ledger in memory: its events, conversations and people, and who witnessed what.

Rows arrive in the order they were last written, not the order they happened, so all that is
built here must come out the same in any order.
"""

import hashlib
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import replace
from typing import NamedTuple, get_args
from urllib.parse import unquote

import orjson
from pydantic import TypeAdapter

from actio.errors import NotFoundError
from actio.memory.conversations import kind_of, lineage, open_reach
from actio.memory.declarations import Conversation, Person, SpaceSettings
from actio.memory.directory import Directory
from actio.memory.event import ASSISTANT, Event, Order, Reach
from actio.memory.event_index import EventIndex
from actio.memory.fingerprint import Seal, is_sealed, of_text
from actio.memory.read_marks import ReadMarks
from actio.memory.roster import PRESENCE_AFTER, Presence, Roster
from actio.memory.verdicts import Verdicts
from actio.memory.withholding import Withholdings
from actio.settings import Kind
from actio.store import Mirror, Row, Store, path
from actio.text import without_thoughts

EVENT_JSON = TypeAdapter(Event)
SALT_PREFIX = "actio-space-"

_NARROWEST_FIRST: tuple[Reach, ...] = get_args(Reach)


class Unswept(NamedTuple):
    """Words were taken back from events at or after a position, and may still be held elsewhere."""

    position: int
    token: str


class Importing(NamedTuple):
    """How many of its messages the latest import had stored, and when."""

    done: int
    total: int
    seconds: float


class Space(Mirror):
    def __init__(self, store: Store, name: str, embedder_name: str, seal: Seal) -> None:
        self.name = name
        self.seal = seal
        self._embedder_name = embedder_name
        super().__init__(store, path("space", name))

    def reset(self) -> None:
        self.settings = SpaceSettings()
        self.conversations: dict[str, Conversation] = {}
        self.directory = Directory()
        self.position = 0
        self.erased = False
        """Whether it was erased whole, and has not been used since."""
        self.importing: Importing | None = None
        self.unswept: Unswept | None = None
        self.lost: dict[str, bytes] = {}
        """Rows of words taken back. Each is emptied once a sweep has looked for them elsewhere."""
        self.events: dict[str, Event] = {}
        self.at: dict[int, Event] = {}
        self.logs: defaultdict[str, list[int]] = defaultdict(list)
        """Each conversation's positions, in order."""
        self.said: defaultdict[str, list[Order]] = defaultdict(list)
        """Each conversation's talk, by when it was said."""
        self.replies: defaultdict[str, set[int]] = defaultdict(set)
        """The positions of the talk that gives an id as its `reply_to`."""
        self._read_marks: defaultdict[str, ReadMarks] = defaultdict(ReadMarks)
        self.rosters: defaultdict[str, Roster] = defaultdict(Roster)
        self.followers: defaultdict[str, set[str]] = defaultdict(set)
        self.dependents: defaultdict[str, set[str]] = defaultdict(set)
        self._by_text: defaultdict[str, set[str]] = defaultdict(set)
        self.unsealed: set[str] = set()
        """Events of format 1 that have a plain fingerprint of a text that is gone."""
        self._has_seals = False
        self.sealed_elsewhere: dict[str, str] = {}
        """For each conversation, an event whose former text only another key would recognise."""
        self._model: tuple[int, str | None] = (0, None)
        self.readings: dict[int, bytes] = {}
        """The claims that the model reader found in each line that it has read."""
        self.unread: set[int] = set()
        """The positions of people's words that it has not."""
        self.links: dict[int, dict[int, bool]] = {}
        """Whether, by the model reader, a line changes each of some earlier ones."""
        self.changed_by: defaultdict[int, set[int]] = defaultdict(set)
        self.withholdings = Withholdings()
        self.index = EventIndex(self._embedder_name)
        self._reaches: dict[str, Reach] = {}
        self.verdicts = Verdicts()

    def apply(self, rows: list[Row]) -> None:
        vectors = {}
        for _, key, value in rows:
            kind, _, name = key.partition("/")
            match kind:
                case "event":
                    self._put(_event(value))
                case "vector":
                    vectors[int(name)] = value
                case "reading":
                    self._put_reading(int(name), value)
                case "links":
                    self._put_links(int(name), dict(orjson.loads(value or b"[]")))
                case "withholding":
                    lines = self.withholdings.load(name, value)
                    self.verdicts.doubt(self.with_descendants(lines) if self.verdicts else ())
                case "person" | "conversation" | "settings":
                    self._declare(kind, unquote(name), value)
                case _:
                    self._note(kind, key, value)
        if vectors:
            self.index.load_vectors(vectors)

    async def note_swept(self, swept: Unswept | None) -> None:
        """Clear the call for a sweep, unless more was taken back while it ran."""
        if swept:
            await self.transact(lambda: ({"unswept": b""} if self.unswept == swept else {}, None))

    @property
    def model(self) -> str | None:
        """The model that was last asked for a reply here."""
        return self._model[1]

    @property
    def cache_salt(self) -> str:
        """Keeps this space's prompts apart from others' in the upstream's prefix cache."""
        return SALT_PREFIX + hashlib.sha256(self.table.encode()).hexdigest()

    @property
    def reading_cache(self) -> str:
        """Where format 1 kept the model reader's answers, which quote this space's texts."""
        return path("readings", self.name)

    def line(self, key: str) -> Event:
        """The message or narration that a caller names. Raises `NotFoundError`."""
        if (event := self.events.get(key)) is None or not event.is_talk:
            raise NotFoundError(f"event: `{self.name}` has no message `{key}`.", param="event")
        return event

    def lineage(self, conversation: str) -> list[str]:
        return lineage(self.conversations, conversation)

    def kind_of(self, conversation: str) -> Kind:
        return kind_of(self.conversations, conversation, self.settings)

    def members(self, conversation: str) -> set[str]:
        """Those in the conversation now, away or not. A thread has its parent's too."""
        return set().union(*(self.rosters[c].members for c in self.lineage(conversation)))

    def addressed(self, event: Event) -> set[str]:
        """Whom an event was sent to: those it names, or else the members then, away or not."""
        if event.to is not None:
            return set(event.to) - {event.person or ""}
        rosters = (self.rosters[name] for name in self.lineage(event.conversation))
        known = set().union(*(roster.ever for roster in rosters)) - {event.person}
        return {person for person in known if self.was_member(person, event)}

    def presence(self, person: str, conversation: str, position: int) -> Presence:
        for name in self.lineage(conversation):
            if (presence := self.rosters[name].presence(person, position)) != "gone":
                return presence
        return "gone"

    def was_member(self, person: str, event: Event) -> bool:
        return self.presence(person, event.conversation, event.heard_at) != "gone"

    def witnessed(self, person: str, event: Event, but_for: Order | None = None) -> bool:
        """`but_for` is a message of theirs that is not to be taken as a sign of having read."""
        if person in (event.person, ASSISTANT):
            return True
        marks = self._read_marks.get(event.conversation)
        if marks and person in marks.markers:
            if marks.is_behind(person, event.order, but_for):
                return False
            # Someone who was away can scroll back, except to what only its witnesses may read.
            if marks.has_read(person, event.order) and self.reach_of(event) != "witnesses":
                return self.was_member(person, event)
        elif self._is_behind_above(person, event, but_for):
            return False
        if event.to is not None:
            return person in event.to
        return self.presence(person, event.conversation, event.heard_at) == "present"

    def witnesses(self, event: Event) -> frozenset[str]:
        """The people who perceived an event. The assistant, who perceives all, is left out.

        A movement counts only those who moved, or filling a channel would cost its size squared.
        """
        event = self.events.get(event.target or "", event)
        if event.to is not None:
            people = frozenset(event.to)
        else:
            *threads, top = (self.rosters[name] for name in self.lineage(event.conversation))
            people = top.present(event.heard_at)
            if guests := {person for thread in threads for person in thread.ever}:
                people = (people - guests).union(p for p in guests if self.witnessed(p, event))
        if event.is_talk and (marks := self._read_marks[event.conversation]).markers:
            order = event.order
            behind = {p for p in people & marks.markers.keys() if marks.is_behind(p, order)}
            read = (p for p in marks.markers.keys() - people if self.witnessed(p, event))
            people = (people - behind).union(read)
        if event.is_talk and (above := self._marks_above(event.conversation)):
            people -= {p for p in people & above.markers.keys() if not self.witnessed(p, event)}
        if event.person not in (None, ASSISTANT) and event.person not in people:
            return people | {str(event.person)}
        return people

    def stayed(self, conversation: str, people: Set[str]) -> dict[Order, frozenset[str]]:
        """Each moment at which one of these people went, and those of them who stayed."""
        rosters = [self.rosters[name] for name in self.lineage(conversation)]
        return {
            self.at[at].order: frozenset(
                p for p in people if self.presence(p, conversation, at) == "present"
            )
            for roster in rosters
            for person in people
            for at in roster.exits(person)
        }

    def reach_of(self, event: Event) -> Reach:
        """How far an event may go: no further than its conversation allowed then, or does now."""
        if event.released_to_all:
            return "space"
        if event.to is not None or event.confidential:
            return "witnesses"
        now = self._open_reach(event.conversation)
        return min(event.reach, now, key=_NARROWEST_FIRST.index)

    def could_read(self, person: str, event: Event) -> bool:
        """Whether their own chat app shows it to them."""
        reach = self.reach_of(event)
        scrolls_back = reach == "members" and person in self.members(event.conversation)
        return reach == "space" or scrolls_back or self.witnessed(person, event)

    def is_members_only(self, event: Event) -> bool:
        """Whether it is in a private channel, or was when it was said."""
        now = self._open_reach(event.conversation)
        return event.members_only or now == "members"

    def with_descendants(self, positions: Set[int]) -> set[int]:
        derived = self.descendants(*(self.at[at].key for at in positions if at in self.at))
        return {*positions, *(self.events[key].position for key in derived)}

    def descendants(self, *keys: str) -> set[str]:
        """The keys of all that derives from some events, at any remove."""
        found: set[str] = set()
        pending = [*keys]
        while pending:
            new = self.dependents.get(pending.pop(), set()) - found
            found |= new
            pending += new
        return found

    def event_above(self, conversation: str, event_id: str | None) -> Event | None:
        """The event with an id, in a conversation or the nearest above it."""
        keys = (path(name, event_id) for name in self.lineage(conversation)) if event_id else ()
        return next((self.events[key] for key in keys if key in self.events), None)

    def replied_to(self, event: Event) -> Event | None:
        return self.event_above(event.conversation, event.reply_to)

    def root_of(self, thread: str) -> Event | None:
        """The line in a conversation above that a thread's first line replies to."""
        said = self.said.get(thread)
        root = self.replied_to(self.at[said[0][1]]) if said else None
        return root if root and root.conversation != thread else None

    def forms_of(self, fingerprint: str) -> frozenset[str]:
        """A fingerprint as a message has it, and as it would once its text was gone."""
        return frozenset(
            [fingerprint, self.seal.of(fingerprint) if self._has_seals else fingerprint]
        )

    def with_text_of(self, fingerprint: str) -> set[str]:
        """The keys of the messages that have, or once had, the same text."""
        texts = map(of_text, self.forms_of(fingerprint))
        return {key for text in texts for key in self._by_text.get(text, ())}

    def outdated(self, keys: Iterable[str], position: int) -> bool:
        """Whether any of these events was erased, or lost words after a position."""
        events = (self.events.get(key) for key in keys)
        return any(e is None or e.changed_since(position) for e in events)

    def _marks_above(self, thread: str) -> ReadMarks | None:
        record = self.conversations.get(thread)
        return self._read_marks.get(record.parent) if record and record.parent else None

    def _is_behind_above(self, person: str, event: Event, but_for: Order | None) -> bool:
        """With no marker in a thread, one has read it as far as its parent, or one's own line."""
        above = self._marks_above(event.conversation)
        if above is None or not above.is_behind(person, event.order, but_for):
            return False
        return not self._read_marks[event.conversation].has_spoken_since(
            person, event.order, but_for
        )

    def _open_reach(self, name: str) -> Reach:
        if name not in self._reaches:
            self._reaches[name] = open_reach(self.conversations, name, self.settings)
        return self._reaches[name]

    def _put(self, event: Event) -> None:
        key = event.key
        if key in self.events or event.type in PRESENCE_AFTER:
            self.verdicts.clear()
        if old := self.events.get(key):
            self._count_people(old, -1)
            if old.is_talk:
                self._remove_talk(old)
            self._read_marks[old.conversation].remove(old)
            if old.type in PRESENCE_AFTER:
                self.rosters[old.conversation].remove(old)
        else:
            insort(self.logs[event.conversation], event.position)
        self.events[key] = self.at[event.position] = event
        self.position = max(self.position, event.position)
        if event.is_talk:
            self._add_talk(event)
        self._read_marks[event.conversation].add(event)
        if event.type in PRESENCE_AFTER:
            self.rosters[event.conversation].add(event)
        self._link(key, event)
        self._settle_unread(event.position)

    def _declare(self, kind: str, name: str, value: bytes) -> None:
        self._reaches.clear()
        self.verdicts.clear()
        if kind == "person":
            self.directory.declare(name, Person.model_validate_json(value) if value else None)
        elif kind == "conversation":
            self.conversations[name] = Conversation.model_validate_json(value)
        else:
            self.settings = SpaceSettings.model_validate_json(value)

    def _note(self, kind: str, key: str, value: bytes) -> None:
        """How far an erasure or an import has come."""
        match kind:
            case "erased":
                self.erased = bool(value)
            case "lost":
                self.lost[key] = value
            case "unswept":
                self.unswept = Unswept(*orjson.loads(value)) if value else None
            case "importing":
                self.importing = Importing(*orjson.loads(value)) if value else None

    def _put_reading(self, position: int, claims: bytes) -> None:
        if claims:
            self.readings[position] = claims
        else:
            self.readings.pop(position, None)
        self._settle_unread(position)

    def _settle_unread(self, position: int) -> None:
        event = self.at.get(position)
        waits = event and event.is_speech and position not in self.readings
        (self.unread.add if waits else self.unread.discard)(position)

    def _put_links(self, later: int, verdicts: dict[int, bool]) -> None:
        for earlier in self.links.pop(later, ()):
            self.changed_by[earlier].discard(later)
        if verdicts:
            self.links[later] = verdicts
        for earlier in filter(verdicts.get, verdicts):
            self.changed_by[earlier].add(later)

    def _add_talk(self, event: Event) -> None:
        self.index.add(event)
        insort(self.said[event.conversation], event.order)
        if event.reply_to:
            self.replies[event.reply_to].add(event.position)

    def _remove_talk(self, event: Event) -> None:
        self.index.remove(event)
        said = self.said[event.conversation]
        del said[bisect_left(said, event.order)]
        if event.reply_to:
            self.replies[event.reply_to].discard(event.position)

    def _count_people(self, event: Event, appearances: int) -> None:
        for person in (event.person, *(event.to or ())):
            if person and person != ASSISTANT:
                self.directory.count(person, appearances)

    def _link(self, key: str, event: Event) -> None:
        self._count_people(event, 1)
        for source in event.sources:
            self.dependents[source].add(key)
        if event.follows:
            self.followers[event.follows].add(key)
        for fingerprint in event.fingerprints:
            self._by_text[of_text(fingerprint)].add(key)
            self._has_seals |= is_sealed(fingerprint)
            if self.seal.is_foreign(fingerprint):
                self.sealed_elsewhere[event.conversation] = key
        is_plain = not all(map(is_sealed, event.former_fingerprints))
        (self.unsealed.add if is_plain else self.unsealed.discard)(key)
        if event.reply and event.position > self._model[0]:
            self._model = (event.position, event.reply.model)


def _event(stored: bytes) -> Event:
    event = EVENT_JSON.validate_json(stored)
    # Format 1 kept a reply's thoughts in its text.
    if event.reply and not event.reply.model:
        return replace(event, text=without_thoughts(event.text))
    return event
