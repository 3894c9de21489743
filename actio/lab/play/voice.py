"""One agent's way to a reply: an upstream, with or without Actio."""

from typing import TYPE_CHECKING, NamedTuple

from actio.errors import ActioError, UpstreamError
from actio.models.completion import Json, first_message
from actio.models.mending import Mending, own_call
from actio.models.messages import speech_of
from actio.models.upstream import Upstream

if TYPE_CHECKING:
    from actio.runtime.runtime import Runtime

_MISCONFIGURED = (401, 403, 404)


class Reply(NamedTuple):
    completion: Json
    messages: list[Json]
    """As the model was sent them."""
    supports: list[str]

    @property
    def text(self) -> str:
        return speech_of(first_message(self.completion)).strip()

    @property
    def cut(self) -> bool:
        return any(c.get("finish_reason") == "length" for c in self.completion["choices"])


class Voice:
    def __init__(self, model: str, upstream: Upstream, runtime: "Runtime | None" = None) -> None:
        self.model = model
        self._upstream = upstream
        self._runtime = runtime

    async def speak(self, body: Json) -> Reply:
        """As `reply`, where no reply at all must not pass for silence."""
        reply = await self.reply(body)
        if not reply.completion["choices"]:
            raise UpstreamError("The upstream gave no reply.")
        return reply

    async def reply(self, body: Json) -> Reply:
        body = {**body, "model": self.model}
        if self._runtime is None:
            completion = await own_call(self._upstream, body)
            sent = Mending(self._upstream, self.model, own=True).fitted(body)
            return Reply(completion, sent["messages"], [])
        from actio.runtime.turn import Turn

        turn = Turn.for_completion(body, own=True)
        outcome = await self._runtime.run(turn)
        return Reply(outcome.completion, outcome.request["messages"], list(turn.trace.supports))


def ends_the_run(error: ActioError) -> bool:
    """Whether every other call would fail in the same way."""
    lasting = error.code in ("upstream_unreachable", "upstream_invalid")
    return lasting or error.status in _MISCONFIGURED
