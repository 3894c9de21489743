"""The engine's routes."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from actio.errors import ActioError, InvalidRequestError
from actio.models.local.engine import Engine
from actio.models.local.generation import Delta
from actio_engine.chat_request import ChatRequest
from actio_engine.completion import Completion, Json
from actio_engine.preparer import Preparer

_CLIENT_CLOSED_REQUEST = 499


def create_app(engine: Engine) -> FastAPI:
    """The app closes `engine` when it shuts down."""
    model = engine.model
    preparer = Preparer(model)
    started = int(time.time())
    hardware = {"device": model.device.type, "precision": model.precision}

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await asyncio.to_thread(engine.close)

    app = FastAPI(title="Actio engine", lifespan=lifespan, openapi_url=None)
    for kind in (ActioError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _error_response)

    @app.get("/health")
    async def health() -> Json:
        return {"status": "ok", "active": engine.active, **hardware}

    @app.get("/v1/models")
    async def models() -> Json:
        card = {"id": model.name, "object": "model", "created": started, "owned_by": "actio"}
        return {"object": "list", "data": [card | hardware | {"max_model_len": model.max_length}]}

    @app.post("/v1/chat/completions")
    async def chat_completions(http: Request) -> Response:
        request = ChatRequest.parse(await http.body())
        prompt, sampling = await asyncio.to_thread(preparer.prepare, request)
        completion = Completion(request, model.name, prompt, preparer.vocabulary)
        deltas = engine.generate(prompt, sampling, n=request.n, salt=request.cache_salt)
        if request.stream:
            return StreamingResponse(_events(completion, deltas), media_type="text/event-stream")
        return await _unless_disconnected(http, asyncio.create_task(_answer(completion, deltas)))

    return app


async def _answer(completion: Completion, deltas: AsyncGenerator[Delta]) -> Response:
    async with aclosing(deltas):
        async for delta in deltas:
            completion.add(delta)
    return JSONResponse(completion.answer())


async def _events(completion: Completion, deltas: AsyncGenerator[Delta]) -> AsyncIterator[str]:
    yield _frames(completion.opening_chunks())
    try:
        async with aclosing(deltas):
            async for delta in deltas:
                completion.add(delta)
                yield _frames(completion.chunks(delta))
        yield _frames(completion.closing_chunks())
    except ActioError as error:
        yield _frames([error.body()])
    yield "data: [DONE]\n\n"


def _frames(chunks: list[Json]) -> str:
    # ASCII only, because some clients split lines at Unicode's separators too.
    return "".join(f"data: {json.dumps(chunk, separators=(',', ':'))}\n\n" for chunk in chunks)


async def _unless_disconnected(http: Request, answer: asyncio.Task[Response]) -> Response:
    # The body has been read, so the only message left to receive is the disconnect.
    disconnect = asyncio.ensure_future(http.receive())
    try:
        await asyncio.wait([answer, disconnect], return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else Response(status_code=_CLIENT_CLOSED_REQUEST)
    finally:
        answer.cancel()
        disconnect.cancel()


async def _error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, ActioError):
        return JSONResponse(error.body(), error.status)
    if isinstance(error, HTTPException):
        refusal = InvalidRequestError(f"{request.method} {request.url.path}: {error.detail}")
        return JSONResponse(refusal.body(), error.status_code, error.headers)
    return Response(status_code=_CLIENT_CLOSED_REQUEST)
