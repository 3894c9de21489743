"""Step 5: one call to the upstream, made again only after a refusal that Actio can mend."""

from typing import Literal

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.messages import text_of
from actio.models.quirks import apply_remedies, is_overflow, remedy_for
from actio.models.upstream import Upstream
from actio.runtime.compose import squeeze
from actio.runtime.relay import relay
from actio.runtime.token_ids import take_token_ids
from actio.runtime.traces.trace import GenerateStep, Usage
from actio.runtime.turn import Turn
from actio.text import estimate_tokens


class Generator:
    def __init__(self, upstream: Upstream, note_budget: int) -> None:
        self._upstream = upstream
        self._note_budget = note_budget
        self._remedies: dict[str, list[str]] = {}

    def request_for(self, turn: Turn) -> Json:
        """The turn's body, with the remedies that its model is known to need."""
        return apply_remedies(turn.body, self._remedies.get(turn.body["model"], ()))

    async def generate(self, turn: Turn, purpose: Literal["reply", "repair"] = "reply") -> None:
        """Set the turn's completion. A stream goes to the sink, unless it could hold a secret."""
        if turn.lineage:
            turn.headers["traceparent"] = turn.lineage.traceparent(purpose)
        model = turn.body["model"]
        remedies = list(self._remedies.get(model, ()))
        while True:
            with turn.step(GenerateStep(purpose=purpose, remedies=remedies)) as step:
                step.request = apply_remedies(turn.body, remedies)
                try:
                    turn.completion = step.response = await self._call(turn, step)
                    step.usage = usage_of(step.request, turn.completion)
                    break
                except UpstreamError as error:
                    step.error, refused = error.message, error
            if step.first_chunk_ms is not None:
                raise refused
            if is_overflow(refused):
                if not squeeze(turn, self._note_budget):
                    raise refused
            elif (remedy := remedy_for(refused, step.request)) and remedy not in remedies:
                remedies = [*remedies, remedy]
            else:
                raise refused
        # Only what worked is learned: an error may merely echo a user's words.
        if remedies:
            self._remedies[model] = remedies

    async def _call(self, turn: Turn, step: GenerateStep) -> Json:
        if turn.sink is None:
            completion = await self._upstream.complete(step.request)
            return take_token_ids(completion, turn, step) if turn.activations else completion
        held: list[bytes] = []

        async def hold(chunks: list[bytes]) -> None:
            held.extend(chunks)

        step.held_back = bool(turn.secrets)
        async with self._upstream.stream(step.request) as packets:
            completion = await relay(packets, hold if step.held_back else turn.sink, turn, step)
        turn.held = held if step.held_back else None
        return completion


def usage_of(request: Json, completion: Json) -> Usage:
    counted: Json = completion.get("usage") or {}
    try:
        return Usage(
            prompt_tokens=counted["prompt_tokens"],
            completion_tokens=counted["completion_tokens"],
            cached_tokens=(counted.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
        )
    except (KeyError, TypeError, ValueError):
        replies = [choice.get("message") or {} for choice in completion["choices"]]
        return Usage(
            prompt_tokens=sum(estimate_tokens(text_of(m)) for m in request["messages"]),
            completion_tokens=sum(estimate_tokens(text_of(m)) for m in replies),
            estimated=True,
        )
