"""A request for an extraction: worked examples as earlier turns, and a schema to decode by."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]

PHRASE: Json = {"type": "string", "maxLength": 60}


class Prompt(NamedTuple):
    instruction: str
    examples: Sequence[tuple[str, Json]]

    def request(self, model: str, text: str, schema: Json, max_tokens: int) -> Json:
        """All but the last message is constant, so a prefix cache holds it."""
        messages = []
        for example, answer in self.examples:
            messages.append({"role": "user", "content": example})
            messages.append({"role": "assistant", "content": json.dumps(answer)})
        messages.append({"role": "user", "content": text})
        # Some chat templates refuse a system message.
        messages[0]["content"] = f"{self.instruction}\n\n{messages[0]['content']}"
        return {
            "model": model,
            "messages": messages,
            "temperature": 0,
            "max_tokens": max_tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reading", "schema": schema},
            },
        }


def record(**fields: Json) -> Json:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def one_of(choices: Sequence[str]) -> Json:
    return {"type": "string", "enum": list(dict.fromkeys(choices))}


def list_of(item: Json, most: int) -> Json:
    return {"type": "array", "items": item, "maxItems": most}
