"""The ways of getting an answer that a run compares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from actio.errors import InvalidRequestError
from actio.evaluation.answer import picked
from actio.evaluation.cache import is_cut
from actio.evaluation.item import Item
from actio.evaluation.prompt import Decoding, Prompt
from actio.evaluation.replay import Replay
from actio.evaluation.thinking import has_thought
from actio.models.completion import Json, first_message
from actio.models.mending import own_call
from actio.models.messages import speech_of, text_of
from actio.models.upstream import Upstream
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import Trace
from actio.runtime.turn import Turn
from actio.supports import SUPPORT_NAMES
from actio.supports.base import Scene

Arm = Literal[
    "alone", "cot", "thinking", "simtom", "steps",
    "prism", "starling", "sage", "norms", "all", "actio",
]  # fmt: skip
ARMS: tuple[Arm, ...] = get_args(Arm)
WITHOUT_ACTIO: tuple[Arm, ...] = ("alone", "cot", "thinking", "simtom")
_ANY_MIND = "What does this person know, and what do they want?"
_WITH_MEMORY: tuple[Arm, ...] = ("starling", "all", "actio")


def parse_arms(text: str) -> tuple[Arm, ...]:
    """The model alone is always among them, as the others are compared with it."""
    names = set(text.lower().replace(",", " ").split())
    if unknown := names - {*ARMS, "every"}:
        message = f"arms: {min(unknown)!r} is not one of {', '.join(ARMS)} or every."
        raise InvalidRequestError(message, param="arms")
    return tuple(arm for arm in ARMS if arm == "alone" or arm in names or "every" in names)


@dataclass(slots=True)
class Attempt:
    """Filled in as an arm works, so that a trace outlasts an error."""

    completion: Json | None = None
    trace: Trace | None = None
    thought: bool | None = None
    planned: Json | None = None
    """The request, where Actio has made it already."""


class Arms:
    def __init__(self, upstream: Upstream, runtime: Runtime | None) -> None:
        self._upstream = upstream
        self._runtime = runtime
        self._replay = Replay(runtime) if runtime else None

    async def recall(
        self, arms: Sequence[Arm], item: Item, decoding: Decoding
    ) -> dict[Arm, Attempt]:
        """Plans the requests that draw on a chat, before a later item moves the chat on.

        A plan stores nothing, so no question is reminded of another, or of its answer.
        """
        arms = [arm for arm in arms if arm in _WITH_MEMORY]
        if not (item.talk and arms):
            return {}
        assert self._runtime is not None
        assert self._replay is not None
        (space, asked), attempts = item.talk, {}
        body = Prompt(item, item.questions[0], decoding).bare()
        async with self._replay.up_to(space, asked.after) as name:
            for arm in arms:
                turn = _turn(
                    arm, body, space=name, conversation=asked.conversation, person=asked.asker
                )
                plan = await self._runtime.plan(turn)
                turn.finish_trace()
                attempts[arm] = Attempt(trace=turn.trace, planned=plan.request)
        return attempts

    async def answer(self, arm: Arm, prompt: Prompt, attempt: Attempt) -> None:
        if attempt.planned:
            attempt.completion = await own_call(self._upstream, attempt.planned)
        elif arm == "thinking":
            await self._think(prompt, attempt)
        elif arm == "cot":
            await self._reason(prompt, attempt)
        elif arm in (*WITHOUT_ACTIO, "steps"):
            attempt.completion = await own_call(self._upstream, await self._last_body(arm, prompt))
        else:
            assert self._runtime is not None
            turn = _turn(arm, prompt.direct())
            attempt.trace = turn.trace
            attempt.completion = (await self._runtime.run(turn)).completion

    async def _think(self, prompt: Prompt, attempt: Attempt) -> None:
        asked = prompt.thinking()
        attempt.completion = reply = await own_call(self._upstream, asked)
        attempt.thought = has_thought(reply)
        if not is_cut(reply):
            attempt.completion = await self._concluded(prompt, asked, reply)

    async def _reason(self, prompt: Prompt, attempt: Attempt) -> None:
        asked = prompt.reasoning()
        reply = await own_call(self._upstream, asked)
        attempt.completion = await self._concluded(prompt, asked, reply)

    async def _concluded(self, prompt: Prompt, asked: Json, reply: Json) -> Json:
        """Only a reply with no answer is asked again, as a small model would change its own."""
        said = speech_of(first_message(reply))
        if not prompt.constrained or (not is_cut(reply) and picked(said, prompt.question)):
            return reply
        return await own_call(self._upstream, prompt.after(asked, said))

    async def _last_body(self, arm: Arm, prompt: Prompt) -> Json:
        if arm == "simtom" and (body := prompt.perspective()):
            return prompt.from_perspective(await self._text(body))
        if arm == "steps":
            question = await self._deciding_question(prompt)
            return prompt.with_finding(question, await self._text(prompt.step(question)))
        return prompt.direct()

    async def _deciding_question(self, prompt: Prompt) -> str:
        assert self._runtime is not None
        route = await self._runtime.prism.route(Scene(text_of(prompt.direct()["messages"][-1])))
        return (route and (*route.steps, route.scene)[0].question) or _ANY_MIND

    async def _text(self, body: Json) -> str:
        return speech_of(first_message(await own_call(self._upstream, body)))


def _turn(arm: Arm, body: Json, **place: str) -> Turn:
    supports = {"actio": "auto", "all": list(SUPPORT_NAMES)}.get(arm, [arm])
    return Turn.for_completion({**body, "actio": {**place, "supports": supports}}, own=True)
