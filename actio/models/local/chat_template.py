"""Messages become a prompt's tokens."""

import inspect
import json
import re
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from actio.errors import InvalidRequestError
from actio.models.local.download import first_line

# For a base model, which has no template of its own.
_TRANSCRIPT = (
    "{{ bos_token or '' }}"
    "{% for m in messages %}{{ m.role | capitalize }}: {{ m.content }}\n\n{% endfor %}Assistant:"
)


class ChatTemplate:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._fallback = None if tokenizer.chat_template else _TRANSCRIPT
        added = tokenizer.added_tokens_decoder.values()
        controls = [re.escape(token.content) for token in added if token.special]
        self._control = re.compile("|".join(controls) or "(?!)")
        self._arguments = set(inspect.signature(tokenizer.apply_chat_template).parameters)
        self._seam = secrets.token_hex(16)

    def encode(
        self,
        messages: Sequence[Mapping[str, Any]],
        tools: Sequence[Mapping[str, Any]] | None = None,
        variables: Mapping[str, Any] | None = None,
    ) -> list[int]:
        """The prompt for the assistant's next turn.

        A control token typed in a message stays text, so a user cannot forge a turn.
        """
        # A variable travels as a keyword argument, so it could pose as one of transformers' own.
        if reserved := sorted(self._arguments.intersection(variables or ()) - {"documents"}):
            field = "chat_template_kwargs"
            raise InvalidRequestError(f"{field}: {reserved[0]} cannot be set", param=field)
        if "tool_calls" not in str(self._tokenizer.chat_template):
            messages = [*map(_with_calls_as_text, messages)]
        try:
            text = self._tokenizer.apply_chat_template(
                [{**m, "content": self._control.sub(self._cut, m["content"])} for m in messages],
                tools=tools,
                chat_template=self._fallback,
                add_generation_prompt=True,
                tokenize=False,
                **variables or {},
            )
            pieces = self._tokenizer(text.split(self._seam), add_special_tokens=False)
        except Exception as error:  # A template is a program, and may raise anything.
            message = f"messages: the model's chat template refused them: {first_line(error)}"
            raise InvalidRequestError(message, param="messages") from error
        return [token for piece in pieces["input_ids"] for token in piece]

    def _cut(self, control: re.Match[str]) -> str:
        # The two halves are tokenized apart, so neither is the control token.
        return control[0][0] + self._seam + control[0][1:]


def _with_calls_as_text(message: Mapping[str, Any]) -> Mapping[str, Any]:
    """SmolLM3's template leaves a message's calls out, and the model then makes them again."""
    calls = (
        json.dumps(call["function"], ensure_ascii=False) for call in message.get("tool_calls", ())
    )
    written = "".join(f"<tool_call>\n{call}\n</tool_call>" for call in calls)
    return {**message, "content": message["content"] + written}
