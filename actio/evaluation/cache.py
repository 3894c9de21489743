"""An upstream that never sends the same request twice, and counts what each answer cost."""

import asyncio
import hashlib
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from actio.errors import InvalidRequestError, UpstreamError
from actio.models.completion import TOKEN_LIMITS, Json
from actio.models.upstream import Upstream
from actio.settings import Settings

_RETRIES = (1, 4, 16)
_LONGEST_WAIT = 60
_PASSING_FAULTS = (429, 502, 503, 529)
_LASTING_FAULTS = ("upstream_invalid", "upstream_unreachable")
_FIND = """SELECT response, seconds FROM completions_v1
    WHERE key IN (?1, (SELECT key FROM finished_v1 WHERE unlimited = ?2 AND allowed <= ?3))
    ORDER BY key = ?1 DESC"""


@dataclass(slots=True)
class Call:
    request: Json
    response: Json = field(default_factory=dict)
    """Empty if the call failed or was given up."""
    seconds: float = 0
    """How long the upstream took when it was really asked."""
    cached: bool = False


_calls: ContextVar[list[Call] | None] = ContextVar("calls", default=None)


@contextmanager
def metered() -> Iterator[list[Call]]:
    """Collects the calls made inside it, those of the tasks that it starts included."""
    calls: list[Call] = []
    token = _calls.set(calls)
    try:
        yield calls
    finally:
        _calls.reset(token)


def is_cut(completion: Json) -> bool:
    return any(choice.get("finish_reason") == "length" for choice in completion["choices"])


class CachedUpstream(Upstream):
    """Writes each completion to an SQLite file as it arrives. Errors are not kept.

    A reply that ended by itself also answers the same request with a higher token limit.
    """

    def __init__(self, settings: Settings, path: Path, name: str | None = None) -> None:
        """`name` stands for the upstream in the cache, where its address changes between runs."""
        key = settings.upstream_key.get_secret_value() if settings.upstream_key else None
        super().__init__(settings.upstream or "", key, settings.upstream_timeout)
        self.name = name or self.address.rstrip("/")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, isolation_level=None, timeout=30)
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS completions_v1"
                " (key BLOB PRIMARY KEY, response BLOB, seconds REAL);"
                "CREATE TABLE IF NOT EXISTS finished_v1"
                " (unlimited BLOB PRIMARY KEY, allowed INTEGER, key BLOB)"
            )
        except (OSError, sqlite3.Error) as error:
            raise InvalidRequestError(f"cache: cannot use {path}: {error}") from error

    async def complete(self, body: Json) -> Json:
        call = Call(body)
        if (calls := _calls.get()) is not None:
            calls.append(call)
        key, unlimited = self._digest(body), self._digest(body, *TOKEN_LIMITS)
        allowed = next((body[limit] for limit in TOKEN_LIMITS if limit in body), None)
        if found := self._database.execute(_FIND, (key, unlimited, allowed)).fetchone():
            call.response, call.seconds, call.cached = orjson.loads(found[0]), found[1], True
        else:
            await self._send_patiently(call)
            row = key, orjson.dumps(call.response), call.seconds
            self._database.execute("REPLACE INTO completions_v1 VALUES (?, ?, ?)", row)
            if not is_cut(call.response):
                finished = unlimited, allowed, key
                self._database.execute("REPLACE INTO finished_v1 VALUES (?, ?, ?)", finished)
        return call.response

    async def close(self) -> None:
        await super().close()
        self._database.close()

    def _digest(self, body: Json, *ignored: str) -> bytes:
        kept = {name: body[name] for name in body if name not in ignored}
        return hashlib.sha256(orjson.dumps([self.name, kept], option=orjson.OPT_SORT_KEYS)).digest()

    async def _send_patiently(self, call: Call) -> None:
        """A busy upstream says nothing about the model, so it is asked again."""
        for pause in _RETRIES:
            try:
                return await self._send(call)
            except UpstreamError as error:
                if error.status not in _PASSING_FAULTS or error.code in _LASTING_FAULTS:
                    raise
                await asyncio.sleep(error.pause(pause, _LONGEST_WAIT))
        return await self._send(call)

    async def _send(self, call: Call) -> None:
        started = time.perf_counter()
        try:
            call.response = await super().complete(call.request)
        finally:
            call.seconds = time.perf_counter() - started
