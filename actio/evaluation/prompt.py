"""The words that put a question to a model. The story comes first, so its prefill is shared."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from actio.evaluation.item import Item, Question
from actio.evaluation.thinking import with_thinking
from actio.models.completion import Json

_WORDS = {
    "en": {
        "question": "Question: ",
        "single": "Answer with the letter of the best option.",
        "multiple": "Answer with the letters of all the options that apply.",
        "single_json": 'Choose the best option. Reply in JSON, with its text as "answer".',
        "multiple_json": (
            'Choose all the options that apply. Reply in JSON, with a list of them as "answer".'
        ),
        "open": "Answer in a few sentences.",
        "think": "Think step by step.",
        "conclude": 'Then end with a line that starts with "Answer:" and gives your answer.',
        "filter": (
            "A person knows of an event only if they took part in it, saw it, heard it or were "
            "told of it. They miss what happens while they are away. Copy out the events above "
            "that {} knows of, in order, and leave out the rest."
        ),
        "someone": "the person whose mind this question is about ({})",
        "view": "This is what {} knows:",
        "latest": "The latest messages of the chat:",
        "speaker": "{} is speaking.",
    },
    "zh": {
        "question": "问题：",
        "single": "请用最合适的选项的字母作答。",
        "multiple": "请用所有符合的选项的字母作答。",
        "single_json": '请选出最合适的选项。用 JSON 回答，"answer" 为该选项的文字。',
        "multiple_json": '请选出所有符合的选项。用 JSON 回答，"answer" 为这些选项的列表。',
        "open": "请用几句话回答。",
        "think": "请一步一步思考。",
        "conclude": "最后另起一行，以“答案：”开头给出答案。",
        "filter": (
            "一个人只知道自己参与、看到、听到或被告知的事，不在场时发生的事他不知道。"
            "请按顺序抄出上文中{}知道的事，其余的不要写。"
        ),
        "someone": "这个问题（{}）所问的那个人",
        "view": "以下是{}知道的事：",
    },
}
_FEWEST_WORDS = 4
_STEP = "Do not answer that yet. First, in one short sentence and naming no option: "
_STEP_TOKENS = 40
_NAME = re.compile(r"(?<= )[A-Z][\w-]+")
_ABOUT_A_MIND = re.compile(r"\b(?:think|believe|know|feel|want|will|would|why)|[\u3400-\u9fff]")


@dataclass(frozen=True, slots=True)
class Decoding:
    """What every request of every arm has in common."""

    model: str
    max_tokens: int = 512
    constrain: bool = False
    """Hold a choice to the options, through `response_format`."""
    extra_body: Json = field(default_factory=dict)
    """Added last. A null takes a field out."""
    thinking_tokens: int = 4096
    """In place of `max_tokens`, where the model is asked to think."""
    history_tokens: int = 1500
    """How much of a long chat's end a model is shown in place of Actio's memory."""

    def body(self, messages: list[Json], **fields: object) -> Json:
        defaults = {"temperature": 0, "max_tokens": self.max_tokens}
        body = {**defaults, **fields, **self.extra_body, "model": self.model, "messages": messages}
        return {name: value for name, value in body.items() if value is not None}


class Prompt:
    """The request bodies for one question."""

    def __init__(self, item: Item, question: Question, decoding: Decoding) -> None:
        self._item = item
        self._story = item.story
        self.question = question
        self._decoding = decoding
        self._words = _WORDS.get(item.language, _WORDS["en"])
        self.constrained = decoding.constrain and question.format != "open"
        if item.talk:
            space, asked = item.talk
            lines = [_WORDS["en"]["latest"], *space.latest(asked.after, decoding.history_tokens)]
            if name := space.names.get(asked.asker):
                lines += ["", _WORDS["en"]["speaker"].format(name)]
            self._story = "\n".join(lines)

    def bare(self) -> Json:
        """The question as a person would type it in a chat, where memory has the story."""
        return self._decoding.body(self._messages(self.question.text))

    def direct(self) -> Json:
        return self._answering(self._messages(self._story, self._asked(), self._instruction()))

    def reasoning(self) -> Json:
        """Under a constraint the answer may take a second request, `after`."""
        steps = self._words["think"]
        if not self.constrained:
            steps = f"{steps} {self._words['conclude']}"
            if self.question.format == "multiple":
                steps = f"{self._words['multiple']} {steps}"
        return self._decoding.body(self._messages(self._story, self._asked(), steps))

    def thinking(self) -> Json:
        """Never constrained: a schema binds the first token, and so forbids the thought."""
        free = Prompt(self._item, self.question, replace(self._decoding, constrain=False))
        return with_thinking(free.direct(), self._decoding.thinking_tokens)

    def after(self, asked: Json, reasoning: str) -> Json:
        """Asks for the answer that the reply to a free request has led to."""
        turns = [
            {"role": "assistant", "content": reasoning},
            {"role": "user", "content": self._instruction()},
        ]
        return self._answering([*asked["messages"], *turns])

    def perspective(self) -> Json | None:
        """SimToM's first request. None if the question is about nobody's mind."""
        if not (person := self._person()):
            return None
        asked = self._words["filter"].format(person)
        return self._decoding.body(self._messages(self._story, asked))

    def from_perspective(self, view: str) -> Json:
        story = f"{self._words['view'].format(self._person())}\n{view}"
        return self._answering(self._messages(story, self._asked(), self._instruction()))

    def step(self, question: str) -> Json:
        """Puts a skill's deciding question, after the words that the upstream has read already."""
        messages = self._messages(self._story, self._asked(), _STEP + question)
        return self._decoding.body(messages, max_tokens=_STEP_TOKENS, stop=["\n"])

    def with_finding(self, question: str, finding: str) -> Json:
        note = f"What decides it: {question} {finding}"
        return self._answering(
            self._messages(self._story, self._asked(), self._instruction(), note)
        )

    def _person(self) -> str | None:
        text = self.question.text
        names = (name for name in _NAME.findall(text) if name in self._story)
        unnamed = self._words["someone"].format(text)
        return next(names, unnamed if _ABOUT_A_MIND.search(text.lower()) else None)

    def _asked(self) -> str:
        options = zip(ascii_uppercase, self.question.options, strict=False)
        lines = (f"{letter}. {option}" for letter, option in options)
        return "\n".join([self._words["question"] + self.question.text, *lines])

    def _instruction(self) -> str:
        if self._item.talk:
            # The set's rules say how to answer, to an arm with memory too.
            return ""
        kind = self.question.format.replace("judgement", "single")
        return self._words[f"{kind}_json" if self.constrained else kind]

    def _messages(self, *paragraphs: str) -> list[Json]:
        system = [{"role": "system", "content": self._item.rules}] if self._item.rules else []
        return [*system, {"role": "user", "content": "\n\n".join(filter(None, paragraphs))}]

    def _answering(self, messages: list[Json]) -> Json:
        if not self.constrained:
            return self._decoding.body(messages)
        options = self.question.options
        answer: Json = {"type": "string", "enum": [*openings(options), *_letters(options)]}
        if self.question.format == "multiple":
            answer = {"type": "array", "items": answer, "minItems": 1, "maxItems": len(options)}
        return self._decoding.body(messages, response_format=json_format({"answer": answer}))


def openings(options: Sequence[str]) -> list[str]:
    """Each option up to the word that tells it from the rest, by when the choice is made."""
    kept = []
    for option in options:
        ends = [word.end() for word in re.finditer(r"\S+", option)][_FEWEST_WORDS - 1 :]
        starts = (option[:end] for end in ends)
        telling = (s for s in starts if sum(other.startswith(s) for other in options) == 1)
        kept.append(next(telling, option))
    return kept


def _letters(options: Sequence[str]) -> list[str]:
    """A model that sets out to write "B. Handbag" must not be steered into "Backpack"."""
    letters = ascii_uppercase[: len(options)]
    spellings = [letter + stop for letter in letters for stop in ("", ".")]
    return spellings if {*spellings}.isdisjoint(options) else []


def json_format(properties: Json) -> Json:
    """The `response_format` for an object with exactly these properties."""
    schema = {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
    return {"type": "json_schema", "json_schema": {"name": "a", "strict": True, "schema": schema}}
