"""The Redis server itself, as opposed to its keys: how it is set up, and its files.

Managed servers often forbid CONFIG, so this learns what it can from INFO.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError, OutOfMemoryError, RedisError

from actio.errors import InvalidRequestError, UnavailableError
from actio.store.base import FullError, wrong_format
from actio.store.breaker import Breaker
from actio.store.redis_scripts import WRONG_FORMAT

_PATIENCE_SECONDS = 3
_POLL_SECONDS = 0.1


class ForbiddenCommandError(UnavailableError):
    """The command is disabled, or is not this user's to run."""


class _File(NamedTuple):
    command: str
    outcome: str
    """The field of INFO that says how the last run of the command went."""


_LOG = _File("BGREWRITEAOF", "aof_last_bgrewrite_status")
_SNAPSHOT = _File("BGSAVE", "rdb_last_bgsave_status")
_WRITING = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")


class RedisServer:
    def __init__(self, url: str) -> None:
        try:
            # A write whose answer was lost may have been made, so it is never sent again. The
            # breaker keeps the time: on Python 3.11 the client's timeout can swallow a cancel.
            pool = BlockingConnectionPool.from_url(
                url,
                socket_timeout=None,
                socket_connect_timeout=None,
                retry=Retry(NoBackoff(), 0),
            )
        except ValueError:
            # The parser's own words can hold a piece of the password.
            message = "redis: expected redis://[:PASSWORD@]HOST:PORT/0, percent-encoded."
            raise InvalidRequestError(message, param="redis") from None
        address = urlsplit(url)
        self.name = f"Redis at {address.netloc.rpartition('@')[2] or address.path}"
        self.client = Redis.from_pool(pool)
        ping = partial(self._reach, self.client.ping)
        self._breaker = Breaker(self.name, _PATIENCE_SECONDS, ping)

    async def call(self, command: Callable[..., Any], *arguments: Any) -> Any:
        """Run one of the client's commands. Whatever goes wrong is an `UnavailableError`."""
        return await self._breaker(partial(self._reach, command, *arguments))

    async def close(self) -> None:
        self._breaker.close()
        await self.client.aclose()

    async def risk_of_loss(self) -> str | None:
        """How it could lose what it has acknowledged, and the remedy."""
        try:
            info = await self._info()
        except ForbiddenCommandError:
            return f"{self.name} forbids INFO, so it may lose data unnoticed. Allow INFO."
        policy = info.get("maxmemory_policy", "noeviction")
        faults = {}
        if info.get("aof_enabled") == 0:
            faults["`appendonly yes`"] = "loses data when it restarts (appendonly is no)"
        if policy != "noeviction":
            faults["`maxmemory-policy noeviction`"] = (
                f"deletes data when it is full (maxmemory-policy is {policy})"
            )
        remedy = f"Set {' and '.join(faults)} in Redis."
        return f"{self.name} {', and '.join(faults.values())}. {remedy}" if faults else None

    async def bar_to_rewriting(self) -> str | None:
        """Why `rewrite_files` would be refused. It rewrites nothing."""
        try:
            for file in await self._files():
                with suppress(FullError):
                    await self._send(self._rehearse, file)
        except ForbiddenCommandError as error:
            return error.message
        return None

    async def rewrite_files(self, meanwhile: Callable[[], Awaitable[None]]) -> None:
        """When this returns, the files hold no value that was replaced before it was called."""
        for file in await self._files():
            # One that is under way began too early, and Redis runs one at a time.
            before = await self._at_rest(meanwhile)
            while not await self._start(file):
                before = await self._at_rest(meanwhile)
            after = await self._at_rest(meanwhile)
            if after.get(file.outcome) != "ok" or after.get("run_id") != before.get("run_id"):
                raise UnavailableError(f"{self.name} failed to finish {file.command}. See its log.")

    async def _files(self) -> list[_File]:
        info = await self._info()
        try:
            # A snapshot is not asked of a server that makes none: it would be one more copy.
            schedule = await self.call(self.client.config_get, "save")
            saves = info.get("rdb_saves") or schedule.get("save") != ""
        except UnavailableError:  # Each provider has its own words for refusing CONFIG.
            saves = True
        return [
            file for file, kept in ((_LOG, info.get("aof_enabled")), (_SNAPSHOT, saves)) if kept
        ]

    async def _start(self, file: _File) -> bool:
        """False if someone else started to write a file first."""
        try:
            await self._send(self.client.execute_command, file)
        except UnavailableError as error:
            if "in progress" in error.message or "child process is active" in error.message:
                return False
            raise
        return True

    async def _send(self, how: Callable[[str], Any], file: _File) -> None:
        try:
            await self.call(how, file.command)
        except ForbiddenCommandError:
            raise ForbiddenCommandError(
                f"{self.name} forbids {file.command}. Allow it, or have its operator run it."
            ) from None

    async def _rehearse(self, command: str) -> None:
        """Redis checks a command as it joins a transaction, and this one is then discarded."""
        async with self.client.client() as connection:
            send: Callable[[str], Awaitable[object]] = connection.execute_command
            await send("MULTI")
            try:
                await send(command)
            finally:
                await send("DISCARD")

    async def _at_rest(self, meanwhile: Callable[[], Awaitable[None]]) -> dict[str, Any]:
        while any(map((info := await self._info()).get, _WRITING)):
            await meanwhile()
            await asyncio.sleep(_POLL_SECONDS)
        return info

    async def _info(self) -> dict[str, Any]:
        return dict(await self.call(self.client.info))

    async def _reach(self, command: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return await command(*arguments)
        except (RedisError, OSError) as error:
            cause = str(error).partition(" script: ")[0]
            if cause.startswith(WRONG_FORMAT):
                raise wrong_format(cause.removeprefix(WRONG_FORMAT)) from None
            message = f"{self.name} failed: {cause}"
            # Redis 6 wraps a script's errors in one of its own.
            if isinstance(error, OutOfMemoryError) or "-OOM " in cause:
                raise FullError(message) from error
            if isinstance(error, NoPermissionError) or cause.startswith("unknown command"):
                raise ForbiddenCommandError(message) from error
            raise UnavailableError(message) from error
