"""The first thing that a request meets: who may come in, how often, and with how much."""

from starlette.types import ASGIApp, Receive, Scope, Send

from actio.errors import ActioError
from actio.keys import Key, digest
from actio.runtime.runtime import Runtime
from actio.settings import Settings
from actio_gateway.bodies import work_on
from actio_gateway.keyring import Keyring
from actio_gateway.limits import check_shape
from actio_gateway.origins import foreign_origin, is_allowed, is_local
from actio_gateway.rate_limit import RateLimit
from actio_gateway.refusal import RefusalError
from actio_gateway.roles import KEY_IN_SCOPE, OPENAI_PATHS, require_role, require_space, role_for
from actio_gateway.routes import dashboard
from actio_gateway.slots import SLOT_IN_SCOPE, Slot, Slots
from actio_gateway.wire import refusal_response

# With no key set, whoever is on this machine is the operator.
_LOCAL = Key(name="local", role="operator", sha256=digest(b""))


class Door:
    def __init__(self, app: ASGIApp, runtime: Runtime, keyring: Keyring) -> None:
        settings = runtime.settings
        self._app = app
        self._settings = settings
        self._keyring = keyring if settings.api_key is not None or settings.keys else None
        self._slots = Slots(settings, has_many_keys=lambda: len(keyring) > 1)
        self._rate = RateLimit(settings.rate_limit) if settings.rate_limit else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        if scope["path"].startswith("/v1/spaces/"):
            scope["path"] = scope["raw_path"].decode(errors="replace")
        elif (versioned := f"/v1{scope['path']}") in OPENAI_PATHS:
            scope["path"] = versioned
        if dashboard.is_mistyped(scope):
            return await dashboard.page_with(404)(scope, receive, send)
        try:
            key, space = self._admit(scope)
            slot = None if key is None else self._slots.take(key.sha256, receive, send)
        except ActioError as error:
            return await refusal_response(error, scope)(scope, receive, send)
        if key is None or slot is None:
            return await self._app(scope, receive, send)
        scope[SLOT_IN_SCOPE] = slot
        try:
            await self._serve(scope, slot, space)
        except RefusalError as error:
            await refusal_response(error, scope)(scope, receive, send)
        return None

    def _admit(self, scope: Scope) -> tuple[Key | None, str | None]:
        """The caller's key, None for a public route, and the path's space. Raises to refuse it."""
        headers = dict(scope["headers"])
        if self._keyring is None:
            _refuse_foreign(headers, self._settings)
        role, space = role_for(scope["method"], scope["path"])
        if role == "public":
            return None, None
        key = _LOCAL
        if self._keyring is not None:
            key = self._keyring.identify(headers.get(b"authorization", b""))
            require_role(key, role, f"{scope['method']} {scope['path']}")
            if space is not None:
                require_space(key, space)
        scope[KEY_IN_SCOPE] = key
        if headers.get(b"content-encoding", b"").lower() not in (b"", b"identity", b"gzip"):
            message = "Content-Encoding: send the body as it is, or in gzip."
            raise RefusalError("unknown_encoding", message, "Content-Encoding")
        self._slots.check_size(int(headers.get(b"content-length", 0)))
        return key, space

    async def _serve(self, scope: Scope, slot: Slot, space: str | None) -> None:
        try:
            if self._rate is not None:
                self._rate.spend(slot.key)
            if space is not None:
                await slot.enter(space)
            async with slot.patience:
                if (body := await slot.read_body()) is not None:
                    if dict(scope["headers"]).get(b"content-encoding", b"").lower() == b"gzip":
                        body = await slot.unzip()
                    await work_on(body, check_shape)
                    await self._app(scope, slot.receive, slot.send)
        except TimeoutError:
            if not slot.patience.expired():
                raise
            # A client that stopped reading can be told nothing. The server closes its connection.
            if not slot.answered:
                raise RefusalError("body_too_slow", "body: came too slowly.", "body") from None
        finally:
            self._slots.give_back(slot)


def _refuse_foreign(headers: dict[bytes, bytes], settings: Settings) -> None:
    """With no key, a web page must not reach Actio through its visitor's browser."""
    host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
    if b"host" in headers and not is_local(f"//{host}"):
        message = "Host: only loopback is served until ACTIO_API_KEY or ACTIO_KEYS is set."
        raise RefusalError("foreign_origin", message, "Host")
    if b"origin" in headers and not is_allowed(origin, settings):
        raise foreign_origin()
