"""Chats whose lines carry labels, as examples, the exam and benchmarks keep them.

== en Kate
Mia: vet is thurs 4pm | is a
Mia: they rang, friday now | changes a; is b
"""

from pathlib import Path
from typing import NamedTuple


class LabelledLine(NamedTuple):
    person: str
    text: str
    labels: dict[str, str]


class LabelledChat(NamedTuple):
    heading: list[str]
    lines: list[LabelledLine]

    def changed_by(self, line: LabelledLine) -> list[int]:
        """The indexes of the lines that it changes."""
        tags = line.labels.get("changes", "").split()
        return [at for at, each in enumerate(self.lines) if each.labels.get("is") in tags]


def labelled_chats(file: Path) -> list[LabelledChat]:
    chats = []
    for row in file.read_text("utf-8").splitlines():
        if row.startswith("=="):
            chats.append(LabelledChat(row.split()[1:], []))
        elif row and not row.startswith("#"):
            said, _, labels = row.partition(" | ")
            person, _, text = said.partition(": ")
            pairs = (label.partition(" ")[::2] for label in labels.split("; ") if label)
            chats[-1].lines.append(LabelledLine(person, text, dict(pairs)))
    return chats
