"""Logits become the next token."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch

from actio.models.local.grammar import Grammar

# Below this, dividing by the temperature overflows and the result is greedy anyway.
_GREEDY_BELOW = 1e-5
_LIKELY_NUCLEUS = 256


@dataclass(frozen=True)
class Sampling:
    """How one reply is generated. The options mean what they mean in OpenAI's API and vLLM's."""

    max_tokens: int
    temperature: float = 1.0
    top_p: float = 1.0
    top_k: int = 0
    min_p: float = 0.0
    presence_penalty: float = 0.0
    frequency_penalty: float = 0.0
    repetition_penalty: float = 1.0
    logit_bias: Mapping[int, float] = field(default_factory=dict)
    seed: int | None = None
    stop: Sequence[str] = ()
    ignore_eos: bool = False
    top_logprobs: int | None = None
    """How many alternatives to report. With None, no log-probability is computed."""
    grammar: Grammar | None = None

    @property
    def is_greedy(self) -> bool:
        return self.temperature < _GREEDY_BELOW


@dataclass(frozen=True)
class Logprobs:
    """The model's own log-probabilities, before temperature, penalties, bias and grammar."""

    chosen: float
    top: list[tuple[int, float]]

    @classmethod
    def of(cls, logits: torch.Tensor, token: int, alternatives: int) -> "Logprobs":
        logprobs = logits.log_softmax(-1)
        values, tokens = logprobs.topk(alternatives)
        top = list(zip(tokens.tolist(), values.tolist(), strict=True))
        return cls(float(logprobs[token]), top)


class Sampler:
    """Draws one reply's tokens. It has its own random numbers, so other replies change nothing."""

    def __init__(self, sampling: Sampling, prompt: Sequence[int]) -> None:
        self.sampling = sampling
        self._grammar = sampling.grammar and sampling.grammar.copy()
        self._prompt = set(prompt)
        self._counts: Counter[int] = Counter()
        seed = secrets.randbits(63) if sampling.seed is None else sampling.seed
        self._random = torch.Generator().manual_seed(seed % 2**64)

    @property
    def is_simple(self) -> bool:
        """Whether the logits alone decide, and only the token is wanted of them."""
        options = self.sampling
        penalises = options.presence_penalty or options.frequency_penalty or options.logit_bias
        is_free = not (penalises or options.grammar) and options.repetition_penalty == 1
        return is_free and options.top_logprobs is None

    def point(self) -> float:
        """The next random number, from 0 to below 1."""
        return float(torch.rand((), generator=self._random, dtype=torch.float64))

    def sample(self, logits: torch.Tensor) -> int:
        """Draw from one position's float32 logits, which are left as they are."""
        if logits.max().isnan():
            raise FloatingPointError("the model's logits are not numbers; try --dtype float32")
        scores = self._penalise(logits.clone())
        if self._grammar:
            scores.masked_fill_(self._grammar.forbidden(), -torch.inf)
        token = int(scores.argmax()) if self.sampling.is_greedy else self._draw(scores)
        self._counts[token] += 1
        if self._grammar:
            self._grammar.advance(token)
        return token

    def _penalise(self, scores: torch.Tensor) -> torch.Tensor:
        options = self.sampling
        if options.logit_bias:
            scores[list(options.logit_bias)] += torch.tensor(list(options.logit_bias.values()))
        if (penalty := options.repetition_penalty) != 1:
            seen = list(self._prompt.union(self._counts))
            before = scores[seen]
            scores[seen] = torch.where(before > 0, before / penalty, before * penalty)
        if self._counts and (options.presence_penalty or options.frequency_penalty):
            counts = torch.tensor(list(self._counts.values()))
            penalties = options.presence_penalty + options.frequency_penalty * counts
            scores[list(self._counts)] -= penalties
        return scores

    def _draw(self, scores: torch.Tensor) -> int:
        options = self.sampling
        weights = (scores / options.temperature).softmax(-1)
        tokens = torch.arange(len(weights))
        if 0 < options.top_k < len(weights):
            weights, tokens = weights.topk(options.top_k)
        if options.top_p < 1:
            weights, kept = _nucleus(weights, options.top_p)
            tokens = tokens[kept]
        if options.min_p:
            weights = weights * (weights >= options.min_p * weights.max())
        # One random number a token; torch.multinomial draws one for each word of the vocabulary.
        bounds = weights.cumsum(0, dtype=torch.float64)
        return int(tokens[torch.searchsorted(bounds, self.point() * bounds[-1], right=True)])


def _nucleus(weights: torch.Tensor, share: float) -> tuple[torch.Tensor, torch.Tensor]:
    """The fewest weights that make up `share` of the whole, and their positions."""
    mass = share * weights.sum()
    top, positions = weights.topk(min(_LIKELY_NUCLEUS, len(weights)))
    if top.sum() < mass:
        top, positions = weights.sort(descending=True)
    count = int(torch.searchsorted(top.cumsum(0), mass)) + 1
    return top[:count], positions[:count]
