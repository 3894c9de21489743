"""Steps 2 and 3: choose the supports, and run them side by side."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import replace

from actio.errors import ActioError
from actio.runtime.gate import Decision, Gate
from actio.runtime.traces.trace import GateStep, GatherStep
from actio.runtime.turn import Turn
from actio.supports.base import SUPPORT_NAMES, Note, Support, SupportName

logger = logging.getLogger(__name__)


def choose_supports(turn: Turn, gate: Gate) -> None:
    with turn.step(GateStep()) as step:
        step.decision = _decide(turn, gate)
        turn.chosen = step.decision.supports


async def gather(turn: Turn, supports: Mapping[SupportName, Support], deadline: float) -> None:
    """A support that fails or is late is skipped, and the trace says so."""
    if salt := turn.fields.get("cache_salt", turn.placement and turn.placement.cache_salt):
        turn.scene = replace(turn.scene, cache_salt=salt)
    found = await asyncio.gather(*(_ask(turn, supports[name], deadline) for name in turn.chosen))
    turn.gathered = [note for notes in found for note in notes]


def _decide(turn: Turn, gate: Gate) -> Decision:
    if turn.housekeeping or turn.supports == "none":
        reason = "a chat UI's housekeeping call" if turn.housekeeping else "the caller chose none"
        return Decision(supports=(), kind="ordinary", score=0, reasons=(reason,))
    decision = gate.decide(turn.scene)
    wanted, reasons = set(decision.supports), list(decision.reasons)
    if turn.supports != "auto":
        wanted = set(turn.supports)
        reasons.append("the caller chose the supports")
    elif turn.scene.space:
        if turn.scene.memory and "starling" not in wanted:
            wanted.add("starling")
            reasons.append("in a space, Starling always recalls")
        if "norms" not in wanted:
            wanted.add("norms")
            turn.scene = replace(turn.scene, handbook_only=True)
            reasons.append("in a space, its own handbook is always searched")
    chosen = tuple(name for name in SUPPORT_NAMES if name in wanted)
    return decision.model_copy(update={"supports": chosen, "reasons": tuple(reasons)})


async def _ask(turn: Turn, support: Support, deadline: float) -> list[Note]:
    with turn.step(GatherStep(support=support.name)) as step:
        try:
            async with asyncio.timeout(deadline):
                step.notes = await support.gather(turn.scene)
        except TimeoutError:
            step.skipped = f"It took more than {deadline:g} seconds."
        except ActioError as error:
            step.skipped = error.message
        except Exception as error:
            logger.exception("The %s support failed", support.name)
            step.skipped = f"It failed with {type(error).__name__}."
    memory = turn.scene.memory
    # Supports reach events only through disclosure; this holds them to it, late edits included.
    step.notes = [
        note
        for note in step.notes
        if not note.events or (memory and all(map(memory.event, note.events)))
    ]
    step.remarks = turn.scene.remarks.pop(support.name, [])
    return step.notes
