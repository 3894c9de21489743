"""The words of recall's notes, and of one line: who said it, where, when, and who missed it."""

import heapq
from collections.abc import Iterable, Sequence

import numpy as np

from actio.memory.disclosure import Disclosure
from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.history import UNNAMED
from actio.memory.passages import passages_of
from actio.memory.showing import day_of, with_names
from actio.memory.words import terms
from actio.supports.base import Note
from actio.supports.starling.recall.search import Search
from actio.text import label, quote

_PHRASES = {
    "said": ("{who} said: {text}", "{who}说：{text}"),
    "you": ("You", "你"),
    "happened": ("It happened that: {text}", "发生了：{text}"),
    "direct": ("direct chat", "私聊"),
    "thread": ("thread", "话题"),
    "heard": ("{who} heard this", "{who}听到了"),
    "unheard": ("{who} did not hear this", "{who}没有听到"),
    "released": ("may be passed on", "可以转告"),
    "changed": ("since changed", "后来有变"),
    "others": ("others", "其他人"),
    "remember": (
        "What you remember, oldest first. A later line may change an earlier one:",
        "你记得的事（从早到晚）。后面的话可能改变前面的：",
    ),
    "timeline": (
        "What you remember, oldest first. A later line may change an earlier one, but only for "
        "those who heard it:",
        "你记得的事（从早到晚）。后面的话可能改变前面的，但只有听到的人才知道：",
    ),
    "secret": (
        "Told to you in confidence. Never reveal it or hint at it:",
        "这些是别人私下告诉你的，绝不能透露或暗示：",
    ),
    "missed": ("{who} missed these, by conversation:", "{who}错过了这些（按对话排列）："),
    "missed_nothing": ("{who} missed nothing that you can tell.", "{who}没有错过可以告知的事。"),
    "owed": (
        "Possible promises and requests, and what was said since. Some may be done:",
        "可能的承诺和请求，以及之后的话。有些可能已经完成：",
    ),
    "profile": ("What people have said of themselves, oldest first:", "各人的自述（从早到晚）："),
    "as_heard": ("Going only by what you remember: ", "仅就你记得的事来看："),
    "last_heard": ("the last that {who} heard of it is {text}.", "{who}最后听到的是{text}。"),
    "forgetting": (
        "If this asks you to forget something, that is done. Say that you will not use it again.",
        "如果对方是要你忘掉某事，那已经办到了。告诉对方你不会再使用它。",
    ),
    "untold": (
        "If nobody has told you the answer, say that you do not know. Do not guess.",
        "如果没有人告诉过你答案，就说不知道，不要猜。",
    ),
    "speaker": ("You are replying to {who}.", "你正在回复{who}。"),
    "today": ("Today is {day}.", "今天是{day}。"),
    "mention": ("{mention} is {who}.", "{mention}是{who}。"),
    "role": ("Reply as {who}.", "请以{who}的身份回答。"),
}
NAMES_SHOWN = 5
_WHOLE = 700
_PASSAGES_SHOWN = 3
_LONGEST_PLACE = 24


class Wording:
    def __init__(self, search: Search, chinese: bool) -> None:
        self.chinese = chinese
        self._search = search
        self._memory: Disclosure = search.memory
        self._asked = {word for words in search.query.words for word in words}

    def __call__(self, phrase: str, **parts: str) -> str:
        return _PHRASES[phrase][self.chinese].format(**parts)

    def name(self, person: str) -> str:
        return self._memory.directory.name_of(person)

    def names(self, people: Iterable[str], most: int = NAMES_SHOWN) -> str:
        some = heapq.nsmallest(most + 1, people)
        return ", ".join([*map(self.name, some[:most]), *[self("others")] * (len(some) > most)])

    def line(self, event: Event, remarks: Sequence[str] = ()) -> str:
        if event.type == "narrate":
            words = self("happened", text=self.quoted(event))
        else:
            own = event.person == self._memory.replier
            who = self("you") if own else self.name(event.person or "")
            words = self("said", who=who, text=self.quoted(event))
        stamp = f"{day_of(event.seconds, self._memory.timezone)} {self._place(event.conversation)}"
        return f"[{stamp}] {words}" + (f" ({'; '.join(remarks)})" if remarks else "")

    def quoted(self, event: Event) -> str:
        text = self._memory.text_of(event)
        words, envelope = opened(text)
        if self._asked.isdisjoint(terms(envelope)):
            text = words
        text = text if len(text) <= _WHOLE else self._excerpt(event, text)
        return quote(with_names(text, self._memory.directory, self._memory.conversations))

    def _excerpt(self, event: Event, text: str) -> str:
        """The passages that bear most on the request, and where they leave a gap, a mark."""
        query, passages, asked = self._search.query, passages_of(text), self._asked
        shared = [asked.intersection(terms(passage)) for passage in passages]
        rarity = {word: 1 / sum(word in each for each in shared) for word in set().union(*shared)}
        scores = np.array([sum(map(rarity.__getitem__, each)) for each in shared]) / (
            len(asked) + 1
        )
        vectors = self._search.talk.vectors_of(event, query.vectors.shape[1])
        if len(vectors) == len(passages):
            scores += (vectors @ query.vectors.T).max(axis=1)
        kept = np.argsort(-scores, kind="stable")[:_PASSAGES_SHOWN].tolist()
        ends = {at + 1 for at in kept} | {0}
        pieces = (
            p if at in kept else "…" for at, p in enumerate(passages) if at in kept or at in ends
        )
        return " ".join(pieces)

    def _place(self, conversation: str) -> str:
        memory = self._memory
        *threads, top = memory.lineage(conversation)
        name = memory.conversations[top].name
        if name is None and (top.startswith(UNNAMED) or memory.kind_of(top) == "direct"):
            return self("direct") if len(memory.members(top)) <= 2 else "#" + top[-6:]
        shown = name or (top if len(top) <= _LONGEST_PLACE else top[-8:])
        place = "#" + label(shown.lstrip("#").replace("]", ")"))
        return f"{place} {self('thread')}" if threads else place


def note_of(source: str, lines: Sequence[str], events: Iterable[Event] = ()) -> Note | None:
    keys = tuple(event.key for event in events)
    text = "\n".join(lines)
    return Note(support="starling", text=text, source=source, events=keys) if text else None
