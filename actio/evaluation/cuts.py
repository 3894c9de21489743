"""Stops a run whose scores would measure the token limit, and not the model."""

from collections import Counter

from actio.errors import InvalidRequestError
from actio.evaluation.arms import Arm
from actio.evaluation.outcome import Outcome

_FEWEST = 8


def limit_of(arm: Arm) -> str:
    """The flag that gives the arm more tokens."""
    return "--thinking-tokens" if arm == "thinking" else "--max-tokens"


class Cuts:
    """Counts by set and arm, so that short answers elsewhere hide nothing."""

    def __init__(self, most_percent: float) -> None:
        self._most_percent = most_percent
        self._answers: Counter[tuple[str, Arm]] = Counter()
        self._cut: Counter[tuple[str, Arm]] = Counter()

    def count(self, outcome: Outcome) -> None:
        """Raises `InvalidRequestError` once too many are cut."""
        key = outcome.dataset, outcome.arm
        self._answers[key] += 1
        self._cut[key] += outcome.status == "cut"
        cut, answers = self._cut[key], self._answers[key]
        if cut >= _FEWEST and 100 * cut > self._most_percent * answers:
            raise InvalidRequestError(
                f"Stopped: {cut} of the {outcome.arm} arm's first {answers} answers on "
                f"{outcome.dataset} were cut off. Raise {limit_of(outcome.arm)}, or count them as "
                "wrong with --max-cut 100. Finished answers are cached, and are not asked again."
            )
