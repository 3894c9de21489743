"""The body of a chat completion request. As in vLLM, unknown fields are ignored."""

import json
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from actio.errors import InvalidRequestError

ANY_OBJECT = {"type": "object"}


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, body: Any) -> Any:
        return {k: v for k, v in body.items() if v is not None} if isinstance(body, dict) else body


def _join_parts(content: Any) -> Any:
    if not isinstance(content, list):
        return content
    texts = [part.get("text") if isinstance(part, dict) else None for part in content]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("the embedded engine reads only text parts")
    return "\n".join(map(str, texts))


def _parse_arguments(arguments: Any) -> Any:
    # The protocol carries arguments as JSON text, but chat templates expect an object.
    with suppress(ValueError, TypeError, RecursionError):
        return json.loads(arguments)
    return arguments


def _known_choice(choice: Any) -> Any:
    if choice in ("none", "auto", "required") or isinstance(choice, dict):
        return choice
    raise ValueError("must be 'none', 'auto', 'required' or an object that names a function")


class Call(_Part):
    name: str
    arguments: Annotated[Any, BeforeValidator(_parse_arguments)] = Field(default_factory=dict)


class ToolCall(_Part):
    id: str | None = None
    type: Literal["function"] = "function"
    function: Call


class Message(_Part, extra="allow"):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: Annotated[str, BeforeValidator(_join_parts)] = ""
    tool_calls: list[ToolCall] | None = None

    def for_template(self) -> dict[str, Any]:
        role = "system" if self.role == "developer" else self.role
        return {**self.model_dump(exclude_none=True), "role": role}


class Function(_Part):
    name: str = Field(pattern=r"^[\w.:/-]{1,128}$")
    description: str | None = None
    parameters: dict[str, Any] | None = None


class Tool(_Part):
    type: Literal["function"] = "function"
    function: Function


class JsonSchema(_Part):
    definition: dict[str, Any] = Field(ANY_OBJECT, alias="schema")


class ResponseFormat(_Part):
    type: Literal["text", "json_object", "json_schema"]
    json_schema: JsonSchema | None = None

    @model_validator(mode="after")
    def _has_its_schema(self) -> Self:
        if self.type == "json_schema" and self.json_schema is None:
            raise ValueError("the type json_schema needs the field json_schema")
        return self

    @property
    def definition(self) -> dict[str, Any] | None:
        if self.type == "json_schema" and self.json_schema:
            return self.json_schema.definition
        return ANY_OBJECT if self.type == "json_object" else None


class StreamOptions(_Part):
    include_usage: bool = False


class ChatRequest(_Part):
    model: str | None = None
    messages: list[Message] = Field(min_length=1)
    stream: bool = False
    stream_options: StreamOptions = StreamOptions()
    n: int = Field(1, ge=1, le=128)
    max_tokens: int | None = Field(None, ge=1)
    max_completion_tokens: int | None = Field(None, ge=1)
    stop: Annotated[
        list[Annotated[str, Field(max_length=1000)]],
        BeforeValidator(lambda stop: [stop] if isinstance(stop, str) else stop),
    ] = Field([], max_length=64)
    seed: int | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, ge=0, le=1)
    top_k: int | None = Field(None, ge=-1)
    min_p: float | None = Field(None, ge=0, le=1)
    presence_penalty: float | None = Field(None, ge=-2, le=2)
    frequency_penalty: float | None = Field(None, ge=-2, le=2)
    repetition_penalty: float | None = Field(None, ge=0.01, le=100)
    logit_bias: dict[int, Annotated[float, Field(ge=-100, le=100)]] = {}
    ignore_eos: bool = False
    logprobs: bool = False
    top_logprobs: int = Field(0, ge=0, le=20)
    prompt_logprobs: int | None = None
    response_format: ResponseFormat = ResponseFormat(type="text")
    tools: list[Tool] = []
    tool_choice: Annotated[Tool | str, BeforeValidator(_known_choice)] = "auto"
    reasoning_effort: str | None = None
    chat_template_kwargs: dict[str, Any] = {}
    return_token_ids: bool = False
    cache_salt: str = ""

    @classmethod
    def parse(cls, body: bytes) -> Self:
        """Raises `InvalidRequestError`, which names the field and the cause."""
        try:
            return cls.model_validate_json(body)
        except ValidationError as error:
            problems = [
                {**problem, "loc": [part for part in problem["loc"] if part not in ("Tool", "str")]}
                for problem in error.errors()
            ]
            raise InvalidRequestError.from_validation(problems) from error

    def forced_functions(self) -> list[Function]:
        """The functions of which the reply must call one; none if it is free to write text."""
        if self.tool_choice in ("none", "auto"):
            return []
        functions = [tool.function for tool in self.tools]
        if isinstance(self.tool_choice, Tool):
            functions = [f for f in functions if f.name == self.tool_choice.function.name]
        if not functions:
            raise InvalidRequestError("tool_choice: no such function in tools", param="tool_choice")
        return functions
