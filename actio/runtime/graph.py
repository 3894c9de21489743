"""The life of a request, top to bottom. Each step adds what it made to the state."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

from actio.memory.event import Event
from actio.models.cards import Cards
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.check import check, checks_for
from actio.runtime.steps.compose import Prompt, Recipe, compose
from actio.runtime.steps.gate import Choice, Gate, choose
from actio.runtime.steps.gather import gather
from actio.runtime.steps.generate import Draft, Generator
from actio.runtime.steps.read import Reading, read
from actio.runtime.steps.record import record
from actio.runtime.traces.trace import CheckStep
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.supports import SupportName
from actio.supports.base import Note, Support
from actio.supports.norms import Norms
from actio.supports.sage import Sage

_END = "__end__"


class State(TypedDict, total=False):
    turn: Turn
    reading: Reading
    choice: Choice
    notes: list[Note]
    prompt: Prompt
    draft: Draft
    stored: Event | None


@dataclass
class Graph:
    settings: Settings
    spaces: Spaces
    cards: Cards
    router: Gate
    supports: Mapping[SupportName, Support]
    generator: Generator
    norms: Norms
    sage: Sage

    async def read(self, state: State) -> State:
        return {"reading": await read(state["turn"], self.spaces, self.cards, self.settings)}

    async def gate(self, state: State) -> State:
        reading, space = state["reading"], state["reading"].scene.space
        stocked: dict[SupportName, bool] = {
            "norms": bool(space) or await self.norms.has_general(),
            "sage": await self.sage.has_lessons(space),
        }
        return {"choice": choose(state["turn"], reading, self.router, self.settings, stocked)}

    async def gather(self, state: State) -> State:
        chosen = [self.supports[name] for name in state["choice"].supports]
        scene, deadline = state["choice"].scene, self.settings.support_deadline
        return {"notes": await gather(state["turn"], scene, chosen, deadline)}

    async def compose(self, state: State) -> State:
        notes, budget = state.get("notes", ()), self.settings.note_budget
        recipe = Recipe(state["reading"], notes, budget, state["choice"].activations)
        return {"prompt": compose(state["turn"], recipe)}

    async def generate(self, state: State) -> State:
        turn = state["turn"]
        draft = await self.generator.generate(turn, state["prompt"])
        if not checks_for(turn, draft.prompt):
            turn.trace.steps.append(CheckStep(start_ms=turn.elapsed_ms))
        return {"draft": draft}

    async def check(self, state: State) -> State:
        return {"draft": await check(state["turn"], state["draft"], self.generator)}

    async def record(self, state: State) -> State:
        return {"stored": await record(state["turn"], state["draft"], self.spaces)}

    @cached_property
    def compiled(self) -> Any:
        # LangGraph takes a second to import, and a worker never needs it.
        from langgraph.graph import StateGraph

        graph = StateGraph(State)
        for step in ("read", "gate", "gather", "compose", "generate", "check", "record"):
            graph.add_node(step, getattr(self, step))
        graph.set_conditional_entry_point(_first, ["read", "gather"])
        graph.add_edge("read", "gate")
        graph.add_conditional_edges("gate", _after_gate, ["gather", "compose"])
        graph.add_edge("gather", "compose")
        graph.add_conditional_edges("compose", _after_compose, ["generate", _END])
        graph.add_conditional_edges("generate", _after_generate, ["check", "record", _END])
        graph.add_conditional_edges("check", _after_check, ["record", _END])
        graph.set_finish_point("record")
        # False, not None: inside a user's graph this one must not inherit their checkpointer.
        return graph.compile(checkpointer=False, name="actio")

    async def run(self, turn: Turn) -> State:
        state: State = {"turn": turn}
        if turn.trace.space is None:
            state |= await self.read(state)
            state |= await self.gate(state)
            if not (state["choice"].supports or turn.dry_run):
                return await self._short_way(state)
        finished: State = await self.compiled.ainvoke(state)
        return finished

    async def _short_way(self, state: State) -> State:
        """A plain request takes the same steps, without the fixed cost of a node for each."""
        state |= await self.compose(state)
        state |= await self.generate(state)
        if await _after_generate(state) == "check":
            state |= await self.check(state)
        return state


# These are async because LangGraph sends a plain function to a thread.
async def _first(state: State) -> str:
    return "gather" if "choice" in state else "read"


async def _after_gate(state: State) -> str:
    return "gather" if state["choice"].supports else "compose"


async def _after_compose(state: State) -> str:
    return _END if state["turn"].dry_run else "generate"


async def _after_generate(state: State) -> str:
    needed = checks_for(state["turn"], state["draft"].prompt)
    return "check" if needed else await _after_check(state)


async def _after_check(state: State) -> str:
    return "record" if state["reading"].placement else _END
