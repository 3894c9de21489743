"""One reply in the making."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import torch

from actio.models.local.detokenizer import Detokenizer
from actio.models.local.model import Model
from actio.models.local.sampler import Logprobs, Sampler, Sampling

FinishReason = Literal["stop", "length"]


@dataclass(frozen=True)
class Delta:
    """What one token adds to a reply. Its text may be empty, or include text held back before."""

    choice: int
    token: int
    text: str
    logprobs: Logprobs | None
    finish_reason: FinishReason | None
    cached_tokens: int


class Generation:
    def __init__(
        self,
        model: Model,
        prompt: Sequence[int],
        sampling: Sampling,
        deliver: Callable[[Delta | Exception], None],
        *,
        choice: int = 0,
        salt: str = "",
    ) -> None:
        self.tokens = list(prompt)
        self.prompt_length = len(prompt)
        self.max_length = len(prompt) + sampling.max_tokens
        self.salt = salt
        self.computed = 0
        """How many of `tokens` the model has read."""
        self.cached_tokens = 0
        self.done = False
        """Set at the end. Any thread may set it to cancel."""
        self.sampler = Sampler(sampling, prompt)
        self._choice = choice
        self._deliver = deliver
        self._end_tokens = [] if sampling.ignore_eos else model.end_tokens
        self._detokenizer = Detokenizer(model.tokenizer, sampling.stop)

    @property
    def unread(self) -> int:
        return len(self.tokens) - self.computed

    def extend(self, logits: torch.Tensor) -> None:
        """Sample the next token and deliver it."""
        token, top = self.sampler.sample(logits), self.sampler.sampling.top_logprobs
        self.append(token, None if top is None else Logprobs.of(logits, token, top))

    def append(self, token: int, logprobs: Logprobs | None = None) -> None:
        self.tokens.append(token)
        ended = token in self._end_tokens
        text = "" if ended else self._detokenizer.add(token)
        reason: FinishReason | None = None
        if ended or self._detokenizer.stopped:
            reason = "stop"
        elif len(self.tokens) >= self.max_length:
            reason = "length"
        if reason:
            self.done = True
            text += self._detokenizer.flush()
        self._deliver(Delta(self._choice, token, text, logprobs, reason, self.cached_tokens))

    def fail(self, error: Exception) -> None:
        self.done = True
        self._deliver(error)
