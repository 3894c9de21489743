"""The model-written `examples/`, as the quick reader's classifiers learn from them.

In a folder of examples, a file is a label and a line is an example. `@` and `%` stand for names,
and `@` is the one that something is kept from. Brackets hold the matter that a line is about.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from actio.memory.words import terms
from actio.supports.starling.reading.labelled_chats import LabelledChat, labelled_chats

FOLDER = Path(__file__).with_name("examples")

_TO_KEEP = ("confide", "ahead", "avoid", "outsiders")
_NAMES = ("Ravi", "Nell", "tomasz", "Ingrid", "kwame", "Lucía", "jonas", "Mei", "sam", "Farah")
_CHINESE_NAMES = ("小王", "老陈", "李娜", "阿杰")
_NAME = re.compile("[@%]")
_MATTER = re.compile(r"\[[^]]*]")
_HAN = re.compile(r"[\u3400-\u9fff]")
_LABELS_OF_CHATS = {"secret": "private", "request": "confide", "follows": "follows"}


class Example(NamedTuple):
    words: str
    """With `@` for the name of a person who is known."""
    meaning: str
    """The text to embed."""
    label: str


def lines() -> list[Example]:
    return [Example(text, text.replace("@", ""), label) for label, text in _read("lines")]


def asks() -> list[Example]:
    return [Example(text, text.replace("@", ""), label) for label, text in _read("asks")]


def orders() -> list[Example]:
    """A request comes beside other words as often as alone, so it is learnt in both ways."""
    chance = random.Random(0)
    everyday = (*_read("lines"), *_read("asks"), *_read("voices"))
    rows = [*_read("orders"), *(("other", text) for _, text in everyday)]
    rows += _said_in_chats()
    plain = [text for label, text in _said_in_chats() if label == "other"]
    for label, text in _read("orders"):
        alike = [each for each in chance.sample(plain, 60) if _script(each) == _script(text)]
        for other in alike[: 0 if label in ("ahead", "private") else 1 if label == "other" else 2]:
            joint = chance.choice([", ", " - ", ": ", " but " if text.isascii() else " "])
            rows.append((label, joint.join(chance.sample([text, f"[{other}]"], 2))))
        if label == "forget" and text.isascii():
            rows.append((label, _mistyped(text, chance)))
    return [_named(text, label, chance) for label, text in rows]


def voices() -> list[Example]:
    chance = random.Random(0)
    own = [text for label, text in _read("lines") if label != "chatter"]
    own += [text for label, text in _read("orders") if label == "forget" and "%" in text]
    personal = [text for label, text in _read("lines") if label in ("fact", "feeling", "want")]
    rows = [*_read("voices"), *(("own", text) for text in own)]
    for label, text in _read("voices") * 5:
        rows.append((label, _MATTER.sub(chance.choice(personal), text)))
    return [_named(text, label, chance) for label, text in dict.fromkeys(rows)]


def revisions(chats: Iterable[LabelledChat]) -> list[Example]:
    """Lines that change an earlier one, lines that were changed, and the rest."""
    rows = [
        (
            "changing" if "changes" in line.labels else "changed" if line.labels else "other",
            line.text,
        )
        for chat in chats
        for line in chat.lines
    ]
    meant = {"change": "changing", "decision": "changed", "fact": "changed", "chatter": "other"}
    rows += ((meant[label], text) for label, text in _read("lines") if label in meant)
    return [Example(text, text.replace("@", ""), label) for label, text in rows]


def mentions() -> Iterator[tuple[str, int, bool]]:
    """A request, where a name stands in it, and whether something is to be kept from that one."""
    for label, text in _read("orders"):
        plain = re.sub(r"[][]", "", text)
        for name in _NAME.finditer(plain):
            yield plain.replace("%", "@"), name.start(), label == "avoid" and name[0] == "@"


def chats(pattern: str) -> list[LabelledChat]:
    files = sorted((FOLDER / "chats").glob(pattern))
    return [chat for file in files for chat in labelled_chats(file)]


def retold(chat: LabelledChat, chance: random.Random) -> LabelledChat:
    """With changes made sooner, and by others, than writers of examples tend to make them."""
    lines = [*chat.lines]
    for line in chat.lines:
        if (changed := chat._replace(lines=lines).changed_by(line)) and chance.random() < 0.6:
            lines.remove(line)
            person = chance.choice([line, chance.choice(lines)]).person
            lines.insert(changed[-1] + chance.choice([1, 1, 2]), line._replace(person=person))
    return chat._replace(lines=lines)


@cache
def terms_of_asking(forgetting: bool) -> frozenset[str]:
    """The terms with which requests are made, as against those that say what they are about."""
    labels = ["forget"] if forgetting else _TO_KEEP
    rows = [text for label, text in _read("orders") if label in labels]
    asking = Counter(term for text in rows for term in terms(_MATTER.sub(" ", text)))
    about = Counter(term for text in rows for term in terms(" ".join(_MATTER.findall(text))))
    return frozenset(asking - about)


@cache
def _read(folder: str) -> tuple[tuple[str, str], ...]:
    files: Sequence[Path] = sorted((FOLDER / folder).glob("*.txt"))
    return tuple((f.stem, line) for f in files for line in f.read_text("utf-8").splitlines())


def _said_in_chats() -> Iterator[tuple[str, str]]:
    for chat in chats("*.txt"):
        for line in chat.lines:
            if "either" not in line.labels:
                labels = filter(None, map(_LABELS_OF_CHATS.get, line.labels))
                yield next(labels, "other"), line.text


def _script(text: str) -> tuple[bool, bool]:
    return text.isascii(), bool(_HAN.search(text))


def _mistyped(text: str, chance: random.Random) -> str:
    letters = [match.start() for match in re.finditer(r"(?<=[a-z]{2})[a-z](?=[a-z])", text)]
    at = chance.choice(letters or [len(text)])
    return text[:at] + text[at + 1 :]


def _named(text: str, label: str, chance: random.Random) -> Example:
    """A name is not always known for one, so some are left as words."""
    plain = re.sub(r"[][]", "", text)
    names = _CHINESE_NAMES if _HAN.search(text) else _NAMES
    meaning = _NAME.sub(lambda _: chance.choice(names), plain)
    return Example(plain.replace("%", "@") if chance.random() < 0.6 else meaning, meaning, label)
