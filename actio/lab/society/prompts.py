"""Every question that an agent is asked.

A prompt runs from what all agents share, through what one agent's calls share, to the task, so
that an upstream's prefix cache holds all but its end. A task to write ends with its subject and not
its format, or a small model writes about JSON.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from actio.evaluation.prompt import json_format
from actio.lab.society.issue import Issue
from actio.models.completion import Json
from actio.text import defuse, quote

Stage = Literal["express", "tie", "message", "update", "check"]

_CHARACTERS_A_WORD = 8
_SPARE_TOKENS = 64


class View(NamedTuple):
    """What an agent thinks, and why."""

    opinion: int
    reasons: str


@dataclass(frozen=True, slots=True)
class Form:
    """The JSON object that answers a question."""

    stage: Stage
    fields: dict[str, Json]
    max_tokens: int = _SPARE_TOKENS

    @property
    def response_format(self) -> Json:
        return json_format(self.fields)

    def accepts(self, answer: Json) -> bool:
        """Upstreams may ignore a schema, so nothing is taken on trust."""
        for name, field in self.fields.items():
            value = answer.get(name)
            if field["type"] == "boolean":
                valid = isinstance(value, bool)
            elif "enum" in field:
                valid = value in field["enum"]
            else:
                silent = name == "message" and answer.get("send") is False and "send" in self.fields
                valid = silent or (isinstance(value, str) and bool(value.strip()))
            if not valid:
                return False
        return True


class Question(NamedTuple):
    form: Form
    prompt: str

    def first_choice(self) -> "Question":
        """Ends the answer at its first field, which the fields after it cannot change."""
        first = dict([next(iter(self.form.fields.items()))])
        return Question(Form(self.form.stage, first), self.prompt)


class Prompts:
    def __init__(self, issue: Issue, words: int) -> None:
        self._issue = issue
        self._words = words
        self._length = f"in about {words} words of plain prose"
        self.levels = {stance.label: level for level, stance in issue.scale.items()}
        scale = "".join(f"- {s.label}: {s.meaning}\n" for s in issue.scale.values())
        self._opening = defuse(f"People are discussing {issue.topic}. The opinions are:\n{scale}\n")

        # Or a small model echoes a word of the task, or rambles on and never closes its JSON.
        longest = words * _CHARACTERS_A_WORD
        text = {"type": "string", "minLength": longest // 4, "maxLength": longest}
        tokens = longest + _SPARE_TOKENS
        yes_or_no, opinion = {"type": "boolean"}, {"type": "string", "enum": list(self.levels)}
        self._reasons = Form("express", {"reasons": text}, tokens)
        self._keep = Form("tie", {"keep": yes_or_no})
        self._message_or_silence = Form("message", {"send": yes_or_no, "message": text}, tokens)
        self._message = Form("message", {"message": text}, tokens)
        self._update = Form("update", {"opinion": opinion, "reasons": text}, tokens)
        self._verdict = Form("check", {"answer": yes_or_no})

    def express(self, opinion: int) -> Question:
        return self._question(
            self._reasons,
            'Reply in JSON, with "reasons".',
            f"Your opinion is {self._stance(opinion)}",
            f"Why do you think so? Give your best arguments in about {self._words} words, "
            "in the first person.",
        )

    def tie(self, own: View, other: View, addition: str | None) -> Question:
        return self._question(
            self._keep,
            self._both(own, other),
            f"Their opinion is {self._stance(other.opinion)}",
            addition and defuse(addition),
            'Do you want to keep talking with them? Answer in JSON, with "keep": true or false.',
        )

    def message(
        self,
        own: View,
        other: View,
        earlier: Sequence[tuple[bool, str]],
        addition: str | None,
        *,
        optional: bool = True,
    ) -> Question:
        """`earlier` holds the pair's last messages, each with whether this agent wrote it."""
        choice = 'Set "send" to true to write to them, or false to stay silent. ' * optional
        return self._question(
            self._message_or_silence if optional else self._message,
            self._both(own, other),
            *(f"Earlier {'you' if ours else 'they'} wrote {quote(text)}" for ours, text in earlier),
            addition and defuse(addition),
            f'Answer in JSON. {choice}In "message", persuade them {self._length} of this: '
            + self._meaning(own.opinion),
        )

    def update(self, own: View, messages: Sequence[str], addition: str | None) -> Question:
        return self._question(
            self._update,
            self._own(own),
            _listed("You have received these messages:", messages),
            addition and defuse(addition),
            'Answer in JSON. Set "opinion" to the one that you hold after reading them. '
            f'In "reasons", explain {self._length} why you hold it now.',
        )

    def reading(self, message: str) -> Question:
        """For a reader with no opinion to defend."""
        return self._question(
            Form("check", {"opinion": self._update.fields["opinion"]}),
            f"Someone wrote {quote(message)}",
            'Answer in JSON. Set "opinion" to the one that they hold.',
        )

    def check_reasons(self, view: View) -> Question:
        return self._check(
            f"Someone wrote {quote(view.reasons)}",
            f"Can one tell from this that their opinion is {self._label(view.opinion)}?",
        )

    def check_message(self, opinion: int, message: str) -> Question:
        return self._check(
            f"Someone wrote {quote(message)}",
            f"Does this argue for the opinion {self._label(opinion)}?",
        )

    def check_move(self, old: View, messages: Sequence[str], new: View) -> Question:
        return self._check(
            f"Someone's opinion was {self._label(old.opinion)}, because {quote(old.reasons)}",
            _listed("They received these messages:", messages),
            f"Their opinion is now {self._label(new.opinion)}, because {quote(new.reasons)}",
            "Is that a credible response to the messages?",
        )

    def _check(self, *lines: str) -> Question:
        return self._question(
            self._verdict, *lines, 'Answer in JSON, with "answer": true or false.'
        )

    def _question(self, form: Form, *lines: str | None) -> Question:
        return Question(form, self._opening + "\n".join(filter(None, lines)))

    def _both(self, own: View, other: View) -> str:
        return f"{self._own(own)}\nAnother person's reasons are {quote(other.reasons)}"

    def _own(self, view: View) -> str:
        stance = self._stance(view.opinion)
        return f"Your opinion is {stance}\nYour reasons are {quote(view.reasons)}"

    def _stance(self, opinion: int) -> str:
        return f"{self._label(opinion)}. {self._meaning(opinion)}"

    def _meaning(self, opinion: int) -> str:
        return defuse(self._issue.scale[opinion].meaning)

    def _label(self, opinion: int) -> str:
        return quote(self._issue.scale[opinion].label)


def _listed(heading: str, texts: Sequence[str]) -> str:
    return "\n".join([heading, *(f"- {quote(text)}" for text in texts)])
