"""A call's exact tokens, which Actio asks the upstream for when it will replay them."""

from typing import Any

from actio.models.completion import Json
from actio.runtime.traces.trace import GenerateStep
from actio.runtime.turn import Turn


def take_token_ids(answer: Json, turn: Turn, step: GenerateStep) -> Json:
    """Move them from a completion or a chunk to the trace.

    They spell the prompt, notes and all, so they stay only for a caller who asked for them.
    """
    choices = answer.get("choices") or []
    step.prompt_token_ids = step.prompt_token_ids or _ids(answer.get("prompt_token_ids"))
    for choice in choices:
        if not choice.get("index"):
            step.token_ids += _ids(choice.get("token_ids"))
    if turn.fields.get("return_token_ids"):
        return answer
    return {**_without_ids(answer), "choices": [*map(_without_ids, choices)]}


def _ids(value: Any) -> list[int]:
    return value if isinstance(value, list) and all(type(each) is int for each in value) else []


def _without_ids(part: Json) -> Json:
    return {k: v for k, v in part.items() if k not in ("prompt_token_ids", "token_ids")}
