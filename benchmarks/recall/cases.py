"""The one shape that every set is read into: a space's talk, and questions about it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from benchmarks.recall.finding import MENTION

Json = dict[str, Any]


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


@dataclass(frozen=True)
class Conversation:
    kind: str | None = None
    public: bool | None = None
    parent: str | None = None
    members: list[str] = field(default_factory=list)


@dataclass
class Space:
    name: str
    names: dict[str, str]
    conversations: dict[str, Conversation]
    events: list[Event]
    questions: list[Question]

    def show(self, event: Event) -> str:
        text = MENTION.sub(lambda mention: self.names[mention[1]], event.text)
        return f"{self.names.get(event.person, event.person)}, {event.time:%d %B %Y}: {text}"

    def readable(self, question: Question) -> list[Event]:
        """What a reply may draw on, in sets where nobody joins late, leaves or whispers."""
        here = self.conversations[question.conversation]
        drawn_on = {question.conversation, here.parent}
        for name, conversation in self.conversations.items():
            home = self.conversations[conversation.parent or name]
            if home.public or (here.kind == "direct" and question.asker in home.members):
                drawn_on.add(name)
        return [e for e in self.events[: question.after] if e.text and e.conversation in drawn_on]
