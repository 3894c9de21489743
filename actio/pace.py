"""Long work on the event loop, done in slices so that requests pass between them."""

import asyncio
import time

_WORK_SECONDS = 0.005
# Long enough for a request to take many turns of the loop, and for threads to get the interpreter.
_PAUSE_SECONDS = 0.001


class Pace:
    """Await a call of it between steps. It pauses only once a slice is used up."""

    def __init__(self) -> None:
        self._began = time.monotonic()

    async def __call__(self) -> None:
        if time.monotonic() - self._began > _WORK_SECONDS:
            await asyncio.sleep(_PAUSE_SECONDS)
            self._began = time.monotonic()
