"""What the tuning items teach: the model's gate profile, and cases for SAGE."""

import math
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from actio.evaluation.arms import Arm
from actio.evaluation.item import Item
from actio.evaluation.outcome import Outcome
from actio.runtime.learning.feedback import Feedback
from actio.runtime.steps.gate.profile import Profile
from actio.runtime.traces.decision import QUESTION_KINDS, QuestionKind
from actio.supports import SUPPORT_NAMES, SupportName

CALIBRATION_ARMS: tuple[Arm, ...] = ("alone", *SUPPORT_NAMES)
FEWEST_NOTED = 10
# Each costs the worker several model calls.
_MOST_CASES = 100


def profile_from(model: str, outcomes: Sequence[Outcome]) -> Profile:
    """A support is off for a kind of question unless it gained more than one standard error.

    Notes cost tokens and crowd out better ones, so a tie goes against them. Where a support gave
    too few notes to tell, it stays on.
    """
    alone = {outcome.position: outcome for outcome in outcomes if outcome.arm == "alone"}
    changes: Counter[tuple[QuestionKind | None, str, int]] = Counter()
    for outcome in outcomes:
        baseline = alone[outcome.position]
        if outcome.noted and "error" not in (outcome.status, baseline.status):
            changes[outcome.exchanges[0].kind, outcome.arm, outcome.right - baseline.right] += 1

    off: dict[QuestionKind, tuple[SupportName, ...]] = {}
    datasets = ", ".join(sorted({outcome.dataset for outcome in outcomes}))
    evidence = [f"{len(alone)} tuning items of {datasets}."]
    for kind in QUESTION_KINDS:
        for support in SUPPORT_NAMES:
            fixed, same, broken = (changes[kind, support, change] for change in (1, 0, -1))
            noted = fixed + same + broken
            if kind != "ordinary" and noted >= FEWEST_NOTED:
                evidence.append(
                    f"On {noted} of kind {kind}, {support} fixed {fixed}, broke {broken}."
                )
                if fixed - broken <= math.sqrt(fixed + broken):
                    off[kind] = (*off.get(kind, ()), support)
    return Profile(model=model, off=off, evidence=" ".join(evidence))


async def teach(feedback: Feedback, items: Sequence[Item], outcomes: Sequence[Outcome]) -> int:
    """Queue the model's own answers for SAGE, where a set's terms allow. Returns the mistakes."""
    cases = [
        # The letter marks a replay, and the words tell a reflection what it stands for.
        (exchange, f"{ascii_uppercase[min(question.right)]}. {question.answer}")
        for outcome in sorted(outcomes, key=lambda outcome: outcome.position)
        if outcome.arm == "alone" and (item := items[outcome.position]).teachable
        for question, exchange in zip(item.questions, outcome.exchanges, strict=True)
        if question.format in ("single", "judgement") and exchange.status in ("right", "wrong")
    ][:_MOST_CASES]
    for exchange, answer in cases:
        if exchange.status == "right":
            await feedback.add_case(exchange.calls[0].request, answer)
        else:
            await feedback.add_mistake(exchange.calls[0].request, exchange.reply, answer)
    return sum(exchange.status == "wrong" for exchange, _ in cases)
