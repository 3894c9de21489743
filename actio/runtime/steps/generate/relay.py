"""Passes a stream on as it comes, and gathers it for the check and the trace."""

from collections.abc import AsyncIterator

import orjson

from actio.errors import UpstreamError
from actio.models.completion import Assembler, Json
from actio.models.sse import DONE
from actio.models.upstream import refusal
from actio.runtime.steps.compose import Prompt
from actio.runtime.steps.generate.token_ids import take_token_ids
from actio.runtime.traces.trace import GenerateStep
from actio.runtime.turn import Sink, Turn


async def relay(
    packets: AsyncIterator[list[bytes]], sink: Sink, turn: Turn, prompt: Prompt, step: GenerateStep
) -> Json:
    """The completion that the stream spelled. `[DONE]` is left to whoever records the reply."""
    assembler = Assembler()
    done = False
    try:
        # Reading on after [DONE] lets the connection be used again.
        async for events in packets:
            outgoing = []
            try:
                for raw in events:
                    done = done or raw == DONE
                    if raw and not done and (kept := _pass_on(raw, assembler, turn, prompt, step)):
                        outgoing.append(kept)
            finally:
                if outgoing:
                    step.first_chunk_ms = step.first_chunk_ms or turn.elapsed_ms
                    await sink(outgoing)
    finally:
        step.response = assembler.completion()
    if not (done or assembler.finished):
        raise UpstreamError("The upstream's stream ended early.", code="upstream_disconnected")
    return step.response


def _pass_on(
    raw: bytes, assembler: Assembler, turn: Turn, prompt: Prompt, step: GenerateStep
) -> bytes | None:
    try:
        chunk = orjson.loads(raw)
        if chunk.get("error") or chunk.get("object") == "error":
            raise refusal(raw, _status_in(chunk))
        assembler.add(chunk)
        if prompt.recipe.token_ids:
            chunk = take_token_ids(chunk, turn, step)
            raw = orjson.dumps(chunk)
    except (orjson.JSONDecodeError, AttributeError, TypeError) as error:
        message = "The upstream's stream held something other than a chunk."
        raise UpstreamError(message, code="upstream_invalid") from error
    if turn.wants_usage or not chunk.get("usage"):
        return raw
    if not chunk.get("choices"):
        return None
    if prompt.body.get("stream_options") == turn.fields.get("stream_options"):
        return raw
    return orjson.dumps({name: value for name, value in chunk.items() if name != "usage"})


def _status_in(chunk: Json) -> int:
    error = chunk.get("error") or chunk
    code = error.get("code") if isinstance(error, dict) else None
    return code if isinstance(code, int) and 400 <= code < 600 else 502
