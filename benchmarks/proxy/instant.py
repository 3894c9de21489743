"""An upstream that answers at once. A stream has `max_tokens` chunks, at its model's pace."""

import asyncio
import sys
from typing import Any

import orjson
import uvloop
from aiohttp import web

INSTANT, PACED, SLOW, EXTRACTING = "instant", "paced", "slow", "extracting"
_SECONDS_A_CHUNK = {PACED: 0.002, SLOW: 0.25}
_USAGE = {"prompt_tokens": 50, "completion_tokens": 8, "total_tokens": 58}
_REPLY = "That sounds reasonable, and I would start there."

_asked = {"calls": 0, "characters": 0}


def _envelope(kind: str, model: str, **choice: Any) -> dict[str, Any]:
    choices = [{"index": 0, "finish_reason": None, **choice}]
    return {"id": "chatcmpl-1", "object": kind, "created": 1, "model": model, "choices": choices}


def _event(model: str, **choice: Any) -> bytes:
    return b"data: %b\n\n" % orjson.dumps(_envelope("chat.completion.chunk", model, **choice))


async def _complete(request: web.Request) -> web.StreamResponse:
    body = orjson.loads(sent := await request.read())
    model = body["model"]
    _asked["calls"] += 1
    _asked["characters"] += len(sent)
    if not body.get("stream"):
        fact = f'{{"memory": [{{"text": "Somebody mentioned item {_asked["calls"]}."}}]}}'
        message = {"role": "assistant", "content": fact if model == EXTRACTING else _REPLY}
        whole = _envelope("chat.completion", model, message=message, finish_reason="stop")
        reply = orjson.dumps({**whole, "usage": _USAGE})
        return web.Response(body=reply, content_type="application/json")
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for number in range(body["max_tokens"]):
        await response.write(_event(model, delta={"content": f" word{number}"}))
        if model in _SECONDS_A_CHUNK:
            await asyncio.sleep(_SECONDS_A_CHUNK[model])
    await response.write(_event(model, delta={}, finish_reason="stop") + b"data: [DONE]\n\n")
    return response


async def _models(request: web.Request) -> web.Response:
    return web.json_response({"object": "list", "data": [{"id": INSTANT, "object": "model"}]})


async def _totals(request: web.Request) -> web.Response:
    return web.json_response(_asked)


if __name__ == "__main__":
    app = web.Application(client_max_size=2**26)
    app.add_routes([web.post("/v1/chat/completions", _complete), web.get("/v1/models", _models)])
    app.add_routes([web.get("/asked", _totals)])
    loop, port = uvloop.new_event_loop(), int(sys.argv[1])
    web.run_app(app, host="127.0.0.1", port=port, loop=loop, backlog=2048, print=None)
