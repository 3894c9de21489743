"""`python -m actio_worker`: runs queued jobs until it is stopped. Set up by ACTIO_* variables."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress

from actio.errors import ActioError
from actio.runtime.runtime import Runtime
from actio.settings import load_settings


async def work(runtime: Runtime) -> None:
    try:
        await runtime.store.check_format()
        working = asyncio.create_task(runtime.worker().run())
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, working.cancel)
        with suppress(asyncio.CancelledError):
            await working
    finally:
        await runtime.close()


def main() -> None:
    logging.basicConfig(level=logging.WARNING, format="worker: %(message)s")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(work(Runtime(load_settings())))
    except ActioError as error:
        sys.exit(error.message)


if __name__ == "__main__":
    main()
