"""The reward of a reply: marked by code where the truth is an option, and else by a judge."""

import asyncio
import re
from collections.abc import Sequence

import orjson

from actio.errors import UpstreamError
from actio.evaluation.answer import picked
from actio.evaluation.item import Item, Question
from actio.evaluation.judge import FULL_MARKS, Judge
from actio.evaluation.prompt import Decoding
from actio.evaluation.runner import ends_a_run
from actio.lab.training.job import LONGEST_REPLY
from actio.models.completion import Json
from actio.models.upstream import Upstream
from actio.text import without_thoughts

# A wrong answer in perfect form must not come near a right one.
_WEIGHTS = {"right": 0.7, "options": 0.2, "form": 0.1}
_VERDICT_TOKENS = 2048
_LETTERS = re.compile(r"[A-Z](?:, ?[A-Z])*\.?")


def marks(reply: str, question: Question, in_json: bool) -> dict[str, float]:
    """From 0 to 1 for each criterion."""
    picks = picked(reply, question) or frozenset()
    return {
        "right": picks == question.right,
        # Wrong picks cancel right ones, or naming every option would pay.
        "options": max(len(picks & question.right) - len(picks - question.right), 0)
        / len(question.right),
        "form": bool(picks) and _is_as_asked(without_thoughts(reply).strip(), question, in_json),
    }


def _is_as_asked(reply: str, question: Question, in_json: bool) -> bool:
    if not in_json:
        return bool(_LETTERS.fullmatch(reply))
    try:
        [(field, answer)] = orjson.loads(reply).items()
    except (ValueError, AttributeError):
        return False
    named = answer if question.format == "multiple" and isinstance(answer, list) else [answer]
    is_shaped = isinstance(answer, list) == (question.format == "multiple")
    return field == "answer" and is_shaped and all(name in question.options for name in named)


def _judge(upstream: Upstream, model: str) -> Judge:
    return Judge(upstream, Decoding(model, _VERDICT_TOKENS))


async def try_judge(upstream: Upstream, model: str) -> None:
    """Raises `UpstreamError` unless it gives a verdict."""
    question = Question("Who left?", "open", reference="Ann.")
    await _judge(upstream, model).scores(Item("", "", "Ann left.", ()), question, "Ann did.")


class Rubric:
    """A reward function of TRL's. It is called with the columns of `rl.jsonl`."""

    __name__ = "rubric"

    def __init__(self, judge: tuple[Upstream, str] | None = None) -> None:
        """`judge` is an upstream and its model. Without one, open questions get no reward."""
        self._judge = judge and _judge(*judge)
        self._upstream = judge and judge[0]
        self._loop = asyncio.Runner()

    def __call__(
        self,
        completions: Sequence[Sequence[Json]],
        completion_ids: Sequence[Sequence[int]],
        answer: Sequence[str],
        truth: Sequence[Json],
        **_: object,
    ) -> list[float | None]:
        async def every() -> list[float | None]:
            replies = (completion[-1].get("content") or "" for completion in completions)
            cut = (len(tokens) >= LONGEST_REPLY for tokens in completion_ids)
            return await asyncio.gather(*map(self._reward, replies, cut, answer, truth))

        return self._loop.run(every())

    def close(self) -> None:
        if self._upstream:
            self._loop.run(self._upstream.close())
        self._loop.close()

    async def _reward(self, reply: str, is_cut: bool, answer: str, truth: Json) -> float | None:
        options, right = tuple(truth["options"]), frozenset(truth["right"])
        question = Question(truth["question"], truth["format"], options, right, answer)
        if question.format != "open":
            # As in an evaluation. Were it paid, a model would learn to pick and then never stop.
            if is_cut:
                return 0
            given = marks(reply, question, truth["in_json"])
            return sum(weight * given[name] for name, weight in _WEIGHTS.items())
        if not (reply := without_thoughts(reply).strip()):
            return 0
        if self._judge is None:
            return None
        try:
            scores = await self._judge.scores(Item("", "", truth["story"], ()), question, reply)
        except UpstreamError as error:
            if ends_a_run(error):
                raise
            # TRL leaves such a reply out of its group, so a slip of the judge's punishes nobody.
            return None
        return sum(scores.values()) / FULL_MARKS
