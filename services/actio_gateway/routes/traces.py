"""Traces."""

from typing import Annotated

from fastapi import APIRouter, Query

from actio.runtime.traces.search import TraceFilter, TracePage
from actio.runtime.traces.trace import Trace
from actio_gateway.dependencies import RuntimeDep

router = APIRouter(prefix="/v1/traces", tags=["traces"])


@router.get("")
async def list_traces(wanted: Annotated[TraceFilter, Query()], runtime: RuntimeDep) -> TracePage:
    """Summaries, newest first."""
    return await runtime.traces.find(wanted)


@router.get("/{trace_id}")
async def get_trace(trace_id: str, runtime: RuntimeDep) -> Trace:
    return await runtime.traces.get(trace_id)
