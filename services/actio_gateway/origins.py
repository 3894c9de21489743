"""Which web pages may call Actio from a browser: this machine's, and those in ACTIO_ORIGINS."""

from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp

from actio.settings import Settings, is_loopback
from actio_gateway.refusal import RefusalError
from actio_gateway.turn_response import OWN_HEADERS
from actio_gateway.wire import error_response


class Origins(CORSMiddleware):
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        exposed = [*OWN_HEADERS, "Retry-After"]
        super().__init__(
            app,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=exposed,
            allow_private_network=True,
        )
        self._settings = settings

    def is_allowed_origin(self, origin: str) -> bool:
        return is_allowed(origin, self._settings)

    def preflight_response(self, request_headers: Headers) -> Response:
        if self.is_allowed_origin(request_headers["origin"]):
            return super().preflight_response(request_headers)
        return error_response(foreign_origin())


def is_allowed(origin: str, settings: Settings) -> bool:
    return is_local(origin) or origin.lower() in settings.origins


def foreign_origin() -> RefusalError:
    message = "Origin: a page that is not on loopback must be listed in ACTIO_ORIGINS."
    return RefusalError("foreign_origin", message, "Origin")


@lru_cache(maxsize=32)
def is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False
