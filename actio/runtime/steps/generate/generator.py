"""One call to the upstream, made again only after a refusal that Actio can mend."""

from typing import Literal

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.mending import Mending
from actio.models.messages import text_of
from actio.models.quirks import is_overflow
from actio.models.upstream import Upstream
from actio.runtime.steps.compose import Prompt, squeeze
from actio.runtime.steps.generate.draft import Draft, Outlet
from actio.runtime.steps.generate.relay import relay
from actio.runtime.steps.generate.token_ids import take_token_ids
from actio.runtime.traces.trace import GenerateStep, Usage
from actio.runtime.turn import Turn
from actio.text import estimate_tokens

Purpose = Literal["reply", "repair"]


class Generator:
    def __init__(self, upstream: Upstream) -> None:
        self._upstream = upstream

    def request_for(self, turn: Turn, prompt: Prompt) -> Json:
        """The prompt's body, with the remedies that its model is known to need."""
        return Mending(self._upstream, prompt.body["model"], own=turn.own).fitted(prompt.body)

    async def generate(self, turn: Turn, prompt: Prompt, purpose: Purpose = "reply") -> Draft:
        if turn.lineage:
            turn.headers["traceparent"] = turn.lineage.traceparent(purpose)
        mending = Mending(self._upstream, prompt.body["model"], own=turn.own)
        while True:
            with turn.step(GenerateStep(purpose=purpose, remedies=mending.remedies)) as step:
                step.request = mending.fitted(prompt.body)
                try:
                    draft = await self._call(turn, prompt, step)
                    step.response = draft.completion
                    step.usage = usage_of(step.request, draft.completion)
                    break
                except UpstreamError as error:
                    step.error, refused = error.message, error
            if step.first_chunk_ms is not None:
                raise refused
            if is_overflow(refused):
                if (shorter := squeeze(turn, prompt)) is None:
                    raise refused
                prompt = shorter
            elif not mending.mends(refused, step.request):
                raise refused
        mending.remember()
        if not step.usage.estimated:
            step.cut = self._upstream.cards.was_cut(step.request, step.usage.prompt_tokens)
        return draft

    async def _call(self, turn: Turn, prompt: Prompt, step: GenerateStep) -> Draft:
        if turn.sink is None:
            completion = await self._upstream.complete(step.request)
            if prompt.recipe.token_ids:
                completion = take_token_ids(completion, turn, step)
            return Draft(prompt, completion)
        step.held_back = bool(prompt.secrets) or step.purpose == "repair"
        outlet = Outlet(turn.sink, prompt.sources, holding=step.held_back)
        async with self._upstream.stream(step.request) as packets:
            completion = await relay(packets, outlet.put, turn, prompt, step)
        return Draft(prompt, completion, outlet.held, sent=not step.held_back)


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
