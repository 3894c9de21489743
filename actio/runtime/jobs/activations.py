"""Which replies have the model's states saved, the jobs for that, and what came of them."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from typing import Literal

import orjson
from pydantic import BaseModel, Field

from actio.errors import NotFoundError, UnavailableError
from actio.runtime.jobs import queues
from actio.runtime.jobs.activation_files import ActivationFiles
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import Trace
from actio.settings import Settings
from actio.store import Store

logger = logging.getLogger(__name__)

_TABLE = "activations"
_MOST_JOBS = 10_000
_QUEUED_WITHIN = timedelta(minutes=1)


class ActivationReport(BaseModel):
    status: Literal["waiting", "saved", "refused"]
    reason: str | None = Field(None, description="Why they are not saved.")
    file: str | None = Field(None, description="The route of the safetensors file.")
    weights: str | None = None
    layers: list[int] = []
    shape: list[int] = Field([], description="Of the tensor `states`: layers, tokens, features.")


_WAITING = ActivationReport(
    status="waiting", reason="No activation worker has finished it. Is one running?"
)
_LOST = ActivationReport(
    status="refused", reason="Its job was never queued: the gateway stopped, or lost its store."
)


class Activations:
    def __init__(self, store: Store, traces: TraceLog, settings: Settings) -> None:
        self.files = ActivationFiles(settings)
        self._store = store
        self._traces = traces
        self._settings = settings
        self._unqueued: list[str] = []
        self._queueing: asyncio.Task[None] | None = None
        traces.removers.append(self.remove)

    def queue(self, trace: Trace) -> None:
        """Link a trace that has just been added to its states. The job follows off this path."""
        if trace.status != "ok":
            return
        trace.activations = f"/v1/traces/{trace.id}/activations"
        self._unqueued.append(trace.id)
        if self._queueing is None or self._queueing.done():
            self._queueing = asyncio.create_task(self._queue_all())

    async def close(self) -> None:
        if self._queueing is not None:
            await self._queueing

    async def report(self, trace_id: str) -> ActivationReport:
        trace = await self._traces.get(trace_id)
        if trace.activations is None:
            message = "trace_id: activations were not asked for, or the request had no reply."
            raise NotFoundError(message, param="trace_id")
        [stored] = await self._store.get(_TABLE, [trace.id])
        if stored:
            return ActivationReport.model_validate_json(stored)
        ended = trace.time + timedelta(milliseconds=trace.ms)
        return _LOST if datetime.now(UTC) - ended > _QUEUED_WITHIN else _WAITING

    async def keep(self, trace_id: str, report: ActivationReport, file: bytes | None) -> None:
        """Store what came of a job, unless its trace is erased meanwhile."""
        if file is not None:
            await asyncio.to_thread(self.files.write, trace_id, file)
        await self._record([trace_id], report)

    async def refuse(self, trace_ids: list[str], reason: str) -> None:
        await self._record(trace_ids, ActivationReport(status="refused", reason=reason))

    async def remove(self, trace_ids: list[str]) -> None:
        """A file that was saved to another folder is left to an activation worker to delete."""
        reports = zip(trace_ids, await self._store.get(_TABLE, trace_ids), strict=True)
        known = {name: ActivationReport.model_validate_json(row) for name, row in reports if row}
        try:
            deleted = await asyncio.to_thread(self.files.remove, trace_ids)
        except OSError as error:
            message = f"Cannot delete activations in {self.files.folder}: {error.strerror}."
            raise UnavailableError(message) from error
        if elsewhere := [name for name in known.keys() - deleted if known[name].status == "saved"]:
            await self._store.enqueue(queues.ACTIVATIONS, [_job(name, "") for name in elsewhere])
        if known:
            await self._store.remove(_TABLE, [*known])

    async def _record(self, trace_ids: list[str], report: ActivationReport) -> None:
        await self._store.write(_TABLE, dict.fromkeys(trace_ids, report.model_dump_json().encode()))
        # An erasure removes the trace and then the file, so one of us sees the other's work.
        kept = {trace.id for trace in await self._traces.get_many(trace_ids)}
        if erased := [trace_id for trace_id in trace_ids if trace_id not in kept]:
            await self.remove(erased)

    async def _queue_all(self) -> None:
        while self._unqueued:
            batch, self._unqueued = self._unqueued, []
            try:
                await self._queue(batch)
            except UnavailableError as error:
                logger.warning("Could not queue %d activation jobs. %s", len(batch), error)

    async def _queue(self, trace_ids: list[str]) -> None:
        await self._traces.flush()
        try:
            folder = await asyncio.to_thread(self.files.identity)
        except OSError as error:
            reason = f"The gateway cannot write to its ACTIO_ACTIVATION_FOLDER: {error.strerror}."
            await self.refuse(trace_ids, reason)
            return
        if await self._store.depth(queues.ACTIVATIONS) >= _MOST_JOBS:
            reason = f"{_MOST_JOBS:,} jobs were waiting already. Start more activation workers."
            await self.refuse(trace_ids, reason)
            return
        # The report is stored with the job, so a trace that has none has no job either.
        reports = dict.fromkeys(trace_ids, _WAITING.model_dump_json().encode())
        jobs = [(queues.ACTIVATIONS, _job(trace_id, folder)) for trace_id in trace_ids]
        await self._store.write(_TABLE, reports, jobs=jobs)


def _job(trace_id: str, folder: str) -> bytes:
    return orjson.dumps({"trace": trace_id, "folder": folder})
