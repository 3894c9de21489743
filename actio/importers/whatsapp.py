"""A chat that WhatsApp exported as text. It has no ids, so people go by their names."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from actio.errors import InvalidRequestError
from actio.files.whatsapp_stamp import STAMP
from actio.importers.export_files import File
from actio.importers.history import Chat, History, Line, Movement, named
from actio.importers.whatsapp_times import DateOrder, times_of
from actio.memory.declarations import ConversationSettings

# An iPhone files notices and missing media under a name, after this mark.
_NOTICE_MARK = "\u200e"
_INVISIBLE = re.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SAID = re.compile(r"([^:\n\"“«]{1,80}?)\s?:(?:\s|$)(.*)", re.DOTALL)
_NO_WORDS = re.compile(r"<[^<>\n]+>|null|(?:This message was|You) deleted(?: this message)?\.?|")
_ATTACHED = re.compile(r"<[^<>:\n]{1,30}: ([^<>\n]{1,200}\.\w{2,5})>")
_JOINED = re.compile(r"(.+?) (?:joined|was added)\b.*|.+? added (.+)")
_LEFT = re.compile(r"(.+?) (?:left|was removed)|.+? removed (.+)")
_HARMLESS = re.compile(
    r"\b(?:changed|created|pinned|started|turned|admin|encrypted|omitted|deleted)\b"
)
_TITLE = re.compile(r"^WhatsApp[ -]Chat (?:with|-) | \(\d+\)$")


class _Entry(NamedTuple):
    person: str | None
    """None for a notice."""
    text: str


def read(files: list[File], order: DateOrder | None = None) -> History:
    history = History()
    for file in files:
        stamps, entries = _entries(file.text())
        if not stamps:
            history.skipped["attached files"] += 1
            continue
        try:
            times = times_of(stamps, order)
        except InvalidRequestError as error:
            raise InvalidRequestError(f"{file.path}: {error.message}") from None
        history.chats.append(_chat(_title(file, stamps[0].string), times, entries, history))
    if not history.chats:
        raise InvalidRequestError("No line starts with a date and a time, as in a WhatsApp export.")
    return history


def _entries(text: str) -> tuple[list[re.Match[str]], list[_Entry]]:
    """A line goes on with the message before it, unless it has a stamp of the file's own shape."""
    stamps, bodies = list[re.Match[str]](), list[list[str]]()
    for line in text.split("\n"):
        if (stamp := STAMP.match(line)) and _shape(stamp) == _shape((stamps or [stamp])[0]):
            stamps.append(stamp)
            bodies.append([line[stamp.end() :]])
        elif bodies:
            bodies[-1].append(line)
    return stamps, [_entry("\n".join(lines).strip()) for lines in bodies]


def _shape(stamp: re.Match[str]) -> tuple[bool, bool]:
    return "[" in stamp[0], bool(stamp["first"])


def _entry(body: str) -> _Entry:
    if (said := _SAID.fullmatch(body)) is None:
        return _Entry(None, _bare(body))
    text = _INVISIBLE.sub("", said[2]).removesuffix(" <This message was edited>")
    if (
        said[2].startswith(_NOTICE_MARK)
        and not _ATTACHED.search(text)
        and not re.search(r"\n|://", text)
    ):
        return _Entry(None, _bare(text))
    return _Entry(_bare(said[1]) or None, _ATTACHED.sub(r"[file: \1]", text))


def _chat(title: str, times: list[datetime], entries: list[_Entry], history: History) -> Chat:
    chat = Chat(title, ConversationSettings(kind="group", name=title), is_named_by_its_owner=True)
    speakers, seen = {entry.person for entry in entries if entry.person}, Counter[str]()
    history.people.update((person, named(person)) for person in speakers)
    for time, (person, text) in zip(times, entries, strict=True):
        if person is None:
            moved = [*_movements(time, text, speakers)]
            chat.log += moved
            history.skipped["notices"] += not moved
        elif _NO_WORDS.fullmatch(text):
            chat.log.append(Movement(time, person, "join"))
            history.skipped["media and deleted messages"] += 1
        else:
            # The same in a later export, where a name may differ. Android's has no seconds.
            seen[key := _digest(f"{time:%F %R} {text}")] += 1
            chat.log.append(Line(time, person, f"{key}-{seen[key]}", text))
    if len(speakers) == 2 and not any(
        entry.person is None and _names(entry.text, speakers) for entry in entries
    ):
        chat.founders = speakers
    return chat


def _movements(time: datetime, notice: str, speakers: set[str]) -> Iterator[Movement]:
    """A notice in another language may be a leave, so whom it names is out until they speak."""
    if _HARMLESS.search(notice):
        return
    joined = _JOINED.fullmatch(notice)
    known = joined or _LEFT.fullmatch(notice)
    who = (known[1] or known[2]).rstrip(".") if known else ""
    listed = [who] if who in speakers else re.split(r",? and |, ", who)
    people = {*map(_bare, listed)} - {"you", "You", ""} if known else _names(notice, speakers)
    yield from (Movement(time, person, "join" if joined else "leave") for person in sorted(people))


def _names(text: str, speakers: set[str]) -> set[str]:
    """The words "Ann Lee" do not name Ann."""
    found = set()
    for name in sorted((name for name in speakers if name in text), key=len, reverse=True):
        text, count = re.subn(rf"(?<![A-Za-zÀ-ɏ]){re.escape(name)}(?![A-Za-zÀ-ɏ])", "", text)
        found |= {name} if count else set()
    return found


def _title(file: File, first_line: str) -> str:
    """An iPhone calls every chat `_chat.txt`, and two chats must never become one."""
    folder = file.path.parent.name.removesuffix(".zip")
    name = folder if file.path.stem == "_chat" else file.path.stem
    if "WhatsApp" in name and (title := _bare(_TITLE.sub("", name))):
        return title
    return f"chat {_digest(first_line)[:6]}"


def _bare(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).replace("~", " ").split())


def _digest(text: str) -> str:
    alike = " ".join(unicodedata.normalize("NFKC", text).split())
    return hashlib.sha256(alike.encode(errors="replace")).hexdigest()[:16]
