"""An upstream on a real socket that answers as a test tells it to. For protocol and fault tests."""

import asyncio
import json
import socket
import threading
from collections import deque

from aiohttp import web

MODEL = "scripted"
USAGE = {"prompt_tokens": 11, "completion_tokens": 3, "total_tokens": 14}


def completion(content="Fine.", finish_reason="stop", **message):
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    envelope = {"id": "cmpl-1", "object": "chat.completion", "created": 1, "model": MODEL}
    return {**envelope, "choices": [choice], "usage": USAGE}


def chunk(delta=None, finish_reason=None, index=0, **fields):
    choice = {"index": index, "delta": delta or {}, "finish_reason": finish_reason}
    envelope = {"id": "cmpl-1", "object": "chat.completion.chunk", "created": 1, "model": MODEL}
    return {**envelope, "choices": [choice], **fields}


def event(data):
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return f"data: {text}\n\n".encode()


def error(status, message, **headers):
    body = {"error": {"message": message, "type": "BadRequestError", "param": None, "code": status}}
    return web.json_response(body, status=status, headers=headers)


class Packets(list):
    """A stream, sent piece by piece: bytes are written, `STALL` waits for ever, `CUT` hangs up."""


STALL = object()
CUT = object()


class ScriptedUpstream:
    """Answers from `script`, then with `default`. `requests` holds every body that it was sent.

    An answer is a text (streamed if the request asks), a completion, `Packets`, an aiohttp
    response, `STALL`, or a function from the request's body to one of these. With a
    `threading.Event` before it in a list, or among `Packets`, it waits until that is set.
    """

    def __init__(self):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}/v1"
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self.reset()

    def reset(self):
        self.requests = []
        self.headers = []
        self.script = deque()
        self.default = "Fine."
        self.listing = lambda headers: None
        self.stalled = threading.Event()
        self.hung_up = threading.Event()

    def answer(self, *answers):
        self.script.extend(answers)

    @property
    def prompt(self):
        """The text of all the messages of the last request."""
        contents = (message.get("content") or "" for message in self.requests[-1]["messages"])
        return "\n".join(c if isinstance(c, str) else json.dumps(c) for c in contents)

    def __enter__(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_get("/v1/models", self._models)
        for route in ("chat/completions", "completions", "embeddings"):
            app.router.add_post(f"/v1/{route}", self._complete)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        self._thread.start()
        self._run(self._runner.setup())
        self._run(web.SockSite(self._runner, self._socket).start())
        return self

    def __exit__(self, *exception):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _models(self, request):
        if (answer := self.listing(request.headers)) is not None:
            return answer
        model = {"id": MODEL, "object": "model", "created": 1, "owned_by": "tests"}
        return web.json_response({"object": "list", "data": [model]})

    async def _complete(self, request):
        body = await request.json()
        self.requests.append(body)
        self.headers.append(dict(request.headers))
        answer = self.script.popleft() if self.script else self.default
        if type(answer) is list:
            await self._pause(answer[0])
            answer = answer[1]
        if callable(answer):
            answer = answer(body)
        if isinstance(answer, str):
            answer = _streamed(answer, body) if body.get("stream") else completion(answer)
        if answer is STALL:
            await self._stall()
        if isinstance(answer, Packets):
            return await self._send(request, answer)
        return web.json_response(answer) if isinstance(answer, dict) else answer

    async def _send(self, request, packets):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for packet in packets:
            if packet is STALL:
                await self._stall()
            elif isinstance(packet, threading.Event):
                await self._pause(packet)
            elif packet is CUT:
                request.transport.close()
            else:
                await self._write(response, packet)
        return response

    async def _write(self, response, packet):
        try:
            await response.write(packet)
            await asyncio.sleep(0.001)
        except (asyncio.CancelledError, ConnectionError):
            # A quick client is gone before the stall that follows has begun.
            self.hung_up.set()
            raise

    async def _pause(self, until):
        self.stalled.set()
        await asyncio.to_thread(until.wait, 60)

    async def _stall(self):
        self.stalled.set()
        try:
            await asyncio.Event().wait()
        finally:
            self.hung_up.set()


def _streamed(text, body):
    pieces = [text[i : i + 4] for i in range(0, len(text), 4)]
    chunks = [chunk({"role": "assistant"}), *(chunk({"content": piece}) for piece in pieces)]
    chunks.append(chunk(finish_reason="stop"))
    if (body.get("stream_options") or {}).get("include_usage"):
        chunks.append(chunk(choices=[], usage=USAGE))
    return Packets([*map(event, chunks), event("[DONE]")])
