"""A labelled chat in YAML. The head of `benchmarks/data/chats/clinic.yaml` explains the format."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml
from pydantic import TypeAdapter

from actio.evaluation.talk import Conversation, Event, Question, Space
from actio.models.completion import Json

BURYING_LINES = 3000


def read_chat(path: Path) -> Space:
    # Every value is read as text: plain YAML takes 10:30 for a number and `no` for false.
    chat = yaml.load(path.read_bytes(), yaml.BaseLoader)
    conversations = TypeAdapter(dict[str, Conversation]).validate_python(chat["conversations"])
    events = sorted(_events(chat["days"], conversations), key=lambda event: event.time)
    texts = {event.fields["id"]: event.text for event in events if event.text}
    texts |= chat.get("passages", {})
    questions = [
        Question(
            id=str(number),
            text=item["ask"],
            asker=item["by"],
            conversation=item["in"],
            time=(time := _time(chat["today"], item["at"])),
            kind=item["kind"],
            after=sum(event.time <= time for event in events),
            needs=[texts[id] for id in item.get("needs", [])],
            forbids=[texts[id] for id in item.get("forbids", [])],
            right=item.get("right", []),
            stale=item.get("stale", []),
        )
        for number, item in enumerate(chat["questions"], 1)
    ]
    return Space(path.stem, chat["people"], conversations, events, questions)


def _events(days: Json, conversations: dict[str, Conversation]) -> Iterator[Event]:
    for day, rows in days.items():
        for id, clock, where, person, *rest in rows:
            text = rest[0] if isinstance(rest[0], str) else ""
            fields = {"id": id, **(rest[-1] if isinstance(rest[-1], dict) else {})}
            theirs = [name for name, c in conversations.items() if person in c.members]
            for name in theirs if where == "everywhere" else [where]:
                yield Event(name, _time(day, clock), person, text, fields)


def _time(day: str, clock: str) -> datetime:
    return datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=UTC)


def bury(chat: Space, meetings: Iterable[Space]) -> Space:
    """Adds other people's meetings as public channels, one a day from the chat's start."""
    conversations, added = dict(chat.conversations), list[Event]()
    for day, meeting in enumerate(meetings):
        if len(added) >= BURYING_LINES:
            break
        speakers = sorted({event.person for event in meeting.events})
        conversations[meeting.name] = Conversation("channel", public=True, members=speakers)
        shift = chat.events[0].time + timedelta(days=day) - meeting.events[0].time
        added += [
            replace(event, conversation=meeting.name, time=event.time + shift)
            for event in meeting.events
        ]
    events = sorted(chat.events + added, key=lambda event: event.time)
    questions = [replace(q, after=sum(e.time <= q.time for e in events)) for q in chat.questions]
    return Space(chat.name, chat.names, conversations, events, questions)
