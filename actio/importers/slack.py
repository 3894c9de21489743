"""Slack's export. The live connector shares its people, messages and ids."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BaseModel, Field, TypeAdapter

from actio.errors import InvalidRequestError
from actio.importers.export_files import File
from actio.importers.history import Chat, History, Line, Movement, named, with_files
from actio.memory.declarations import ConversationSettings, Id, Person

# A direct message is between two people, which to Actio is a group.
_LISTS = {
    "channels.json": ConversationSettings(kind="channel", public=True),
    "groups.json": ConversationSettings(kind="channel", public=False),
    "mpims.json": ConversationSettings(kind="group"),
    "dms.json": ConversationSettings(kind="group"),
}
SPOKEN = (None, "thread_broadcast", "file_share", "me_message", "bot_message", "file_comment")
_JOINS, _LEAVES = ("channel_join", "group_join"), ("channel_leave", "group_leave")
_LINK = re.compile(r"<(?![@#])(!?)([^<>|]+)(?:\|([^<>]*))?>")

Stamp = Annotated[str, Field(pattern=r"^\d{1,10}(\.\d+)?$", coerce_numbers_to_str=True)]


class Profile(BaseModel):
    real_name: str | None = None
    display_name: str | None = None


class User(BaseModel):
    id: Id
    name: str | None = None
    profile: Profile | None = None
    real_name: str | None = None
    is_restricted: bool | None = None
    is_ultra_restricted: bool | None = None
    is_stranger: bool | None = None
    deleted: bool | None = None

    @property
    def person(self) -> Person:
        profile = self.profile or Profile()
        person = named(profile.real_name or self.real_name, profile.display_name, self.name)
        if self.is_restricted or self.is_ultra_restricted or self.is_stranger or self.deleted:
            person.role = "guest"
        return person


class _Attached(BaseModel):
    name: str | None = None
    fallback: str | None = None


class Message(BaseModel):
    ts: Stamp
    subtype: str | None = None
    user: Id | None = None
    bot_id: Id | None = None
    username: str | None = None
    user_profile: Profile | None = None
    text: str | None = None
    thread_ts: Stamp | None = None
    files: list[_Attached] | None = None
    attachments: list[_Attached] | None = None

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(float(self.ts), UTC)

    def line(self, channel: str) -> Line:
        root = self.thread_ts if self.thread_ts != self.ts else None
        said = self.text or " ".join(each.fallback or "" for each in self.attachments or ())
        text = with_files(_plain(said), [file.name or "unnamed" for file in self.files or ()])
        person, thread = self.user or self.bot_id or "", root and f"{channel}:{root}"
        return Line(self.time, person, self.ts, text, root, thread, bool(self.bot_id))


class _Channel(BaseModel):
    id: Id
    name: Id | None = None
    members: list[Id] | None = None
    is_private: bool | None = None


_USERS, _CHANNELS, _DAY = (
    TypeAdapter(list[User]),
    TypeAdapter(list[_Channel]),
    TypeAdapter(list[Message]),
)


def read(files: list[File]) -> History:
    lists = [file for file in files if file.path.name in _LISTS]
    if not lists:
        raise InvalidRequestError("It is not a Slack export, which has channels.json.")
    root = min((file.path.parent for file in lists), key=lambda folder: len(folder.parts))
    top = {file.path.name: file for file in files if file.path.parent == root}
    days = defaultdict(list)
    for file in files:
        if file.path.parent.parent == root and re.fullmatch(r"[\d-]{10}\.json", file.path.name):
            days[file.path.parent.name].append(file)
    if "users.json" not in top:
        raise InvalidRequestError(f"{root}: lacks users.json, which says who is a guest.")
    history = History({user.id: user.person for user in top["users.json"].parsed(_USERS)})
    for name, settings in _LISTS.items():
        for channel in top[name].parsed(_CHANNELS) if name in top else ():
            own = days.pop(channel.name or "", None) or days.pop(channel.id, [])
            history.chats.append(_chat(channel, settings, own, history))
    history.skipped["folders of channels that are not listed"] += len(days)
    return history


def _chat(
    channel: _Channel, usual: ConversationSettings, days: list[File], history: History
) -> Chat:
    is_public = usual.public and not channel.is_private
    name = channel.name if usual.kind == "channel" else None
    chat = Chat(channel.id, ConversationSettings(kind=usual.kind, name=name, public=is_public))
    for message in sorted((m for day in days for m in day.parsed(_DAY)), key=lambda m: m.time):
        if message.user and message.subtype in (*_JOINS, *_LEAVES):
            movement = Movement(
                message.time, message.user, "join" if message.subtype in _JOINS else "leave"
            )
            chat.log.append(movement)
        elif message.subtype in SPOKEN and (line := message.line(channel.id)).person:
            chat.log.append(line)
            if line.person not in history.people:
                history.people[line.person] = stranger(message)
        else:
            history.skipped[f"notices ({message.subtype or 'with no sender'})"] += 1
    # Every join is in the log, so whoever has none before their first sign was there already.
    first = {entry.person: entry for entry in reversed(chat.log)}
    late = {p for p, entry in first.items() if isinstance(entry, Movement) and entry.type == "join"}
    chat.members = None if channel.members is None else {*channel.members}
    chat.founders = {*first, *(channel.members or ())} - late
    for person in chat.founders | (chat.members or set()):
        history.people.setdefault(person, Person(role="guest"))
    return chat


def stranger(message: Message) -> Person:
    """Someone who is not of this workspace reads only where they are a member."""
    person = named((message.user_profile or Profile()).real_name, message.username)
    person.role = "guest"
    return person


def _plain(text: str) -> str:
    """Mentions stay as they are, since Actio puts names in their place."""

    def shown(link: re.Match[str]) -> str:
        if link[1]:
            return link[3] or f"@{link[2]}"
        return (
            f"{link[3]} ({link[2]})" if link[3] and link[3] not in link[2] else link[3] or link[2]
        )

    return _LINK.sub(shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
