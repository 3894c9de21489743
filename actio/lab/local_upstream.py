"""A model in this process, behind the interface of an upstream, so that a study can hook it."""

from contextlib import aclosing
from functools import cache
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from actio.errors import ActioError, InvalidRequestError, UpstreamError
from actio.models.cards import Cards
from actio.models.completion import Json
from actio.models.local.chat_template import ChatTemplate
from actio.models.local.engine import Engine
from actio.models.local.generation import Delta
from actio.models.local.grammar import Vocabulary
from actio.models.local.sampler import Sampling
from actio.models.messages import text_of
from actio.models.upstream import Upstream


class _Options(BaseModel):
    """A user's `extra_body` reaches these, and a bad one would fail the engine's whole batch."""

    max_tokens: int = Field(512, ge=1)
    seed: int | None = None
    stop: Annotated[list[str], BeforeValidator(lambda s: [s] if isinstance(s, str) else s)] = []
    temperature: float | None = Field(None, ge=0, le=2)
    top_k: int | None = Field(None, ge=-1)
    top_p: float | None = Field(None, ge=0, le=1)
    min_p: float | None = Field(None, ge=0, le=1)
    frequency_penalty: float | None = Field(None, ge=-2, le=2)
    presence_penalty: float | None = Field(None, ge=-2, le=2)
    repetition_penalty: float | None = Field(None, ge=0.01, le=100)
    top_logprobs: int | None = Field(None, ge=0, le=20)


class LocalUpstream(Upstream):
    """Answers the requests that the lab makes: text, one choice, no stream."""

    def __init__(self, engine: Engine, salt: str = "") -> None:
        """`salt` marks this upstream's generations, and keeps their cached prefixes apart."""
        self.address = engine.model.name
        self.remedies, self.cards = {}, Cards(self.models)
        self._engine = engine
        self._salt = salt
        self._template = ChatTemplate(engine.model.tokenizer)
        self._vocabulary = cache(lambda: Vocabulary(engine.model))

    async def models(self) -> Json:
        return {"data": [{"id": self._engine.model.name}]}

    async def complete(self, body: Json) -> Json:
        try:
            messages = [{"role": m["role"], "content": text_of(m)} for m in body["messages"]]
            prompt = self._template.encode(messages, None, body.get("chat_template_kwargs"))
            stream = self._engine.generate(prompt, self._sampling(body, prompt), salt=self._salt)
            async with aclosing(stream):
                deltas = [delta async for delta in stream]
        except ActioError as error:
            raise UpstreamError(error.message, status=error.status) from error
        message = {"role": "assistant", "content": "".join(delta.text for delta in deltas)}
        choice: Json = {"index": 0, "message": message, "finish_reason": deltas[-1].finish_reason}
        if body.get("logprobs"):
            choice["logprobs"] = {"content": list(map(self._logprobs, deltas))}
        usage = {"prompt_tokens": len(prompt), "completion_tokens": len(deltas)}
        return {"choices": [choice], "usage": usage, "prompt_token_ids": prompt}

    async def close(self) -> None:
        """The engine is its maker's to close."""

    def _logprobs(self, delta: Delta) -> Json:
        decode = self._engine.model.tokenizer.decode
        others = delta.logprobs.top if delta.logprobs else []
        top = [{"token": decode([token]), "logprob": logprob} for token, logprob in others]
        return {"token": delta.text, "top_logprobs": top}

    def _sampling(self, body: Json, prompt: list[int]) -> Sampling:
        model = self._engine.model
        try:
            given = _Options.model_validate(body)
        except ValidationError as error:
            raise InvalidRequestError.from_validation(error.errors()) from None
        if len(prompt) + given.max_tokens > model.max_length:
            message = f"The maximum context length of {model.name} is {model.max_length} tokens."
            raise UpstreamError(message, status=400)
        options = model.sampling_defaults | given.model_dump(exclude_none=True)
        if schema := body.get("response_format", {}).get("json_schema"):
            options["grammar"] = self._vocabulary().json_grammar(schema["schema"], "schema")
        return Sampling(**options)
