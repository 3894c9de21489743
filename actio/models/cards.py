"""What an upstream says of its models, and what its counts of tokens give away."""

import logging
import re
import time
from collections.abc import Awaitable, Callable

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.messages import text_of

logger = logging.getLogger(__name__)

# As vLLM, llama.cpp, OpenRouter, Groq and Mistral name it.
_CONTEXT = ("max_model_len", "n_ctx", "context_length", "context_window", "max_context_length")
_RETRY_SECONDS = 5
# Tokenizers split at least at these, so there are hardly fewer tokens than pieces.
_PIECE = re.compile(r"[\u3400-\u9fff]{1,2}|[^\W\u3400-\u9fff]+|[^\w\s]+")
_SURELY_CUT = 0.8
# A smaller count is more likely of the uncached part alone.
_SMALLEST_CONTEXT = 1000
_CHARACTERS_COUNTED = 200_000


class Cards:
    def __init__(self, models: Callable[[], Awaitable[Json]]) -> None:
        self._models = models
        self._cards: dict[str, Json] = {}
        self._ask_at: float | None = 0
        self._cut_at: dict[str, int] = {}

    async def learn(self) -> None:
        """Ask the upstream about its models, until it answers. It may start after Actio does."""
        if self._ask_at is None or time.monotonic() < self._ask_at:
            return
        self._ask_at = time.monotonic() + _RETRY_SECONDS
        try:
            cards = (await self._models())["data"]
        except UpstreamError as error:
            if error.code == "upstream_unreachable" or error.status == 503:
                return
            cards = []
        self._cards, self._ask_at = {str(card.get("id")): card for card in cards}, None

    def is_on_a_cpu(self, model: str) -> bool:
        return self._cards.get(model, {}).get("device") == "cpu"

    def context_of(self, model: str) -> int | None:
        """How many tokens it reads, if that is known."""
        card = self._cards.get(model, {})
        facts = card | meta if isinstance(meta := card.get("meta"), dict) else card
        stated = (length for length in map(facts.get, _CONTEXT) if type(length) is int)
        return self.cut_at(model) or next(stated, None)

    def cut_at(self, model: str) -> int | None:
        """The most that it has read, if it has dropped part of a prompt without a word."""
        return self._cut_at.get(model)

    def was_cut(self, request: Json, tokens_read: int) -> bool:
        """Whether the upstream counted far fewer tokens than a request had. It is remembered."""
        model, texts = request["model"], [*map(text_of, request["messages"])]
        if tokens_read > self._cut_at.get(model, tokens_read):
            self._cut_at[model] = tokens_read
        if not _SMALLEST_CONTEXT <= tokens_read < _SURELY_CUT * sum(map(len, texts)) / 4:
            return False
        pieces = len(_PIECE.findall("\n".join(texts)[:_CHARACTERS_COUNTED]))
        if tokens_read >= _SURELY_CUT * pieces:
            return False
        if model not in self._cut_at:
            self._cut_at[model] = tokens_read
            logger.warning(
                "The upstream read only %d tokens of a longer prompt, so Actio will send less. "
                "Give it a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH), and restart Actio.",
                tokens_read,
            )
        return True
