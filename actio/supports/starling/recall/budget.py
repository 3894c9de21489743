"""How many tokens memory may add to a prompt."""

import time

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.upstream import Upstream

_USUAL = 1500
# There, every hundred tokens of a prompt cost seconds.
_ON_A_CPU = 600
_SHARE_OF_CONTEXT = 0.25
_RETRY_SECONDS = 5


class Budget:
    def __init__(self, upstream: Upstream, stated: int | None) -> None:
        self._upstream = upstream
        self._stated = stated
        self._cards: dict[str, Json] = {}
        self._ask_at: float | None = 0 if stated is None else None

    async def learn(self) -> None:
        """Ask the upstream about its models, until it answers. It may start after Actio does."""
        if self._ask_at is None or time.monotonic() < self._ask_at:
            return
        self._ask_at = time.monotonic() + _RETRY_SECONDS
        try:
            cards = (await self._upstream.models())["data"]
        except UpstreamError as error:
            if error.code == "upstream_unreachable" or error.status == 503:
                return
            cards = []
        self._cards, self._ask_at = {str(card.get("id")): card for card in cards}, None

    def for_model(self, model: str) -> int:
        if self._stated is not None:
            return self._stated
        card = self._cards.get(model, {})
        tokens = _ON_A_CPU if card.get("device") == "cpu" else _USUAL
        context = card.get("max_model_len")
        return min(tokens, int(context * _SHARE_OF_CONTEXT)) if type(context) is int else tokens
