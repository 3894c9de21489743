"""The life of a request, top to bottom. A request that needs nothing takes one node."""

from typing import TYPE_CHECKING, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from actio.runtime.check import check, checks_for
from actio.runtime.compose import compose
from actio.runtime.gather import choose_supports, gather
from actio.runtime.read import read_completion
from actio.runtime.read_chat import read_chat
from actio.runtime.record import record
from actio.runtime.request import ChatRequest
from actio.runtime.routing import routing_key
from actio.runtime.traces.trace import CheckStep, ReadStep
from actio.runtime.turn import Turn

if TYPE_CHECKING:
    from actio.runtime.runtime import Runtime


class State(TypedDict):
    turn: Turn


def build_graph(runtime: "Runtime") -> CompiledStateGraph[State, Any, State, State]:
    settings = runtime.settings

    async def read_and_gate(state: State) -> None:
        turn = state["turn"]
        with turn.step(ReadStep()) as step:
            if isinstance(turn.request, ChatRequest):
                step.memory = await read_chat(
                    turn, turn.request, runtime.spaces, settings.history_budget
                )
            else:
                step.memory = await read_completion(turn, turn.request, runtime.spaces)
            turn.describe_scene(step)
        turn.headers[settings.routing_header] = routing_key(turn)
        runtime.activations.choose(turn)
        choose_supports(turn, runtime.gate)
        if not turn.chosen:
            compose(turn, settings.note_budget)
            if not turn.dry_run:
                await generate(state)

    async def gather_and_compose(state: State) -> None:
        await gather(state["turn"], runtime.supports, settings.support_deadline)
        compose(state["turn"], settings.note_budget)

    async def generate(state: State) -> None:
        turn = state["turn"]
        await runtime.generator.generate(turn)
        if not checks_for(turn):
            turn.trace.steps.append(CheckStep(start_ms=turn.elapsed_ms))

    async def check_and_repair(state: State) -> None:
        await check(state["turn"], runtime.generator, settings.note_budget)

    async def record_reply(state: State) -> None:
        if placement := state["turn"].placement:
            await record(state["turn"], placement, runtime.spaces)

    graph = StateGraph(State)
    graph.add_node("read", read_and_gate)
    graph.add_node("gather", gather_and_compose)
    graph.add_node("generate", generate)
    graph.add_node("check", check_and_repair)
    graph.add_node("record", record_reply)
    graph.add_edge(START, "read")
    graph.add_conditional_edges("read", _after_read, ["gather", "check", "record", END])
    graph.add_conditional_edges("gather", _after_compose, ["generate", END])
    graph.add_conditional_edges("generate", _after_generate, ["check", "record", END])
    graph.add_conditional_edges("check", _after_check, ["record", END])
    graph.add_edge("record", END)
    # False, not None: inside a user's graph this one must not inherit their checkpointer.
    return graph.compile(checkpointer=False, name="actio")


# These are async because LangGraph sends a plain function to a thread.
async def _after_read(state: State) -> str:
    if state["turn"].chosen:
        return "gather"
    return END if state["turn"].dry_run else await _after_generate(state)


async def _after_compose(state: State) -> str:
    return END if state["turn"].dry_run else "generate"


async def _after_generate(state: State) -> str:
    return "check" if checks_for(state["turn"]) else await _after_check(state)


async def _after_check(state: State) -> str:
    return "record" if state["turn"].placement else END
