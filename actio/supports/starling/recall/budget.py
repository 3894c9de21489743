"""How many tokens memory may add to a prompt."""

from contextlib import suppress

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.upstream import Upstream

_USUAL = 1500
# There, every hundred tokens of a prompt cost seconds.
_ON_A_CPU = 600
_SHARE_OF_CONTEXT = 0.25


class Budget:
    def __init__(self, upstream: Upstream, stated: int | None) -> None:
        self._upstream = upstream
        self._stated = stated
        self._cards: dict[str, Json] = {}

    async def learn(self) -> None:
        """Ask the upstream about its models. One that does not say gets the usual budget."""
        if self._stated is None:
            with suppress(UpstreamError):
                cards = (await self._upstream.models())["data"]
                self._cards = {str(card.get("id")): card for card in cards}

    def for_model(self, model: str) -> int:
        if self._stated is not None:
            return self._stated
        card = self._cards.get(model, {})
        tokens = _ON_A_CPU if card.get("device") == "cpu" else _USUAL
        context = card.get("max_model_len")
        return min(tokens, int(context * _SHARE_OF_CONTEXT)) if type(context) is int else tokens
