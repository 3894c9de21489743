"""Puts every item to every arm, and marks the answers."""

import time
from collections.abc import Callable, Sequence

from actio.errors import ActioError, UpstreamError
from actio.evaluation.answer import picked
from actio.evaluation.arms import Arm, Arms, Attempt
from actio.evaluation.cache import Call, is_cut, metered
from actio.evaluation.item import Item, Question
from actio.evaluation.judge import PASS_MARK, Judge
from actio.evaluation.outcome import Exchange, ModelCall, Outcome, Status
from actio.evaluation.prompt import Decoding, Prompt
from actio.evaluation.side_by_side import side_by_side
from actio.models.completion import Json, first_message
from actio.models.messages import text_of
from actio.runtime.steps.generate.generator import usage_of
from actio.text import without_thoughts

_MISCONFIGURED = (401, 403, 404)


class Runner:
    def __init__(self, arms: Arms, judge: Judge, decoding: Decoding, concurrency: int) -> None:
        self._arms = arms
        self._judge = judge
        self._decoding = decoding
        self._concurrency = concurrency

    async def run(
        self, items: Sequence[Item], arms: Sequence[Arm], done: Callable[[list[Outcome]], None]
    ) -> None:
        """Hands over an item's outcomes once all arms have answered it, so they stay paired.

        Raises `UpstreamError` if the upstream is gone or refuses the key or the model.
        """
        waiting = enumerate(items)

        async def work() -> None:
            # The arms take turns on an item, while its story is in the upstream's prefix cache.
            for position, item in waiting:
                begun = await self._arms.recall(arms, item, self._decoding)
                done([await self._outcome(arm, item, position, begun.get(arm)) for arm in arms])

        await side_by_side(work, self._concurrency)

    async def _outcome(self, arm: Arm, item: Item, position: int, begun: Attempt | None) -> Outcome:
        return Outcome(
            dataset=item.dataset,
            item=item.id,
            position=position,
            story_key=item.story_key,
            facets=item.facets,
            arm=arm,
            exchanges=[
                await self._exchange(arm, item, q, begun or Attempt()) for q in item.questions
            ],
        )

    async def _exchange(
        self, arm: Arm, item: Item, question: Question, attempt: Attempt
    ) -> Exchange:
        exchange = Exchange(question=question.text, expected=question.answer)
        try:
            prompt = Prompt(item, question, self._decoding)
            completion = await self._ask(arm, prompt, attempt, exchange)
            exchange.reply = text_of(first_message(completion))
            cut = is_cut(completion)
            exchange.status = "cut" if cut else await self._mark(item, question, exchange)
        except ActioError as error:
            if ends_a_run(error):
                raise
            exchange.error = error.message
        return exchange

    async def _ask(self, arm: Arm, prompt: Prompt, attempt: Attempt, exchange: Exchange) -> Json:
        started = time.perf_counter()
        with metered() as calls:
            try:
                await self._arms.answer(arm, prompt, attempt)
            finally:
                saved = sum(call.seconds for call in calls if call.cached)
                exchange.seconds = time.perf_counter() - started + saved
                exchange.calls = list(map(_recorded, calls))
                exchange.trace, exchange.thought = attempt.trace, attempt.thought
        return attempt.completion or {}

    async def _mark(self, item: Item, question: Question, exchange: Exchange) -> Status:
        if question.format != "open":
            picks = picked(exchange.reply, question)
            return "unparsed" if picks is None else "right" if picks == question.right else "wrong"
        if not (reply := without_thoughts(exchange.reply).strip()):
            return "unparsed"
        if question.key:
            return "right" if question.key.accepts(reply) else "wrong"
        exchange.scores = await self._judge.scores(item, question, reply)
        return "right" if sum(exchange.scores.values()) >= PASS_MARK else "wrong"


def ends_a_run(error: ActioError) -> bool:
    lasting = error.status in _MISCONFIGURED or error.code == "upstream_unreachable"
    return isinstance(error, UpstreamError) and lasting


def _recorded(call: Call) -> ModelCall:
    usage = usage_of(call.request, call.response) if call.response else None
    return ModelCall(
        request=call.request,
        reply=text_of(first_message(call.response)),
        prompt_tokens=usage.prompt_tokens if usage else 0,
        completion_tokens=usage.completion_tokens if usage else 0,
    )
