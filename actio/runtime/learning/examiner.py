"""Actio's own questions to a model about a lesson: yes or no, and requests to try it on."""

import math
from typing import NamedTuple

from actio.errors import UpstreamError
from actio.models.completion import Json, first_message
from actio.models.mending import own_call
from actio.models.messages import speech_of
from actio.models.upstream import Upstream
from actio.supports.sage.habit import similar_in, similar_request
from actio.supports.sage.lesson import Lesson

REFUSED = (400, 404, 413, 422)
"""The upstream will never take this request, or no longer serves its model."""
CERTAIN = 20.0
"""The log-odds of an answer that has no rival."""


class Examiner(NamedTuple):
    upstream: Upstream
    model: str
    cache_salt: str | None

    async def odds(self, question: str) -> float:
        """The log-odds of yes against no, from one token. It is 0 if the model says neither."""
        completion = await self._ask(
            {
                "messages": [{"role": "user", "content": f"{question} Answer yes or no."}],
                "temperature": 0,
                "max_tokens": 1,
                "logprobs": True,
                "top_logprobs": 10,
            }
        )
        return _odds_in(completion) if completion else 0

    async def similar(self, lesson: Lesson, system: str = "") -> list[str]:
        request = similar_request(lesson, system)
        # A refusal need not say that it is of the schema.
        bare = {name: value for name, value in request.items() if name != "response_format"}
        completion = await self._ask(request) or await self._ask(bare)
        return similar_in(speech_of(first_message(completion)), lesson) if completion else []

    async def _ask(self, request: Json) -> Json | None:
        salt = {"cache_salt": self.cache_salt} if self.cache_salt else {}
        try:
            return await own_call(self.upstream, {"model": self.model, **request, **salt})
        except UpstreamError as error:
            if error.status not in REFUSED:
                raise
            return None


def _odds_in(completion: Json) -> float:
    try:
        rivals = completion["choices"][0]["logprobs"]["content"][0]["top_logprobs"]
        chances = [(_word(one["token"]), math.exp(one["logprob"])) for one in rivals]
    except (LookupError, TypeError, ArithmeticError):
        chances = []
    chances = chances or [(_word(speech_of(first_message(completion))), 1)]
    # An answer that is not listed is at most as likely as the last one that is.
    floor = math.exp(-CERTAIN)
    if len(chances) > 1:
        floor = max(floor, min(chance for _, chance in chances))
    yes, no = (sum(c for word, c in chances if word == answer) or floor for answer in ("yes", "no"))
    return math.log(yes / no)


def _word(token: object) -> str:
    return str(token).strip(' \n."*▁Ġ').casefold()
