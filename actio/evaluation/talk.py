"""The one shape that every set of long talk is read into: a space, and questions asked in it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from actio.memory.passages import MENTION
from actio.models.completion import Json
from actio.text import estimate_tokens

TALK = "talk"
UNDATED = datetime(2026, 1, 5, 9, tzinfo=UTC)
_LISTENER = "asker"


@dataclass(frozen=True)
class Event:
    conversation: str
    time: datetime
    person: str
    text: str = ""
    fields: Json = field(default_factory=dict)
    """More of the API's fields, such as `id`, `reply_to` or another `type`."""

    def body(self) -> Json:
        said = {"type": "say", "text": self.text} if self.text else {}
        return {"person": self.person, "time": self.time.isoformat(), **said, **self.fields}


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    asker: str
    conversation: str
    time: datetime
    kind: str
    after: int
    """How many of the space's events have happened when it is asked."""
    needs: list[str] = field(default_factory=list)
    """Texts that the prompt should hold."""
    forbids: list[str] = field(default_factory=list)
    """Texts that it must not."""
    right: list[str] = field(default_factory=list)
    """Patterns that a right answer matches, all of them."""
    stale: list[str] = field(default_factory=list)
    """Patterns of which an outdated or leaked answer matches one."""
    answer: str = ""


@dataclass(frozen=True)
class Conversation:
    kind: str | None = None
    public: bool | None = None
    parent: str | None = None
    members: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Space:
    name: str
    names: dict[str, str]
    conversations: dict[str, Conversation]
    events: list[Event]
    questions: list[Question]

    @property
    def stops(self) -> list[int]:
        """How many of the events have happened at each time that something is asked."""
        return sorted({question.after for question in self.questions})

    def name_of(self, person: str) -> str:
        return self.names.get(person, person)

    def show(self, event: Event) -> str:
        text = MENTION.sub(lambda mention: self.name_of(mention["id"]), event.text)
        return f"{self.name_of(event.person)}, {event.time:%d %B %Y}: {text}"

    def latest(self, after: int, tokens: int) -> list[str]:
        """The last lines of so many events that fit in so many tokens."""
        lines = []
        for line in (self.show(event) for event in reversed(self.events[:after]) if event.text):
            if (tokens := tokens - estimate_tokens(line)) < 0:
                break
            lines.append(line)
        return lines[::-1]


def afterwards(
    events: list[Event], id: str, text: str, kind: str, needs: list[str], answer: str = ""
) -> Question:
    """Asked an hour after the talk ends, by a member who only listened."""
    time = events[-1].time + timedelta(hours=1)
    place = f"dm-{_LISTENER}"
    return Question(id, text, _LISTENER, place, time, kind, len(events), needs, answer=answer)


def one_group(
    name: str, names: dict[str, str], events: list[Event], questions: list[Question]
) -> Space:
    """All hear the talk, and each asks in a direct conversation of their own."""
    everyone = sorted({event.person for event in events} | {q.asker for q in questions})
    conversations = {q.conversation: Conversation("direct", members=[q.asker]) for q in questions}
    conversations[TALK] = Conversation("group", members=everyone)
    return Space(name, names, conversations, events, questions)
