"""Step 3: the chosen supports run side by side."""

import asyncio
import logging
from collections.abc import Sequence

from actio.errors import ActioError
from actio.runtime.traces.trace import GatherStep
from actio.runtime.turn import Turn
from actio.supports.base import Note, Scene, Support

logger = logging.getLogger(__name__)


async def gather(
    turn: Turn, scene: Scene, supports: Sequence[Support], deadline: float
) -> list[Note]:
    """A support that fails or is late is skipped, and the trace says so."""
    steps = await asyncio.gather(*(_ask(turn, scene, each, deadline) for each in supports))
    for step in steps:
        # Supports reach events only through disclosure; this holds them to it, late edits included.
        step.notes = [note for note in step.notes if _is_allowed(note, scene)]
    return [note for step in steps for note in step.notes]


async def _ask(turn: Turn, scene: Scene, support: Support, deadline: float) -> GatherStep:
    with turn.step(GatherStep(support=support.name)) as step:
        try:
            async with asyncio.timeout(deadline) as scene.deadlines[support.name]:
                step.notes = await support.gather(scene)
        except TimeoutError:
            step.skipped = f"It took more than {deadline:g} seconds."
        except ActioError as error:
            step.skipped = error.message
        except Exception as error:
            logger.exception("The %s support failed", support.name)
            step.skipped = f"It failed with {type(error).__name__}."
    step.remarks = scene.remarks.pop(support.name, [])
    return step


def _is_allowed(note: Note, scene: Scene) -> bool:
    return all(scene.memory and scene.memory.event(key) for key in note.events)
