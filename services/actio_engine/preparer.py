"""A request becomes what the engine takes: a prompt's tokens and sampling options."""

from actio.errors import InvalidRequestError, NotFoundError
from actio.models.local.chat_template import ChatTemplate
from actio.models.local.grammar import Grammar, Vocabulary
from actio.models.local.model import Model
from actio.models.local.sampler import Sampling
from actio_engine import forced_call
from actio_engine.chat_request import ChatRequest

# Without a limit, a small model that repeats itself would hold a CPU for many minutes.
_DEFAULT_MAX_TOKENS = {"cpu": 512, "accelerator": 4096}
_SAMPLING_FIELDS = {
    "frequency_penalty",
    "ignore_eos",
    "logit_bias",
    "min_p",
    "presence_penalty",
    "repetition_penalty",
    "seed",
    "temperature",
    "top_k",
    "top_p",
}


class Preparer:
    def __init__(self, model: Model) -> None:
        self.vocabulary = Vocabulary(model)
        self._model = model
        self._template = ChatTemplate(model.tokenizer)
        self._defaults = model.sampling_defaults

    def prepare(self, request: ChatRequest) -> tuple[list[int], Sampling]:
        """Raises the 4xx error that the request deserves, if any. It may block for a while."""
        self._check(request)
        prompt = self._template.encode(
            [message.for_template() for message in request.messages],
            [tool.model_dump(exclude_none=True) for tool in request.tools] or None,
            self._thinking(request) | request.chat_template_kwargs,
        )
        return prompt, Sampling(
            max_tokens=self._max_tokens(request, len(prompt)),
            stop=[] if request.forced_functions() else [stop for stop in request.stop if stop],
            top_logprobs=request.top_logprobs if request.logprobs else None,
            grammar=self._grammar(request),
            **self._defaults | request.model_dump(include=_SAMPLING_FIELDS, exclude_none=True),
        )

    def _check(self, request: ChatRequest) -> None:
        if request.model and request.model != self._model.name:
            raise NotFoundError(
                f"The model `{request.model}` does not exist. "
                f"This engine serves `{self._model.name}`.",
                param="model",
                code="model_not_found",
            )
        if request.top_logprobs and not request.logprobs:
            raise _invalid("top_logprobs", "it needs logprobs to be true")
        size = self._model.vocabulary_size
        if any(not 0 <= token < size for token in request.logit_bias):
            raise _invalid("logit_bias", f"token ids must be from 0 to {size - 1}")
        if request.prompt_logprobs is not None:
            raise _invalid("prompt_logprobs", "the embedded engine does not compute them")

    def _thinking(self, request: ChatRequest) -> dict[str, bool]:
        if request.reasoning_effort:
            return {"enable_thinking": request.reasoning_effort != "none"}
        # On a CPU a thought takes minutes, and may use up the reply's tokens.
        return {"enable_thinking": False} if self._model.device.type == "cpu" else {}

    def _max_tokens(self, request: ChatRequest, prompt_tokens: int) -> int:
        if not prompt_tokens:
            raise _invalid("messages", "the model's chat template made an empty prompt of them")
        asked = request.max_completion_tokens or request.max_tokens
        room = self._model.max_length - prompt_tokens
        if (asked or 1) > room:
            raise InvalidRequestError(
                f"This model's maximum context length is {self._model.max_length} tokens. "
                f"However, you requested {asked or 1} output tokens and your prompt contains "
                f"{prompt_tokens} input tokens, for a total of {prompt_tokens + (asked or 1)} "
                "tokens. Please reduce the length of the input prompt or the number of "
                "requested output tokens.",
                param="messages",
                code="context_length_exceeded",
            )
        kind = "cpu" if self._model.device.type == "cpu" else "accelerator"
        return asked or min(room, _DEFAULT_MAX_TOKENS[kind])

    def _grammar(self, request: ChatRequest) -> Grammar | None:
        if functions := request.forced_functions():
            return self.vocabulary.choice_grammar(list(map(forced_call.form, functions)), "tools")
        if (schema := request.response_format.definition) is not None:
            return self.vocabulary.json_grammar(schema, "response_format")
        return None


def _invalid(field: str, cause: str) -> InvalidRequestError:
    return InvalidRequestError(f"{field}: {cause}", param=field)
