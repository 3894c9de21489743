"""Decide which supports a request gets."""

import re

from actio.runtime.gate.decision import Decision
from actio.runtime.gate.profile import load_profiles
from actio.settings import Settings
from actio.supports.base import SUPPORT_NAMES, Scene

_CUE = re.compile(r"\b(?:thinks?|believes?|feels?|look for|apologi[sz]e|rude)\b|以为|认为|道歉")


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._profiles = load_profiles(settings)

    def decide(self, scene: Scene) -> Decision:
        cue = _CUE.search(scene.text[-2000:].lower())
        if not cue:
            return Decision(supports=(), kind="ordinary", score=0, reasons=("no social cue",))
        profile = self._profiles.get(scene.model)
        off = profile.off.get("belief", ()) if profile else ()
        return Decision(
            supports=tuple(name for name in SUPPORT_NAMES if name not in off),
            kind="belief",
            score=1,
            reasons=(f"says {cue[0]}",),
            profile=profile.model if profile else None,
        )
