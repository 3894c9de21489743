"""A tool call that `tool_choice` demands: the form the model must write, and how it is read."""

import uuid
from collections.abc import Mapping
from typing import Any

from actio_engine.chat_request import Function

_BEFORE_NAME = '{"name": "'
_AFTER_NAME = '", "arguments": '
_CLOSING = "}"
_NO_PARAMETERS = {"type": "object", "additionalProperties": False}


def form(function: Function) -> tuple[str, Mapping[str, Any], str]:
    """The text before the arguments, their schema, and the text after them."""
    parameters = {"type": "object", **(function.parameters or _NO_PARAMETERS)}
    return _BEFORE_NAME + function.name + _AFTER_NAME, parameters, _CLOSING


def read(text: str, *, whole: bool) -> dict[str, Any] | None:
    """The call in OpenAI's shape, or None if the text was cut before the arguments began."""
    name, named, arguments = text.removeprefix(_BEFORE_NAME).partition(_AFTER_NAME)
    if not named:
        return None
    return call_of(name, arguments.removesuffix(_CLOSING) if whole else arguments)


def call_of(name: str, arguments: str) -> dict[str, Any]:
    function = {"name": name, "arguments": arguments}
    return {"id": f"call_{uuid.uuid4().hex[:24]}", "type": "function", "function": function}
