"""What an agent is shown, and what is kept of its reply.

The setting comes first, since both agents share it. After that a prompt only grows from turn to
turn, so the upstream's prefix cache holds.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from actio.lab.play.task import Task
from actio.models.completion import Json
from actio.models.messages import merge_neighbours
from actio.text import defuse, label, quote

_SILENCE = "..."
_BYSTANDER = "You are a bystander. You only read this conversation, and take no part in it."
_STAGE_DIRECTION = re.compile(r"^(\([^()]*\)|\*[^*]+\*)\s*")
_OPENS_WITH_SPEECH = re.compile(r'"[^"]*([.,!?…]"|"?$)')
_SENTENCE_END = re.compile(r"""[.!?]["')”]?(?=\s|$)|[。！？]""")


class Line(NamedTuple):
    speaker: str
    text: str
    own: bool = False
    """Whether it was said by the one whose prompt this is."""


def briefing(task: Task, role: int) -> str:
    parts = task.setting(role), task.profile(1 - role, role), task.profile(role, role)
    return "\n\n".join(filter(None, parts))


def lines_of(task: Task, said: Sequence[str], role: int | None = None) -> list[Line]:
    return [
        Line(task.characters[turn % 2].first_name, text, own=turn % 2 == role)
        for turn, text in enumerate(said)
    ]


def next_turn(task: Task, said: Sequence[str]) -> list[Json]:
    return _seen_by(task, said, len(said) % 2)


def afterwards(task: Task, said: Sequence[str], role: int, question: str) -> list[Json]:
    asked = f"(The talk is over. Answer briefly, from what you were told.) {defuse(question)}"
    messages = [*_seen_by(task, said, role), {"role": "user", "content": asked}]
    return merge_neighbours(messages, lambda a, b: a["role"] == b["role"])


def _seen_by(task: Task, said: Sequence[str], role: int) -> list[Json]:
    own, partner = (task.characters[r].first_name for r in (role, 1 - role))
    return speaking(briefing(task, role), own, partner, lines_of(task, said, role))


def speaking(
    brief: str, name: str, partner: str, lines: Sequence[Line], *, labelled: bool = False
) -> list[Json]:
    """One's own lines are the assistant's turns. Small models copy from a flat transcript."""
    part = (
        f"You are {name}, talking with {partner}. Write only the words that you say aloud, "
        "in one or two sentences."
    )
    messages = [{"role": "system", "content": f"{brief}\n\n{part}"}]
    if not lines or lines[0].own:
        messages.append({"role": "user", "content": f"What do you say to {partner}?"})
    for line in lines:
        text = transcript([line]) if labelled and not line.own else defuse(line.text) or _SILENCE
        messages.append({"role": "assistant" if line.own else "user", "content": text})
    return merge_neighbours(messages, lambda a, b: a["role"] == b["role"])


def watching(brief: str, lines: Sequence[Line]) -> list[Json]:
    """The same facts and the same words, for someone who will not reply."""
    return [
        {"role": "system", "content": f"{brief}\n\n{_BYSTANDER}"},
        {"role": "user", "content": f"The conversation so far:\n{transcript(lines)}"},
    ]


def transcript(lines: Sequence[Line]) -> str:
    return "\n".join(f"{label(line.speaker)}: {quote(line.text or _SILENCE)}" for line in lines)


def spoken(reply: str, names: Sequence[str], *, cut: bool) -> str:
    """A reply less its label, a sentence that was cut short, and narration.

    A small model that is shown narration takes it up, and the dialogue turns into a story.
    """
    text = " ".join(reply.split())
    for name in names:
        text = text.removeprefix(f"{name}:").lstrip()
    if cut and (ends := [end.end() for end in _SENTENCE_END.finditer(text)]):
        text = text[: ends[-1]]
    text = _STAGE_DIRECTION.sub("", text)
    if _OPENS_WITH_SPEECH.match(text):
        text = " ".join(speech.strip() for speech in text.split('"')[1::2])
    return text.strip()
