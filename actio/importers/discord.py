"""DiscordChatExporter's JSON, a file a channel. It lists no members, so none is public."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter
from pydantic.alias_generators import to_camel

from actio.errors import InvalidRequestError
from actio.importers.export_files import File
from actio.importers.history import Chat, History, Line, Movement, named, with_files
from actio.memory.declarations import ConversationSettings, Id

# A private thread has members of its own, so it stands alone.
_OPEN_THREADS = ("GuildPublicThread", "GuildNewsThread")
_SPOKEN = ("Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23")
_MOVEMENTS: dict[str, Literal["join", "leave"]] = {
    "RecipientAdd": "join",
    "RecipientRemove": "leave",
}


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Part):
    id: Id
    name: str | None = None
    nickname: str | None = None
    is_bot: bool | None = None


class _Channel(_Named):
    type: str = ""
    category: str | None = None
    category_id: Id | None = None


class _Reference(_Part):
    message_id: Id | None = None


class _Attachment(_Part):
    file_name: str = "unnamed"


class _Message(_Part):
    id: Id
    type: str = "Default"
    timestamp: AwareDatetime = Field(gt=datetime(2000, 1, 1, tzinfo=UTC))
    content: str | None = None
    author: _Named
    mentions: list[_Named] = []
    attachments: list[_Attachment] = []
    reference: _Reference | None = None


class _Export(_Part):
    guild: _Named
    channel: _Channel
    messages: list[_Message]


_EXPORT = TypeAdapter(_Export)


def read(files: list[File]) -> History:
    history, chats = History(), dict[str, Chat]()
    # An attachment may be JSON too. Those are saved in folders of this name.
    files = [
        f
        for f in files
        if f.path.suffix.lower() == ".json" and not f.path.parent.name.endswith("_Files")
    ]
    if not files:
        raise InvalidRequestError("It has no JSON file. Export with DiscordChatExporter, as JSON.")
    for file in files:
        export = file.parsed(_EXPORT)
        channel = export.channel
        parent = channel.category_id if channel.type in _OPEN_THREADS else None
        is_direct = channel.type.startswith("Direct")
        name = named(channel.category if parent else channel.name).name
        settings = ConversationSettings(kind="group" if is_direct else "channel", name=name)
        chat = chats.setdefault(parent or channel.id, Chat(parent or channel.id, settings))
        if parent and (title := named(channel.name).name):
            chat.threads[channel.id] = title
        for message in export.messages:
            _add(message, chat, channel.id if parent else None, history)
        if channel.type == "DirectTextChat":
            chat.founders.update(entry.person for entry in chat.log)
    for chat in chats.values():
        chat.log.sort(key=_time)
    history.chats = [*chats.values()]
    return history


def _add(message: _Message, chat: Chat, thread: str | None, history: History) -> None:
    author, time = message.author, message.timestamp
    for each in (author, *message.mentions):
        if each.id not in history.people:
            history.people[each.id] = named(each.nickname, each.name)
    if message.type in _SPOKEN:
        text = with_files(message.content or "", [each.file_name for each in message.attachments])
        # A thread has the id of the message that it hangs from.
        answered = (message.reference and message.reference.message_id) or thread
        answered = None if answered == message.id else answered
        chat.log.append(
            Line(time, author.id, message.id, text, answered, thread, bool(author.is_bot))
        )
    elif message.type in _MOVEMENTS and thread is None:
        moved = message.mentions[0] if message.mentions else author
        chat.log.append(Movement(time, moved.id, _MOVEMENTS[message.type]))
    else:
        history.skipped[f"notices ({message.type})"] += 1


def _time(entry: Line | Movement) -> datetime:
    return entry.time
