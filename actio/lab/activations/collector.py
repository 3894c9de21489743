"""An activation worker's job: from a trace's id to a file of states."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
import safetensors.numpy

from actio.errors import ConflictError, UpstreamError
from actio.lab.activations import weights
from actio.lab.state_reader import StateReader, States
from actio.lab.tapped_runner import block_numbers
from actio.models.completion import is_text
from actio.runtime.jobs import queues
from actio.runtime.jobs.activations import ActivationReport
from actio.runtime.jobs.worker import Worker
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import GenerateStep, Trace

_AT_ONCE = 8
_TRUSTED_SECONDS = 300
_MOST_BYTES = 2**29
_NO_TOKENS = "The upstream did not return token ids, as vLLM and the embedded engine do."


@dataclass(eq=False)
class _Reading:
    tokens: list[int]
    states: States | None = None


class Collector:
    def __init__(self, runtime: Runtime, reader: StateReader) -> None:
        """Raises `InvalidRequestError` if the settings name a layer that the model lacks."""
        chosen = runtime.settings.activation_layers
        layers = None if chosen == "all" else map(int, chosen.split(","))
        self._layers = sorted(set(block_numbers(reader.model, layers)))
        self._all_tokens = runtime.settings.activation_tokens == "all"
        self._runtime = runtime
        self._reader = reader
        self._model = reader.model
        self._using_model = asyncio.Lock()
        self._waiting: list[_Reading] = []
        self._trusted_until: dict[str, float] = {}

    async def run(self, lease: float = 20) -> None:
        """Work until cancelled. Several jobs are held at once, so that they can share a batch."""
        store, handlers = self._runtime.store, {queues.ACTIVATIONS: self.collect}
        workers = (Worker(store, handlers, lease, give_up=self._give_up) for _ in range(_AT_ONCE))
        await asyncio.gather(*(worker.run() for worker in workers))

    async def collect(self, job: dict[str, Any]) -> None:
        activations, trace_id = self._runtime.activations, job["trace"]
        traces = await self._runtime.traces.get_many([trace_id])
        if not traces:
            # Its eraser had another folder, or a worker was killed just after saving the file.
            return await activations.remove([trace_id])
        try:
            await self._require_folder(job["folder"])
            report, file = await self._replay(traces[0])
        except ConflictError as error:
            report, file = ActivationReport(status="refused", reason=error.message), None
        return await activations.keep(trace_id, report, file)

    async def require_weights(self, served: str) -> None:
        """Raises `ConflictError` unless the upstream's model of this name has our weights."""
        async with self._using_model:
            if self._trusted_until.get(served, 0) > time.monotonic():
                return
            try:
                heard = await weights.sample(self._runtime.upstream, served)
            except UpstreamError as error:
                if error.status >= 500 or error.status == 429:
                    raise
                raise ConflictError(f"The weights cannot be checked: {error.message}") from error
            if heard is None:
                raise ConflictError(_NO_TOKENS)
            gap = await asyncio.to_thread(weights.gap, self._model, heard)
            if not gap <= await weights.tolerance(self._runtime.upstream, served):
                raise ConflictError(
                    f"The upstream's {served} has other weights than {self._model.name}: their "
                    f"log-probabilities differ by {gap:.2f} a token. Set ACTIO_ACTIVATION_WEIGHTS."
                )
            self._trusted_until[served] = time.monotonic() + _TRUSTED_SECONDS

    async def _give_up(self, job: dict[str, Any]) -> None:
        reason = "The job failed, or killed its worker, on every attempt. See the workers' logs."
        await self._runtime.activations.refuse([job["trace"]], reason)

    async def _require_folder(self, identity: str) -> None:
        if identity != await asyncio.to_thread(self._runtime.activations.files.identity):
            raise ConflictError(
                "The worker does not share the gateway's ACTIO_ACTIVATION_FOLDER, "
                "so an erasure could not reach the file."
            )

    async def _replay(self, trace: Trace) -> tuple[ActivationReport, bytes]:
        call = _call_of(trace)
        await self.require_weights(trace.model or "")
        tokens = call.prompt_token_ids + (call.token_ids if self._all_tokens else [])
        self._require_room(tokens)
        states = await self._states(tokens)
        if not self._all_tokens:
            states = states[:, None]
        tensors = {"states": states, "token_ids": np.array(call.prompt_token_ids + call.token_ids)}
        metadata = {
            "format": "1",
            "trace": trace.id,
            "weights": self._model.name,
            "layers": orjson.dumps(self._layers).decode(),
            "prompt_tokens": str(len(call.prompt_token_ids)),
        }
        report = ActivationReport(
            status="saved",
            file=f"{trace.activations}.safetensors",
            weights=self._model.name,
            layers=self._layers,
            shape=[*states.shape],
        )
        return report, await asyncio.to_thread(safetensors.numpy.save, tensors, metadata)

    def _require_room(self, tokens: list[int]) -> None:
        if not weights.can_read(self._model, tokens):
            raise ConflictError(f"{self._model.name} cannot read these {len(tokens):,} tokens.")
        features = self._model.network.config.get_text_config().hidden_size
        size = len(self._layers) * (len(tokens) if self._all_tokens else 1) * features * 4
        if size > _MOST_BYTES:
            raise ConflictError(
                f"The states would take {size >> 20:,} MiB, and a file may have "
                f"{_MOST_BYTES >> 20}. Name fewer ACTIO_ACTIVATION_LAYERS."
            )

    async def _states(self, tokens: list[int]) -> States:
        """Whoever gets the model reads for all who are waiting."""
        own = _Reading(tokens)
        self._waiting.append(own)
        try:
            async with self._using_model:
                if own.states is None:
                    await asyncio.to_thread(self._read, self._unread())
        finally:
            self._waiting.remove(own)
        assert own.states is not None
        return own.states

    def _unread(self) -> list[_Reading]:
        return [reading for reading in self._waiting if reading.states is None]

    def _read(self, batch: list[_Reading]) -> None:
        prompts = [reading.tokens for reading in batch]
        found = self._reader.read(prompts, self._layers, all_positions=self._all_tokens)
        for reading, states in zip(batch, found, strict=True):
            reading.states = np.ascontiguousarray(states)


def _call_of(trace: Trace) -> GenerateStep:
    """The call whose reply was sent."""
    calls = [step for step in trace.steps if isinstance(step, GenerateStep) and step.response]
    if not calls:
        raise ConflictError("The trace keeps no text.")
    contents = (message.get("content") for message in calls[-1].request["messages"])
    if not all(is_text(part) for parts in contents if isinstance(parts, list) for part in parts):
        raise ConflictError("The prompt holds more than text, which its tokens do not stand for.")
    if not calls[-1].prompt_token_ids:
        raise ConflictError(_NO_TOKENS)
    return calls[-1]
