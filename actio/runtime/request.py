"""The two kinds of request. They are checked here; what Actio does not know passes through."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationError,
    field_validator,
    model_validator,
)

from actio.errors import InvalidRequestError
from actio.memory.declarations import Declaration, Id, People, Text
from actio.memory.event import ASSISTANT
from actio.supports import SUPPORT_NAMES, SupportName

Model = TypeVar("Model", bound=BaseModel)


def _known_supports(value: Any) -> Any:
    if value in ("auto", "none"):
        return value
    names = ", ".join(SUPPORT_NAMES)
    if not isinstance(value, list):
        raise ValueError(f'expected "auto", "none" or a list of {names}')
    if unknown := [name for name in value if name not in SUPPORT_NAMES]:
        raise ValueError(f"unknown support {unknown[0]!r}; the supports are {names}")
    return value


Supports = Annotated[Literal["auto", "none"] | list[SupportName], BeforeValidator(_known_supports)]
Context = dict[Literal["setting", "role", "relationship", "power", "culture"], Id]


class Options(Declaration):
    """The `actio` field. All but `context` can also be sent as `X-Actio-*` headers."""

    space: Id | None = Field(None, description="Where to remember. With none, nothing is.")
    conversation: Id | None = None
    person: Id | None = Field(None, description="The speaker of messages that have no `name`.")
    replier: Id | None = Field(None, alias="as", description="The character who replies.")
    audience: People | None = Field(None, description="Who will read the reply.")
    confidential: bool | None = Field(None, description="Only those who hear it may be told it.")
    temporary: bool | None = Field(None, description="Neither use memory nor keep any words.")
    supports: Supports = "auto"
    context: Context = Field({}, description="The setting, for choosing norms.")
    activations: bool | None = Field(None, description="Whether to save the model's states.")


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class Message(_Open):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[dict[str, Any]] | None = None
    name: Annotated[str, Field(max_length=256)] | None = None

    @field_validator("content", mode="before")
    @classmethod
    def _is_text_or_parts(cls, value: Any) -> Any:
        parts = isinstance(value, list) and all(isinstance(part, dict) for part in value)
        if not (parts or value is None or isinstance(value, str)):
            raise ValueError("expected a string, a list of content parts or null")
        return value


class StreamOptions(_Open):
    include_usage: StrictBool | None = None


class _Sampling(_Open):
    model: str | None = Field(None, description="Defaults to the model that Actio serves.")
    stream: StrictBool | None = None
    stream_options: StreamOptions | None = None
    temperature: float | None = Field(None, strict=True)
    top_p: float | None = Field(None, strict=True)
    max_tokens: int | None = Field(None, strict=True)
    max_completion_tokens: int | None = Field(None, strict=True)
    n: int | None = Field(None, strict=True)
    seed: int | None = Field(None, strict=True)
    tools: list[dict[str, Any]] | None = None
    response_format: dict[str, Any] | None = None
    user: str | None = None


class CompletionRequest(_Sampling):
    """OpenAI's chat completion request, and `actio`."""

    messages: list[Message] = Field(min_length=1)
    actio: Options | None = None


class ToolResult(_Open):
    tool_call_id: str
    content: Text


class ChatRequest(_Sampling):
    """One turn of a conversation that Actio keeps. Other fields go to the upstream."""

    person: Id | None = Field(None, description="Who speaks. Needed with `text` or `to`.")
    text: Text | None = Field(None, description="With none, the reply is to the log as it stands.")
    to: People | None = Field(None, description="Only these and `person` hear it and the reply.")
    confidential: bool | None = None
    replier: Id | None = Field(None, alias="as", description="The character who replies.")
    id: Id | None = Field(None, description="A repeated id returns the first reply.")
    reply_to: Id | None = Field(None, description="The event that the message answers.")
    system: str | None = None
    tool_results: list[ToolResult] | None = Field(None, description="Answers to `tool_calls`.")
    supports: Supports = "auto"
    context: Context = {}
    activations: bool | None = Field(None, description="Whether to save the model's states.")

    @field_validator("person", "to", "id", "reply_to", mode="before")
    @classmethod
    def _numbers_are_ids(cls, value: Any) -> Any:
        if isinstance(value, list):
            return [str(each) if type(each) is int else each for each in value]
        return str(value) if type(value) is int else value

    def upstream_fields(self) -> dict[str, Any]:
        own = ChatRequest.model_fields.keys() - _Sampling.model_fields.keys()
        return self.model_dump(exclude=set(own), exclude_unset=True)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.person is None and (self.text is not None or self.to is not None):
            raise InvalidRequestError("person: say who speaks.", param="person")
        if self.person is not None and self.person in (ASSISTANT, self.replier):
            raise InvalidRequestError("person: the replier cannot be the speaker.", param="person")
        if self.text is not None and not self.text.strip():
            raise InvalidRequestError(
                "text: is empty. Leave it out, or say something.", param="text"
            )
        if self.text is not None and self.tool_results:
            message = "tool_results: send them in a request of their own, with no `text`."
            raise InvalidRequestError(message, param="tool_results")
        for field in {"messages", "actio", "audience"} & (self.model_extra or {}).keys():
            message = f"{field}: belongs to /v1/chat/completions, not to this route."
            raise InvalidRequestError(message, param=field)
        return self


def parse(model: type[Model], body: Any) -> Model:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise InvalidRequestError.from_validation(error.errors()) from None
