"""What the dashboard asks for beyond the records: totals and reruns."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from actio.memory.declarations import Id
from actio.runtime.learning.rerun import Rerun, RerunRequest, rerun
from actio.runtime.views.overview import Overview, overview
from actio_gateway.dependencies import RuntimeDep
from actio_gateway.hang_up import unless_hung_up

router = APIRouter(prefix="/v1")


@router.get("/overview", tags=["traces"])
async def get_overview(
    runtime: RuntimeDep,
    hours: Annotated[float, Query(ge=0.1, le=24 * 366)] = 24,
    space: Id | None = None,
) -> Overview:
    """Traffic, latency, supports and faults in the last `hours`, and the queues now."""
    return await overview(runtime.traces, runtime.store, hours, space)


@router.post("/traces/{trace_id}/rerun", tags=["traces"], response_model=Rerun)
async def rerun_trace(
    trace_id: str, body: RerunRequest, request: Request, runtime: RuntimeDep
) -> Rerun | Response:
    """Send the trace's prompt again, less some supports' notes. Stores nothing."""
    again = rerun(trace_id, body, runtime.traces, runtime.ledger, runtime.generator)
    return await unless_hung_up(request.receive, again) or Response()
