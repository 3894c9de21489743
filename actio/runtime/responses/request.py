"""A request of the Responses API as a chat completion. What has no such form is refused by name."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, field_validator

from actio.errors import InvalidRequestError
from actio.models.completion import Json
from actio.runtime.request import Options
from actio.runtime.responses.items import messages_of, unserved

_UNSERVED = ("background", "conversation", "prompt", "top_logprobs", "context_management")
# These tune or label OpenAI's own service, and change no answer.
_IGNORED = {
    "include",
    "max_tool_calls",
    "metadata",
    "prompt_cache_key",
    "prompt_cache_options",
    "prompt_cache_retention",
    "safety_identifier",
    "service_tier",
    "stream_options",
    "truncation",
}


class _Text(BaseModel):
    format: Json | None = None


class _Reasoning(BaseModel):
    effort: str | None = None


class ResponseRequest(BaseModel):
    """OpenAI's request for a response, and `actio`. Other fields go to the upstream."""

    model_config = ConfigDict(extra="allow")

    input: list[Json] = Field([], description="A text, or items.")
    instructions: str | None = None
    previous_response_id: str | None = Field(None, max_length=256)
    store: StrictBool | None = Field(None, description="If false, it cannot be continued.")
    max_output_tokens: int | None = Field(None, strict=True)
    tools: list[Json] | None = None
    tool_choice: Any = None
    text: _Text | None = None
    reasoning: _Reasoning | None = None
    actio: Options | None = None

    @field_validator("input", mode="before", json_schema_input_type=str | list[Json])
    @classmethod
    def _text_is_a_message(cls, value: Any) -> Any:
        return [{"role": "user", "content": value}] if isinstance(value, str) else value

    def as_completion(self, earlier: list[Json]) -> tuple[Json, list[Json]]:
        """The body, and its messages less the instructions, which a later request does not get."""
        others = self.model_extra or {}
        for name in (*filter(others.get, _UNSERVED), *others.keys() & {"messages", "n"}):
            raise unserved(name, f"`{name}`")
        if not (messages := [*earlier, *messages_of(self.input)]):
            raise InvalidRequestError("input: is empty.", param="input")
        system = [{"role": "system", "content": self.instructions}] if self.instructions else []
        body = {
            **{name: value for name, value in others.items() if name not in _IGNORED},
            "messages": [*system, *messages],
            "max_tokens": self.max_output_tokens,
            "tools": [_tool(at, tool) for at, tool in enumerate(self.tools or ())] or None,
            "tool_choice": self._tool_choice(),
            "response_format": self._response_format(),
            "reasoning_effort": self.reasoning and self.reasoning.effort,
            "stream_options": {"include_usage": True} if others.get("stream") else None,
            "actio": self.actio and self.actio.model_dump(by_alias=True, exclude_unset=True),
        }
        if not self.tools:
            body.pop("parallel_tool_calls", None)
        return {name: value for name, value in body.items() if value is not None}, messages

    def _tool_choice(self) -> Any:
        match self.tool_choice:
            case None | "auto" | "none" | "required":
                return self.tool_choice if self.tools else None
            case {"type": "function", "name": str(name)}:
                return {"type": "function", "function": {"name": name}}
        raise unserved("tool_choice", "any choice but auto, none, required or one function")

    def _response_format(self) -> Json | None:
        match self.text and self.text.format:
            case {"type": "json_schema", **shape}:
                return {"type": "json_schema", "json_schema": shape}
            case {"type": "json_object"}:
                return {"type": "json_object"}
            case None | {"type": "text"}:
                return None
        raise unserved("text.format", "any format but text, json_object or json_schema")


def _tool(at: int, tool: Json) -> Json:
    if tool.get("type") != "function":
        raise unserved(f"tools[{at}]", f"a tool of the type `{tool.get('type')}`")
    fields = ("name", "description", "parameters", "strict")
    return {"type": "function", "function": {f: tool[f] for f in fields if tool.get(f) is not None}}
