"""One agent's way to a reply: an upstream, with or without Actio."""

from typing import TYPE_CHECKING, NamedTuple

from actio.errors import ActioError, UpstreamError
from actio.evaluation.answer import without_thinking
from actio.models.completion import Json, first_message
from actio.models.messages import text_of
from actio.models.quirks import apply_remedies, remedy_for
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
        return without_thinking(text_of(first_message(self.completion)))

    @property
    def cut(self) -> bool:
        return any(c.get("finish_reason") == "length" for c in self.completion["choices"])


class Voice:
    def __init__(self, model: str, upstream: Upstream, runtime: "Runtime | None" = None) -> None:
        self.model = model
        self._upstream = upstream
        self._runtime = runtime
        self._remedies: list[str] = []
        self._refused: set[str] = set()

    async def reply(self, body: Json, extras: Json) -> Reply:
        """A request that is refused for its form is mended and sent again.

        `extras` are fields to do without, if the upstream complains of any of them.
        """
        while True:
            wanted = {} if self._refused & extras.keys() else extras
            asked = apply_remedies({**body, **wanted, "model": self.model}, self._remedies)
            try:
                return await self._send(asked)
            except UpstreamError as error:
                if any(name in str(error.body()) for name in wanted):
                    self._refused.update(wanted)
                elif remedy := remedy_for(error, asked):
                    self._remedies.append(remedy)
                else:
                    raise

    async def _send(self, body: Json) -> Reply:
        if self._runtime is None:
            return Reply(await self._upstream.complete(body), body["messages"], [])
        from actio.runtime.turn import Turn

        turn = Turn.for_completion(body)
        outcome = await self._runtime.run(turn)
        return Reply(outcome.completion, outcome.request["messages"], list(turn.trace.supports))


def ends_the_run(error: ActioError) -> bool:
    """Whether every other call would fail in the same way."""
    lasting = error.code in ("upstream_unreachable", "upstream_invalid")
    return lasting or error.status in _MISCONFIGURED
