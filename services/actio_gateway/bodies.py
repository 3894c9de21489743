"""Reads a request's JSON. Work on a large body is done in a thread, so that others are served."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import orjson
from starlette.requests import Request

from actio.errors import InvalidRequestError

T = TypeVar("T")

# Less is dealt with in a few milliseconds, and the thread would only add to them.
_LARGE_BYTES = 2**18
# Few, since each takes its turns at the interpreter from the event loop.
_THREADS = ThreadPoolExecutor(2, "bodies")


async def work_on(body: bytes, work: Callable[[bytes], T]) -> T:
    if len(body) < _LARGE_BYTES:
        return work(body)
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work, body)


async def read_json(request: Request, check: Callable[[Any], T]) -> T:
    """What `check` makes of the body. It may run in a thread, so it must change nothing shared."""
    return await work_on(await request.body(), lambda body: check(_parsed(body)))


async def read_object(request: Request, check: Callable[[dict[str, Any]], T]) -> T:
    return await read_json(request, lambda body: check(_as_object(body)))


def _parsed(body: bytes) -> Any:
    try:
        return orjson.loads(body.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise InvalidRequestError(f"body: is not valid JSON ({error}).", param="body") from None


def _as_object(body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise InvalidRequestError("body: expected a JSON object.", param="body")
    return body
