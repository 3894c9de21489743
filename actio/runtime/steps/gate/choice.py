"""What a request gets: the gate's decision, as the caller, a space and the house amend it."""

import random
from collections.abc import Mapping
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

Stocked = Mapping[SupportName, bool]
"""Whether a support may hold anything of the house's own, which bears on requests of any kind."""

_SEARCHED = {"norms": "uploaded rules are always searched", "sage": "lessons are always searched"}


@dataclass(frozen=True, slots=True)
class Choice:
    supports: tuple[SupportName, ...]
    scene: Scene
    """As the supports are shown it."""
    activations: bool
    """Whether the model's states are to be saved."""


def choose(
    turn: Turn, reading: Reading, gate: Gate, settings: Settings, stocked: Stocked
) -> Choice:
    activations = _saves_activations(turn, reading, settings)
    with turn.step(GateStep()) as step:
        step.decision, scene = _decide(turn, reading, gate, stocked)
    return Choice(step.decision.supports, scene, activations)


def _decide(turn: Turn, reading: Reading, gate: Gate, stocked: Stocked) -> tuple[Decision, Scene]:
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
        if unchosen := [name for name, has in stocked.items() if has and name not in wanted]:
            wanted.update(unchosen)
            scene = replace(scene, unchosen=frozenset(unchosen))
            reasons += (_SEARCHED[name] for name in unchosen)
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
