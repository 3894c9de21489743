"""The first thing that a request meets: who may come in, and how large a body may be."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from actio.errors import ActioError, ForbiddenError, TooLargeError, UnauthorizedError
from actio.settings import Settings
from actio_gateway.wire import error_response

MAX_BODY_BYTES = 64 * 2**20
_TOO_LARGE = f"body: is larger than {MAX_BODY_BYTES // 2**20} MiB"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Door:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._key = settings.api_key.get_secret_value().encode() if settings.api_key else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if refusal := self._refusal(scope["path"], Headers(scope=scope)):
            return await error_response(refusal)(scope, receive, send)
        if scope["path"].startswith("/v1/spaces/"):
            scope["path"] = scope["raw_path"].decode(errors="replace")
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        return await self._app(scope, receive_within_limit, send)

    def _refusal(self, path: str, headers: Headers) -> ActioError | None:
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return TooLargeError(f"{_TOO_LARGE}.", param="body")
        if self._key is None:
            return _foreign(headers)
        scheme, _, offered = headers.get("authorization", "").encode("latin-1").partition(b" ")
        has_key = scheme.lower() == b"bearer" and secrets.compare_digest(offered, self._key)
        if has_key or not path.startswith("/v1/"):
            return None
        message = "Authorization: send Actio's API key as `Bearer KEY`."
        return UnauthorizedError(message, param="Authorization", code="invalid_api_key")


def _foreign(headers: Headers) -> ActioError | None:
    """With no key, a web page must not reach Actio through its visitor's browser."""
    for name, prefix in (("Host", "//"), ("Origin", "")):
        try:
            local = name not in headers or is_loopback(
                urlsplit(prefix + headers[name]).hostname or ""
            )
        except ValueError:
            local = False
        if not local:
            message = f"{name}: only loopback is served until ACTIO_API_KEY is set."
            return ForbiddenError(message, param=name)
    return None
