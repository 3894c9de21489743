"""`python -m actio_gateway`: the gateway alone, set up by ACTIO_* variables."""

import asyncio
import math
import resource
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from actio.errors import ActioError, InvalidRequestError
from actio.logs import configure_logging
from actio.settings import Settings, is_loopback, load_settings
from actio_gateway.tuning import collect_seldom, limit_threads

_UNWINDING_SECONDS = 3
# Over a load balancer's usual 60, so that it never reuses a connection as we close it.
_KEEP_ALIVE_SECONDS = 75


class DrainingServer(uvicorn.Server):
    """Hangs up on those who outlast the drain, so that their turns end, and are traced, as if they
    had hung up themselves. uvicorn would cancel them and close the store without waiting."""

    def __init__(self, app: FastAPI, settings: Settings) -> None:
        config = uvicorn.Config(
            app,
            host=settings.host,
            port=settings.port,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=math.ceil(settings.drain_seconds) + _UNWINDING_SECONDS,
        )
        super().__init__(config)
        self._drain_seconds = settings.drain_seconds

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(self._drain_seconds, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def main() -> None:
    limit_threads()
    collect_seldom()
    # Only now, since those settings bear on how these load.
    from actio.runtime.runtime import Runtime
    from actio_gateway.app import create_app

    try:
        settings = load_settings()
        configure_logging(settings, "gateway")
        if not (settings.api_key or settings.keys or is_loopback(settings.host)):
            raise InvalidRequestError(f"Set ACTIO_API_KEY to serve on {settings.host}.")
        server = DrainingServer(create_app(Runtime(settings)), settings)
    except ActioError as error:
        sys.exit(error.message)
    _allow_open_files(4 * settings.max_in_flight + 1024)
    # uvicorn raises the signal again after the drain, and a clean stop should not look like a kill.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run()


def _allow_open_files(wanted: int) -> None:
    """Each open request holds two sockets, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))


if __name__ == "__main__":
    main()
