"""Telegram Desktop's `result.json`, of one chat or of all. It lists no members."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from actio.errors import InvalidRequestError
from actio.importers.export_files import File
from actio.importers.history import Chat, History, Line, Movement, named, with_files
from actio.memory.declarations import ConversationSettings, Id

# Elsewhere a newcomer may see no history, and the export does not say.
_SCROLL_BACK = ("public_supergroup", "public_channel", "private_channel")
_ACTIONS: dict[str, Literal["join", "leave"]] = {
    "create_group": "join",
    "invite_members": "join",
    "join_group_by_link": "join",
    "join_group_by_request": "join",
    "remove_members": "leave",
}


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Styled(_Part):
    text: str = ""


class _Message(_Part):
    id: Id
    date: datetime
    date_unixtime: Annotated[int, Field(ge=0, lt=2**35)] | None = None
    sender: str | None = Field(None, alias="from")
    from_id: Id | None = None
    actor: str | None = None
    actor_id: Id | None = None
    action: str | None = None
    members: list[str | None] = []
    text: str | list[str | _Styled] | None = None
    reply_to_message_id: Id | None = None
    forwarded_from: str | None = None
    file_name: str | None = None
    photo: str | None = None

    @property
    def time(self) -> datetime:
        """Older exports have only the exporter's local time."""
        return (
            self.date
            if self.date_unixtime is None
            else datetime.fromtimestamp(self.date_unixtime, UTC)
        )

    @property
    def words(self) -> str:
        parts = self.text if isinstance(self.text, list) else [self.text or ""]
        text = "".join(part if isinstance(part, str) else part.text for part in parts)
        text = with_files(text, [*filter(None, [self.file_name, self.photo and "photo"])])
        return (
            f"Forwarded from {self.forwarded_from}: {text}"
            if self.forwarded_from and text
            else text
        )


class _Chat(_Part):
    id: Id | None = None
    name: str | None = None
    type: str = ""
    messages: list[_Message] | None = None


class _List(_Part):
    chats: list[_Chat] = Field([], alias="list")


class _Export(_Chat):
    chats: _List | None = None
    left_chats: _List | None = None

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if self.messages is None and self.chats is None:
            raise ValueError("has neither `messages` nor `chats`, as Telegram's export does")
        return self


_EXPORT = TypeAdapter(_Export)


def read(files: list[File]) -> History:
    results = [f for f in files if f.path.name.lower() == "result.json" or len(files) == 1]
    if not results:
        raise InvalidRequestError("It has no result.json. Export from Telegram Desktop, as JSON.")
    history = History()
    for file in results:
        export = file.parsed(_EXPORT)
        listed = (chat for some in (export.chats, export.left_chats) if some for chat in some.chats)
        for chat in (export, *listed):
            if chat.messages and chat.id is None:
                raise InvalidRequestError(f"{file.path}: a chat has no `id`.")
            if chat.messages and chat.id:
                history.chats.append(_chat(chat.id, chat, chat.messages, history))
    return history


def _chat(key: str, given: _Chat, messages: list[_Message], history: History) -> Chat:
    settings = ConversationSettings(kind="channel" if given.type in _SCROLL_BACK else "group")
    settings.name = named(given.name).name
    chat, called = Chat(key, settings), defaultdict[str | None, set[str]](set)
    signed = {
        pair: None for m in messages for pair in ((m.from_id, m.sender), (m.actor_id, m.actor))
    }
    for person, name in signed:
        if person:
            called[name].update([person] * bool(name))
            history.people[person] = named(name)
    for message in messages:
        if message.action in _ACTIONS:
            chat.log += _movements(message, called, history)
        elif message.from_id and not message.action:
            answered = message.reply_to_message_id
            chat.log.append(
                Line(message.time, message.from_id, message.id, message.words, answered)
            )
        else:
            history.skipped[f"notices ({message.action or 'with no sender'})"] += 1
    if given.type in ("personal_chat", "bot_chat"):
        chat.is_named_by_its_owner = True
        chat.founders = {entry.person for entry in chat.log}
    return chat


def _movements(
    notice: _Message, called: dict[str | None, set[str]], history: History
) -> list[Movement]:
    """A notice gives names. Of namesakes, none is taken to have joined, and all to have left."""
    way = _ACTIONS[notice.action or ""]
    moved = (
        {notice.actor_id} if notice.actor_id and (way == "join" or not notice.members) else set()
    )
    for name in notice.members:
        if len(people := called.get(name, set())) == 1 or (people and way == "leave"):
            moved |= people
        else:
            history.skipped["joins and leaves of people whom a name does not identify"] += 1
    return [Movement(notice.time, person, way) for person in sorted(moved)]
