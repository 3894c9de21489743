"""The model's states for a traced reply."""

import asyncio

from fastapi import APIRouter
from fastapi.responses import FileResponse

from actio.errors import NotFoundError
from actio.runtime.jobs.activations import ActivationReport
from actio_gateway.dependencies import RuntimeDep

router = APIRouter(prefix="/v1/traces/{trace_id}", tags=["traces"])


@router.get("/activations")
async def get_activations(trace_id: str, runtime: RuntimeDep) -> ActivationReport:
    """Whether the model's states for this reply have been saved, and if not, why."""
    return await runtime.activations.report(trace_id)


@router.get("/activations.safetensors", response_class=FileResponse)
async def download_activations(trace_id: str, runtime: RuntimeDep) -> FileResponse:
    """The states, and the tokens that they belong to."""
    report = await runtime.activations.report(trace_id)
    path = runtime.activations.files.path(trace_id)
    if report.status != "saved" or not await asyncio.to_thread(path.is_file):
        cause = report.reason or "The file is not in this gateway's ACTIO_ACTIVATION_FOLDER."
        raise NotFoundError(f"trace_id: has no saved activations. {cause}", param="trace_id")
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)
