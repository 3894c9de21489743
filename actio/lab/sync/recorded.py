"""A space's recorded conversations as dialogues, for a model to read in each speaker's place."""

from collections.abc import Sequence
from itertools import groupby

from actio.errors import NotFoundError
from actio.lab.dialogue import Dialogue, Moment, Prompt, View
from actio.lab.play.prompt import Line, speaking, watching
from actio.lab.sync.fit import FOLDS
from actio.memory.event import ASSISTANT, Event
from actio.memory.fingerprint import Seal
from actio.memory.space import Space
from actio.settings import Settings
from actio.store import store_for

_TURNS = 16
_LONGEST_LINE = 600
_BRIEF = "This is a recorded conversation."

Speech = list[Event]
"""What one person said before another spoke."""


async def read_space(name: str, settings: Settings) -> Space:
    store = store_for(settings)
    try:
        await store.check_format()
        space = Space(store, name, settings.embedder, Seal())
        await space.catch_up()
    finally:
        await store.close()
    if not space.events:
        raise NotFoundError(f"space: nothing was said in {name!r}.", param="space")
    return space


def dialogues_in(space: Space) -> list[Dialogue]:
    """Long conversations are cut into stretches, which are one another's twins.

    Conversations of one stretch are twins among themselves, though their topics differ.
    """
    stretches = {name: _stretches(space, name) for name in sorted(space.logs)}
    split_by_conversation = sum(map(bool, stretches.values())) >= FOLDS
    return [
        Dialogue(
            scenario=name if split_by_conversation else f"{number} {name}",
            task=name if len(parts) > 1 else "",
            moments=[_moment(space, stretch, turn) for turn in range(len(stretch))],
        )
        for name, parts in stretches.items()
        for number, stretch in enumerate(parts)
    ]


def _stretches(space: Space, conversation: str) -> list[list[Speech]]:
    events = (space.at[position] for position in space.logs[conversation])
    said = (event for event in events if event.is_talk and event.type == "say")
    speeches = [list(speech) for _, speech in groupby(said, _speaker)]
    cut = (speeches[start : start + _TURNS] for start in range(0, len(speeches), _TURNS))
    return [stretch for stretch in cut if len(stretch) > 1]


def _moment(space: Space, stretch: Sequence[Speech], turn: int) -> Moment:
    speaker, name_of = _speaker(stretch[turn][0]), space.directory.name_of
    heard = ([e for e in speech if space.witnessed(speaker, e)] for speech in stretch[:turn])
    lines = [
        Line(
            name_of(_speaker(events[0])),
            " ".join(event.text for event in events)[:_LONGEST_LINE],
            own=_speaker(events[0]) == speaker,
        )
        for events in heard
        if events
    ]
    prompts: dict[View, Prompt] = {
        "speaker": Prompt(speaking(_BRIEF, name_of(speaker), "others", lines, labelled=True)),
        "bystander": Prompt(watching(_BRIEF, lines)),
    }
    return Moment(speaker, turn % 2, prompts)


def _speaker(event: Event) -> str:
    return event.person or ASSISTANT
