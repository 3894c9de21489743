"""`python -m actio_worker`: runs queued jobs until it is stopped. Set up by ACTIO_* variables."""

import asyncio
import logging

from actio.runtime.jobs.reading import reading_notice
from actio.runtime.runtime import Runtime
from actio_worker.service import serve


async def work(runtime: Runtime) -> None:
    """It waits for a store that is down, at the start too."""
    # Nobody chose the default, and it decides where users' words go: say it at any usual level.
    level = logging.WARNING if runtime.settings.model_reader is None else logging.INFO
    logging.getLogger("actio_worker").log(level, await reading_notice(runtime.settings))
    await asyncio.gather(runtime.worker().run(), runtime.traces.keep_expiring())


def main() -> None:
    serve("worker", work)


if __name__ == "__main__":
    main()
