"""One call whose answer must fit a schema."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from actio.models.completion import Json, first_message
from actio.models.mending import own_call
from actio.models.messages import speech_of
from actio.models.upstream import Upstream

YES_OR_NO: Json = {"type": "string", "enum": ["yes", "no"]}


class UnusableError(Exception):
    """The answer was cut short, does not fit its schema, or points to words that are not there."""


class Answer(NamedTuple):
    fields: Json
    tokens: list[Json]
    """Each with the odds of its rivals, where the upstream gives those."""


class Model(NamedTuple):
    upstream: Upstream
    name: str
    cache_salt: str | None = None

    async def ask(
        self, turns: Sequence[str], schema: Json, most_tokens: int, **more: Any
    ) -> Answer:
        """The turns are the user's and the model's by turns. Some templates take no system role."""
        import jsonschema

        roles = ("user", "assistant")
        shape = {"name": "reading", "schema": schema, "strict": True}
        request = {
            "model": self.name,
            "messages": [{"role": roles[at % 2], "content": text} for at, text in enumerate(turns)],
            "temperature": 0,
            "max_tokens": most_tokens,
            "response_format": {"type": "json_schema", "json_schema": shape},
            **({"cache_salt": self.cache_salt} if self.cache_salt else {}),
            **more,
        }
        completion = await own_call(self.upstream, request)
        # A server that ignores the schema may leave a code fence around the JSON.
        text = speech_of(first_message(completion)).strip().removeprefix("```json").strip("`\n ")
        try:
            jsonschema.validate(fields := orjson.loads(text), schema)
        except orjson.JSONDecodeError:
            raise UnusableError("the answer is cut short, or is not JSON") from None
        except jsonschema.ValidationError:
            raise UnusableError("the answer does not fit the schema") from None
        return Answer(fields, (completion["choices"][0].get("logprobs") or {}).get("content") or [])


def record(**fields: Json) -> Json:
    closed = {"required": [*fields], "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


def words(most: int) -> Json:
    return {"type": "string", "maxLength": most}


def list_of(item: Json, most: int) -> Json:
    return {"type": "array", "items": item, "maxItems": most}
