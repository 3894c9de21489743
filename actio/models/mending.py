"""Fits a call to its upstream, by the remedies that the model is known or found to need."""

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.quirks import OWN_REMEDIES, apply_remedies, remedy_for
from actio.models.upstream import Upstream

# vLLM and llama.cpp heed the first. Ollama and hosted APIs heed the second.
_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}


class Mending:
    """An `own` call is Actio's: to read, reflect, replay, evaluate or play an agent.

    Thinking would use up its short answer, so that is off unless the body says otherwise.
    """

    def __init__(self, upstream: Upstream, model: str, *, own: bool) -> None:
        self._known = upstream.remedies
        self._model = model
        self._own = own
        self.remedies = [r for r in self._known.get(model, ()) if own or r not in OWN_REMEDIES]

    def fitted(self, body: Json) -> Json:
        if self._own and _NO_THINKING.keys().isdisjoint(body):
            body = {**body, **_NO_THINKING}
        return apply_remedies(body, self.remedies)

    def mends(self, error: UpstreamError, refused: Json) -> bool:
        """Whether it has found a new remedy, so that the call is worth making again."""
        remedy = remedy_for(error, refused, own=self._own)
        if remedy is None or remedy in self.remedies:
            return False
        self.remedies = [*self.remedies, remedy]
        return True

    def remember(self) -> None:
        """Call it only once they have worked: an error may merely echo a user's words."""
        if self.remedies:
            known = self._known.get(self._model, ())
            self._known[self._model] = [*dict.fromkeys([*known, *self.remedies])]


async def own_call(upstream: Upstream, body: Json) -> Json:
    mending = Mending(upstream, body["model"], own=True)
    while True:
        request = mending.fitted(body)
        try:
            completion = await upstream.complete(request)
        except UpstreamError as error:
            if not mending.mends(error, request):
                raise
        else:
            mending.remember()
            return completion
