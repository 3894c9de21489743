"""What Actio adds to each question's prompt, with the clock set to when it is asked."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

import time_machine

from actio import Actio
from actio.evaluation.talk import Question, Space
from actio.models.completion import Json

Case = tuple[Space, Question]


async def notes(
    cases: list[Case], folders: list[Path], settings: Json
) -> AsyncIterator[tuple[Space, Question, str]]:
    for stage, folder in enumerate(folders):
        due = [(space, q) for space, q in cases if space.stops.index(q.after) == stage]
        if not due:
            continue
        # A copy, so that a migration cannot change the cache.
        with tempfile.TemporaryDirectory() as scratch:
            data = shutil.copytree(folder, Path(scratch, "data"))
            async with Actio(data=data, workers=0, **settings) as actio:
                for space, question in due:
                    yield space, question, await _note(actio, space, question)


async def _note(actio: Actio, space: Space, question: Question) -> str:
    options = {
        "space": space.name,
        "conversation": question.conversation,
        "person": question.asker,
        "supports": ["starling"],
    }
    with time_machine.travel(question.time):
        plan = await actio.plan([{"role": "user", "content": question.text}], actio=options)
    *before, last = (message["content"] for message in plan["request"]["messages"])
    return "\n".join([*before, "".join(last.rsplit(question.text, 1))]).strip()
