"""`python -m actio_gateway`: the gateway alone, set up by ACTIO_* variables."""

import logging
import sys

import uvicorn

from actio.errors import ActioError, InvalidRequestError
from actio.runtime.runtime import Runtime
from actio.settings import load_settings
from actio_gateway.app import create_app
from actio_gateway.door import is_loopback

_DRAIN_SECONDS = 30


def main() -> None:
    logging.basicConfig(level=logging.WARNING, format="gateway: %(message)s")
    try:
        settings = load_settings()
        if settings.api_key is None and not is_loopback(settings.host):
            raise InvalidRequestError(f"Set ACTIO_API_KEY to serve on {settings.host}.")
        app = create_app(Runtime(settings))
    except ActioError as error:
        sys.exit(error.message)
    uvicorn.run(
        app,
        host=settings.host,
        port=settings.port,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )


if __name__ == "__main__":
    main()
