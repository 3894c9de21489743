"""What a request gets: the gate's decision, as the caller, a space and handbooks amend it."""

import random
from dataclasses import dataclass, replace

from actio.errors import InvalidRequestError
from actio.runtime.steps.gate.gate import Gate
from actio.runtime.steps.read import Reading
from actio.runtime.traces.decision import Decision
from actio.runtime.traces.trace import GateStep
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.supports import SUPPORT_NAMES, SupportName
from actio.supports.base import Scene


@dataclass(frozen=True, slots=True)
class Choice:
    supports: tuple[SupportName, ...]
    scene: Scene
    """As the supports are shown it."""
    activations: bool
    """Whether the model's states are to be saved."""


def choose(
    turn: Turn, reading: Reading, gate: Gate, settings: Settings, has_general_norms: bool
) -> Choice:
    activations = _saves_activations(turn, reading, settings)
    with turn.step(GateStep()) as step:
        step.decision, scene = _decide(turn, reading, gate, has_general_norms)
    return Choice(step.decision.supports, scene, activations)


def _decide(
    turn: Turn, reading: Reading, gate: Gate, has_general_norms: bool
) -> tuple[Decision, Scene]:
    asked, scene = turn.options.supports, reading.scene
    if reading.housekeeping or asked == "none":
        why = "a chat UI's housekeeping call" if reading.housekeeping else "the caller chose none"
        return Decision(supports=(), kind="ordinary", score=0, reasons=(why,)), scene
    decision = gate.decide(scene)
    wanted, reasons = set(decision.supports), list(decision.reasons)
    if asked != "auto":
        wanted = set(asked)
        reasons.append("the caller chose the supports")
    else:
        if scene.space and scene.memory and "starling" not in wanted:
            wanted.add("starling")
            reasons.append("in a space, Starling always recalls")
        if (scene.space or has_general_norms) and "norms" not in wanted:
            wanted.add("norms")
            scene = replace(scene, handbook_only=True)
            reasons.append("uploaded rules are always searched")
    chosen = tuple(name for name in SUPPORT_NAMES if name in wanted)
    return decision.model_copy(update={"supports": chosen, "reasons": tuple(reasons)}), scene


def _saves_activations(turn: Turn, reading: Reading, settings: Settings) -> bool:
    """The request's own word outranks the space's and sampling."""
    asked = turn.options.activations
    if turn.trace.redacted or not settings.trace_text:
        if asked and not reading.housekeeping:
            dropper = "a temporary chat" if settings.trace_text else "ACTIO_TRACE_TEXT=false"
            message = f"activations: need the prompt, which {dropper} drops."
            raise InvalidRequestError(message, param="activations")
        return False
    if asked is not None or turn.dry_run or reading.housekeeping:
        return bool(asked)
    in_space = reading.placement is not None and reading.placement.space.settings.activations
    return in_space or random.random() < settings.activation_rate
