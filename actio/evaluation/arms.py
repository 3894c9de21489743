"""The ways of getting an answer that a run compares."""

from dataclasses import dataclass
from typing import Literal, get_args

from actio.errors import InvalidRequestError
from actio.evaluation.answer import picked
from actio.evaluation.cache import is_cut
from actio.evaluation.prompt import Prompt
from actio.evaluation.thinking import has_thought
from actio.models.completion import Json, first_message
from actio.models.mending import own_call
from actio.models.messages import speech_of
from actio.models.upstream import Upstream
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import Trace
from actio.runtime.turn import Turn
from actio.supports import SUPPORT_NAMES

Arm = Literal[
    "alone", "cot", "thinking", "simtom", "prism", "starling", "sage", "norms", "all", "actio"
]
ARMS: tuple[Arm, ...] = get_args(Arm)
WITHOUT_ACTIO: tuple[Arm, ...] = ("alone", "cot", "thinking", "simtom")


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


class Arms:
    def __init__(self, upstream: Upstream, runtime: Runtime | None) -> None:
        self._upstream = upstream
        self._runtime = runtime

    async def answer(self, arm: Arm, prompt: Prompt, attempt: Attempt) -> None:
        if arm == "thinking":
            await self._think(prompt, attempt)
            return
        if arm in WITHOUT_ACTIO:
            attempt.completion = await own_call(self._upstream, await self._last_body(arm, prompt))
            return
        assert self._runtime is not None
        body = prompt.direct()
        if arm != "actio":
            body["actio"] = {"supports": list(SUPPORT_NAMES) if arm == "all" else [arm]}
        turn = Turn.for_completion(body, own=True)
        attempt.trace = turn.trace
        attempt.completion = (await self._runtime.run(turn)).completion

    async def _think(self, prompt: Prompt, attempt: Attempt) -> None:
        """The schema is for a reply that names no option. One that does is not asked twice."""
        asked = prompt.thinking()
        attempt.completion = reply = await own_call(self._upstream, asked)
        attempt.thought, said = has_thought(reply), speech_of(first_message(reply))
        if prompt.constrained and not is_cut(reply) and picked(said, prompt.question) is None:
            attempt.completion = await own_call(self._upstream, prompt.after(asked, said))

    async def _last_body(self, arm: Arm, prompt: Prompt) -> Json:
        if arm == "cot" and not prompt.constrained:
            return prompt.reasoning()
        if arm == "cot":
            return prompt.after(prompt.reasoning(), await self._text(prompt.reasoning()))
        if arm == "simtom" and (body := prompt.perspective()):
            return prompt.from_perspective(await self._text(body))
        return prompt.direct()

    async def _text(self, body: Json) -> str:
        return speech_of(first_message(await own_call(self._upstream, body)))
