"""Which state is predicted from which: the real partner's next, or a control's."""

import random
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from actio.lab.dialogue import Dialogue, Moment, View, twins_among

ControlName = Literal["bystander", "lag_3", "lag_5", "swapped"]
CONTROLS: tuple[ControlName, ...] = get_args(ControlName)

_LAGS = {"lag_3": 3, "lag_5": 5}


class Pair(NamedTuple):
    """A row of the regression."""

    dialogue: Dialogue
    turn: int
    target: Moment
    view: View = "speaker"

    @property
    def source(self) -> Moment:
        return self.dialogue.moments[self.turn]


def real_pairs(dialogues: Iterable[Dialogue], side: int) -> list[Pair]:
    return [
        Pair(dialogue, turn, dialogue.moments[turn + 1])
        for dialogue in dialogues
        for turn, moment in enumerate(dialogue.moments[:-1])
        if moment.side == side
    ]


def strangers(dialogues: Iterable[Dialogue], dice: random.Random) -> dict[Dialogue, Dialogue]:
    """For each dialogue that has a twin, another play of its task."""
    rings = [dice.sample(twins, len(twins)) for twins in twins_among(dialogues)]
    return {dialogue: ring[i - 1] for ring in rings for i, dialogue in enumerate(ring)}


def control_pairs(
    name: ControlName, real: Sequence[Pair], twins: dict[Dialogue, Dialogue]
) -> tuple[list[Pair], list[Pair]]:
    """The control's rows, and the real rows that they stand against, one for one."""
    changed = [(_changed(name, pair, twins), pair) for pair in real]
    return [new for new, _ in changed if new], [pair for new, pair in changed if new]


def _changed(name: ControlName, pair: Pair, twins: dict[Dialogue, Dialogue]) -> Pair | None:
    if name == "bystander":
        return pair._replace(view="bystander")
    if name == "swapped":
        twin = twins.get(pair.dialogue)
        if twin is None or pair.turn + 1 >= len(twin.moments):
            return None
        return pair._replace(target=twin.moments[pair.turn + 1])
    # The source moves back and the target stays. The first turns are the easiest to predict, so
    # to move the target on would lower R² with no synchrony at all.
    lagged = pair._replace(turn=pair.turn + 1 - _LAGS[name])
    # Among three or more people, an earlier turn may be the target's own.
    return None if lagged.turn < 0 or lagged.source.speaker == pair.target.speaker else lagged
