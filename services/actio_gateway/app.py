"""The gateway's application: its routes, and the runtime behind them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from actio.errors import ActioError
from actio.lab.catalog import Catalog
from actio.runtime.runtime import Runtime
from actio_gateway.door import Door
from actio_gateway.keyring import Keyring
from actio_gateway.openapi import complete_document
from actio_gateway.origins import Origins
from actio_gateway.refusal_log import RefusalLog
from actio_gateway.routes import (
    activations,
    completions,
    conversations,
    dashboard,
    health,
    insight,
    lab,
    lessons,
    mcp,
    minds,
    norms,
    relay,
    responses,
    skills,
    spaces,
    traces,
    withheld,
)
from actio_gateway.tuning import settle_heap
from actio_gateway.wire import ErrorBody, handle_errors

logger = logging.getLogger(__name__)

_ROUTES = (
    completions,
    responses,
    relay,
    mcp,
    conversations,
    spaces,
    minds,
    withheld,
    traces,
    activations,
    norms,
    skills,
    lessons,
    insight,
    lab,
    health,
    dashboard,
)
_RETRY_SECONDS = 2


def create_app(runtime: Runtime) -> FastAPI:
    """Raises `InvalidRequestError` if the file of keys cannot be used."""
    # A script from a CDN could read the key that the dashboard keeps for this origin.
    app = FastAPIOffline(
        static_url="/docs/static",
        redoc_url=None,
        title="Actio",
        summary="Gives a frozen language model a social mind.",
        version=version("actio-runtime"),
        lifespan=_lifespan,
        responses={"4XX": {"model": ErrorBody}, "5XX": {"model": ErrorBody}},
    )
    app.state.runtime = runtime
    app.state.refusals = RefusalLog(runtime)
    app.state.catalog = Catalog(runtime.settings)
    app.state.not_ready = "Actio is loading its supports."
    app.state.hardware = {}
    for module in _ROUTES:
        app.include_router(module.router)
    app.add_middleware(Door, runtime=runtime, keyring=Keyring(runtime.settings))
    app.add_middleware(Origins, settings=runtime.settings)
    handle_errors(app)
    complete_document(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Loading goes on behind the open port, so that /health answers and /ready can say why not.
    loading = asyncio.create_task(_load(app))
    try:
        yield
    finally:
        loading.cancel()
        await app.state.runtime.close()


async def _load(app: FastAPI) -> None:
    while app.state.not_ready:
        try:
            await app.state.runtime.start()
            settle_heap()
            app.state.not_ready = None
        except Exception as error:
            reason = error.message if isinstance(error, ActioError) else repr(error)
            if reason != app.state.not_ready:
                logger.error("Not ready: %s", reason, exc_info=not isinstance(error, ActioError))
            app.state.not_ready = reason
            await asyncio.sleep(_RETRY_SECONDS)
