"""Keeps a mirror nearly current, for requests that must not wait for the store."""

import asyncio
import math
import time
from contextlib import suppress

from actio.errors import UnavailableError
from actio.store.mirror import Mirror
from actio.store.shared_task import SharedTask

_EVERY_SECONDS, _FOR_SECONDS = 0.25, 0.05


class Glance:
    """It seldom looks, and not for long. Another process's write shows within a quarter second."""

    def __init__(self, mirror: Mirror) -> None:
        self._looking, self._looked = SharedTask(mirror.catch_up), -math.inf

    async def __call__(self) -> None:
        if (now := time.monotonic()) - self._looked > _EVERY_SECONDS:
            self._looked = now
            with suppress(TimeoutError, UnavailableError):
                await asyncio.wait_for(self._looking(), _FOR_SECONDS)
