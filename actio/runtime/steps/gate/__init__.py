"""Step 2: from the text alone, which supports a request gets."""

from actio.runtime.steps.gate.choice import Choice, choose
from actio.runtime.steps.gate.gate import Gate
from actio.runtime.steps.gate.profile import Profile

__all__ = ["Choice", "Gate", "Profile", "choose"]
