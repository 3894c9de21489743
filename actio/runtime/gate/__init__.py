"""The gate: from the text alone, which supports a request gets."""

from actio.runtime.gate.decision import QUESTION_KINDS, Decision, QuestionKind
from actio.runtime.gate.gate import Gate
from actio.runtime.gate.profile import Profile

__all__ = ["QUESTION_KINDS", "Decision", "Gate", "Profile", "QuestionKind"]
