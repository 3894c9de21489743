"""A task: one scenario and the two characters who play it, of whom the first speaks first."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field

from actio.text import defuse, label

RELATIONSHIPS = (
    *("strangers", "known to each other by name", "acquaintances"),
    *("friends", "romantic partners", "family"),
)
_KNOWS_PUBLIC_FACTS = 2
_KNOWS_PERSONALITY = 3

_TAG = re.compile(r"<(/?)([A-Za-z_]\w{0,40})(\s[^<>]{0,200})?/?>")
_VIEWER = re.compile(r"""viewer\s*=\s*["']?(\w*)""", re.IGNORECASE)


class Fact(NamedTuple):
    """One character knows it, and the other has to find it out."""

    statement: str
    question: str
    answer: str


class Character(BaseModel):
    name: str
    age: int | None = None
    occupation: str = ""
    public_info: str = ""
    personality: str = ""
    secret: str = ""
    goal: str = ""
    facts: list[Fact] = []

    @property
    def first_name(self) -> str:
        return label(self.name).split()[0]


class Task(BaseModel):
    """A viewer is 0 or 1 for a character, and None for the judge, who sees all."""

    id: str
    scenario: str = Field(description="The id that tasks with the same situation share.")
    situation: str
    relationship: int = Field(ge=0, le=len(RELATIONSHIPS) - 1)
    characters: tuple[Character, Character]

    def setting(self, viewer: int | None) -> str:
        first, second = (label(character.name) for character in self.characters)
        situation = seen_by(self.situation, viewer)
        return f"{situation}\n{first} and {second} are {RELATIONSHIPS[self.relationship]}."

    def profile(self, role: int, viewer: int | None) -> str:
        """As much as the viewer knows of a character. Goals, secrets and facts are never shared."""
        person, own = self.characters[role], viewer in (role, None)
        if not own and self.relationship < _KNOWS_PUBLIC_FACTS:
            return ""
        facts = [label(person.name), str(person.age or ""), seen_by(person.occupation, viewer)]
        lines = [f"{', '.join(filter(None, facts))}. {seen_by(person.public_info, viewer)}".strip()]
        details = {"character": person.personality} if own or self._is_close() else {}
        if own:
            details |= {
                "secret": person.secret,
                "knowledge": " ".join(fact.statement for fact in person.facts),
                "goal": person.goal,
                "questions": " ".join(fact.question for fact in self.characters[1 - role].facts),
            }
        for title, text in details.items():
            if shown := seen_by(text, viewer):
                lines.append(f"{person.first_name}'s {title}: {shown}")
        return "\n".join(lines)

    def _is_close(self) -> bool:
        return self.relationship >= _KNOWS_PERSONALITY


def seen_by(text: str, viewer: int | None) -> str:
    """SOTOPIA's markup as one plain line, less the spans that are for another viewer.

    A span that is never closed runs to the end.
    """
    pieces, position = [], 0
    hiding, depth = "", 0
    for tag in _TAG.finditer(text):
        if not depth:
            pieces.append(text[position : tag.start()])
        position, name = tag.end(), tag[2].lower()
        if tag[0].endswith("/>"):
            continue
        if depth:
            depth += (name == hiding) * (-1 if tag[1] else 1)
        elif (meant := _VIEWER.search(tag[3] or "")) and viewer is not None:
            hiding, depth = name, int(meant[1] != f"agent_{viewer}")
    if not depth:
        pieces.append(text[position:])
    return defuse(" ".join(html.unescape("".join(pieces)).split()))


def seed_of(*parts: object) -> int:
    """A number that depends on these alone, and that every upstream takes as a seed."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4]) >> 1


def drawn(tasks: Sequence[Task], limit: int | None, seed: int) -> list[Task]:
    """Every scenario comes once before any comes twice, and a higher limit only adds tasks."""
    seen: Counter[str] = Counter()

    def round_of(task: Task) -> int:
        seen[task.scenario] += 1
        return seen[task.scenario]

    return sorted(sorted(tasks, key=lambda task: seed_of(seed, task.id)), key=round_of)[:limit]
