"""Whether local weights are the upstream's. A name proves nothing, so their odds are compared."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

import torch

from actio.errors import UpstreamError
from actio.models.local.model import Model
from actio.models.upstream import Upstream

# The mean gap in log-probability a token. docs/measurements.md has the gaps that were measured.
_TOLERANCE = 0.12
INT8_TOLERANCE = 0.25

_PROBE = {
    "messages": [{"role": "user", "content": "Begin a strange story about a ferry and a beehive."}],
    "max_tokens": 32,
    # Sampled, since all models agree that their likeliest tokens are likely.
    "temperature": 1,
    "top_p": 1,
    "seed": 0,
    "logprobs": True,
    "return_token_ids": True,
}


@dataclass(frozen=True)
class Sample:
    prompt: Sequence[int]
    reply: Sequence[int]
    logprobs: Sequence[float]


async def sample(upstream: Upstream, name: str) -> Sample | None:
    """A short reply with its odds. None from an upstream that does not give them."""
    answer = await upstream.complete({"model": name, **_PROBE})
    try:
        choice = answer["choices"][0]
        logprobs = [float(token["logprob"]) for token in choice["logprobs"]["content"]]
        prompt, reply = [*map(int, answer["prompt_token_ids"])], [*map(int, choice["token_ids"])]
    except (LookupError, TypeError, ValueError):
        return None
    return Sample(prompt, reply, logprobs) if prompt and reply and logprobs else None


async def tolerance(upstream: Upstream, name: str) -> float:
    """Wider for an upstream that says that it has rounded the weights."""
    with suppress(UpstreamError):
        for card in (await upstream.models())["data"]:
            if (card.get("id"), card.get("precision")) == (name, "int8"):
                return INT8_TOLERANCE
    return _TOLERANCE


@torch.inference_mode()
def gap(model: Model, heard: Sample) -> float:
    """How far this model's odds for the sampled tokens are from the upstream's. It blocks."""
    tokens = [*heard.prompt, *heard.reply]
    if not can_read(model, tokens):
        return float("inf")
    logits = model.network(input_ids=torch.tensor([tokens], device=model.device)).logits[0]
    odds = logits[len(heard.prompt) - 1 : -1].float().log_softmax(-1)
    pairs = zip(odds, heard.reply, heard.logprobs, strict=False)
    return fmean(abs(row[token].item() - theirs) for row, token, theirs in pairs)


def can_read(model: Model, tokens: Sequence[int]) -> bool:
    in_vocabulary = all(0 <= token < model.vocabulary_size for token in tokens)
    return in_vocabulary and len(tokens) <= model.max_length
