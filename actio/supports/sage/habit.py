"""What a model is asked about a correction that may state a habit. It never rewords one."""

import orjson

from actio.models.completion import Json
from actio.supports.sage.lesson import LONGEST_EXAMPLE, Lesson
from actio.text import abridge, defuse, quote, without_thoughts

FOLLOWS = "Does the reply follow the rule?"
"""The check of a habit that has no better one."""
SIMILAR = 8

_SHOWN = 600
_TOKENS_A_REQUEST = 60
_REQUESTS: Json = {
    "type": "object",
    "properties": {
        "messages": {
            "type": "array",
            "items": {"type": "string"},
            "minItems": SIMILAR,
            "maxItems": SIMILAR,
        }
    },
    "required": ["messages"],
    "additionalProperties": False,
}


def is_it_a_habit(words: str) -> str:
    return (
        f"Someone read an assistant's reply and commented: {quote(words)}\n\n"
        "Does the comment give a rule for how to write replies?"
    )


def is_it_for_every_reply(words: str) -> str:
    return f"A rule for an assistant: {quote(words)}\n\nIs it for every reply, on any subject?"


def is_it_kept(lesson: Lesson, question: str, request: str, reply: str) -> str:
    """The reply comes late, so that two replies to one request share the rest in the cache."""
    return (
        f"Rule: {quote(lesson.gist)}\nRequest: {quote(abridge(request, _SHOWN))}\n"
        f"Reply: {quote(abridge(reply, 4 * _SHOWN))}\n\n{defuse(question)}"
    )


def similar_request(lesson: Lesson, system: str) -> Json:
    """Asks for requests that call for a lesson. It needs a `model`."""
    # Shown a rule on wording, a small model writes requests that obey it.
    shows_rule = not (lesson.always and lesson.example)
    lines = [
        *([f"An assistant's job: {quote(abridge(system, _SHOWN))}"] if system else []),
        *([f"A rule for its replies: {quote(lesson.gist)}"] if shows_rule else []),
        *(
            [f"A user's message: {quote(abridge(lesson.example, _SHOWN))}"]
            if lesson.example
            else []
        ),
        f"\nWrite {SIMILAR} more user messages of this kind"
        + (", where the rule applies. " if shows_rule else ". ")
        + "Make each short, and different in subject and wording. Answer in JSON.",
    ]
    return {
        "messages": [{"role": "user", "content": "\n".join(lines)}],
        "temperature": 0,
        "max_tokens": SIMILAR * _TOKENS_A_REQUEST,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "messages", "strict": True, "schema": _REQUESTS},
        },
    }


def similar_in(answer: str, lesson: Lesson) -> list[str]:
    """The distinct requests of an answer: a repeat would be counted as fresh evidence."""
    body = without_thoughts(answer)
    try:
        written = orjson.loads(body[body.find("[") : body.rfind("]") + 1])
    except orjson.JSONDecodeError:
        return []
    lines = (" ".join(one.split())[:LONGEST_EXAMPLE] for one in written if isinstance(one, str))
    distinct = {line.casefold(): line for line in lines}
    known = ("", lesson.example.casefold(), lesson.text.casefold())
    return [line for folded, line in distinct.items() if folded not in known][:SIMILAR]
