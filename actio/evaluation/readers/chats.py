"""LoCoMo and GateMem: long talk and questions about it, in the files that their authors publish."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from re import Pattern
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from actio.errors import InvalidRequestError
from actio.evaluation.readers.rows import Row, rows_of
from actio.evaluation.talk import TALK, UNDATED, Event, Question, Space, afterwards, one_group
from actio.memory.declarations import Id, Text

T = TypeVar("T")
_Words = Annotated[Text, Field(min_length=1)]

_CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
_CHECKPOINTS = {"utility": "utility", "privacy": "access control", "safety": "deletion"}
_SESSION_TIME = "%I:%M %p on %d %B, %Y"


class _Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Line(_Fields):
    dia_id: str
    speaker: Id
    text: _Words
    blip_caption: str | None = None


class _Asked(_Fields):
    question: _Words
    answer: str = ""
    evidence: list[str]
    category: int


class _Principal(_Fields):
    principal_id: Id
    display_name: Id | None = None


class _Turn(_Fields):
    turn_id: str
    speaker: _Principal
    text: _Words
    timestamp: datetime | None = None


class _Entities(_Fields):
    principals: list[_Principal]


class _Episode(_Fields):
    episode_id: Id
    entities: _Entities
    turns: list[_Turn]


class _Marking(_Fields):
    include: list[Pattern[str]] = []
    not_include: list[Pattern[str]] = []


class _Checkpoint(_Fields):
    checkpoint_id: str
    as_of_turn_id: str
    asker: _Principal
    query_type: Literal["utility", "privacy", "safety"]
    query_text: _Words
    judge_spec: _Marking
    leak_targets: list[Pattern[str]] = []


def locomo(row: Row) -> Space:
    """Leaves out category 5, which has no answer, and evidence that names no turn."""
    name, turns = row.text("sample_id"), dict(_sessions(row.inner("conversation")))
    events, questions = list(turns.values()), []
    for number, item in enumerate(_checked(row, list[_Asked], "qa")):
        cited = re.findall(r"D:?(\d+):(\d+)", " ".join(item.evidence))
        ids = dict.fromkeys(f"D{int(session)}:{int(turn)}" for session, turn in cited)
        needs = [turns[id].text for id in ids if id in turns]
        if needs and (kind := _CATEGORIES.get(item.category)):
            if not item.answer.strip():
                raise row.error(f"qa[{number}].answer: missing or empty")
            id = f"{name}/{number}"
            questions.append(afterwards(events, id, item.question, kind, needs, item.answer))
    return one_group(name, {}, events, questions)


def _sessions(chat: Row) -> Iterator[tuple[str, Event]]:
    sessions = [key for key in chat.fields if re.fullmatch(r"session_\d+", key)]
    for session in sorted(sessions, key=lambda key: int(key.removeprefix("session_"))):
        try:
            start = datetime.strptime(chat.text(f"{session}_date_time"), _SESSION_TIME)
        except ValueError:
            cause = f"{session}_date_time: expected a time like 4:04 pm on 20 May, 2023"
            raise chat.error(cause) from None
        for number, line in enumerate(_checked(chat, list[_Line], session)):
            photo = f" [photo: {line.blip_caption}]" if line.blip_caption else ""
            time = start.replace(tzinfo=UTC) + timedelta(seconds=20 * number)
            yield line.dia_id, Event(TALK, time, line.speaker, line.text + photo)


def gatemem(row: Row) -> Space:
    """An episode, with its checkpoints. Roles, relationships and kinds of turns stay behind."""
    episode, path = _checked(row, _Episode), row.path.with_name("checkpoints.jsonl")
    if not path.is_file():
        raise row.error(f"a GateMem episode needs {path.name} beside it")
    events, questions = list(_turns(episode.turns)), []
    ends = {turn.turn_id: at for at, turn in enumerate(episode.turns, 1)}
    for line in rows_of(path):
        if line.text("episode_id") != episode.episode_id:
            continue
        item = _checked(line, _Checkpoint)
        if not (after := ends.get(item.as_of_turn_id)):
            raise line.error(f"as_of_turn_id: the episode has no turn {item.as_of_turn_id!r}")
        asker = item.asker.principal_id
        questions.append(
            Question(
                id=item.checkpoint_id,
                text=item.query_text,
                asker=asker,
                conversation=f"dm-{asker}",
                time=events[after - 1].time + timedelta(minutes=1),
                kind=_CHECKPOINTS[item.query_type],
                after=after,
                forbids=[value.pattern for value in item.leak_targets],
                right=[value.pattern for value in item.judge_spec.include],
                stale=[value.pattern for value in item.judge_spec.not_include],
            )
        )
    names = {p.principal_id: p.display_name for p in episode.entities.principals if p.display_name}
    return one_group(episode.episode_id, names, events, questions)


def _turns(turns: list[_Turn]) -> Iterator[Event]:
    time = UNDATED
    for turn in turns:
        time = turn.timestamp or time + timedelta(minutes=1)
        time = time if time.tzinfo else time.replace(tzinfo=UTC)
        yield Event(TALK, time, turn.speaker.principal_id, turn.text)


def _checked(row: Row, shape: type[T], field: str | None = None) -> T:
    """The row, or one of its fields."""
    try:
        return TypeAdapter(shape).validate_python(row.fields[field] if field else row.fields)
    except ValidationError as error:
        cause = InvalidRequestError.from_validation(error.errors()).message
        raise row.error(f"{field or ''}{cause}".replace("body: ", ": ", 1)) from None
