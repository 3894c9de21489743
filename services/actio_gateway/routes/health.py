"""Probes and metrics."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from actio.errors import UnavailableError, UpstreamError
from actio.models.completion import Json
from actio_gateway.dependencies import RuntimeDep

router = APIRouter(tags=["health"])


@router.get("/health")
async def health(request: Request) -> dict[str, str]:
    """200 while the process is alive."""
    return {"status": "ok", **request.app.state.hardware}


@router.get("/ready")
async def ready(request: Request, runtime: RuntimeDep) -> dict[str, str]:
    """200 once the supports are loaded and the upstream answers; else 503 and why.

    The store must have answered once. If it fails later, `status` is `degraded` and `store` says
    why: requests that name no space can still be served.
    """
    if request.app.state.not_ready:
        raise UnavailableError(request.app.state.not_ready)
    try:
        cards = (await runtime.upstream.models())["data"]
        request.app.state.hardware = _hardware(cards)
    except UpstreamError as error:
        # Some hosted APIs list no models. With one named, that is no obstacle.
        if error.status not in (404, 405) or runtime.settings.model is None:
            raise UnavailableError(error.message) from error
    try:
        await runtime.store.check_format()
    except UnavailableError as error:
        return {"status": "degraded", "store": error.message}
    return {"status": "ready"}


def _hardware(cards: list[Json]) -> dict[str, str]:
    """What the embedded engine says that it runs on. `/health` itself never waits for it."""
    stated = ((fact, card.get(fact)) for card in cards[:1] for fact in ("device", "precision"))
    return {fact: value for fact, value in stated if isinstance(value, str)}


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(runtime: RuntimeDep) -> bytes:
    """This process's counts and timings, in Prometheus's text format."""
    return await runtime.metrics.scrape(runtime.store)
