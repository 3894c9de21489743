"""The store in Redis, shared by any number of gateways and workers.

A table is a hash of values and a sorted set of sequence numbers. It is not a stream because an
entry deleted from a stream stays in its node, and so in every later snapshot: erasure would not
erase. Queues hold only ids, and are streams with a consumer group.
"""

import uuid
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from actio.errors import InvalidRequestError, UnavailableError
from actio.store.base import Head, Job, Row, StaleWriteError, Store

_TABLES = "actio:tables"
_TIMEOUT_SECONDS = 10

_READ_HEAD = """
local head = redis.call('HMGET', KEYS[1], 'epoch', 'seq')
local epoch, seq = head[1] or '', tonumber(head[2] or 0)
"""
_WITH_VALUES = """
local rows = {}
for i = 1, #found, 2 do
  rows[#rows + 1] = {tonumber(found[i + 1]), found[i], redis.call('HGET', KEYS[2], found[i])}
end
"""
_SCRIPTS = {
    "write": _READ_HEAD
    + """
if ARGV[3] ~= '' and ARGV[3] ~= epoch .. ':' .. seq then return {} end
if #ARGV == 3 then return {epoch, seq} end
if epoch == '' then epoch = ARGV[2]; redis.call('SADD', KEYS[4], ARGV[1]) end
for i = 4, #ARGV, 2 do
  seq = seq + 1
  redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1])
  redis.call('ZADD', KEYS[3], seq, ARGV[i])
end
redis.call('HSET', KEYS[1], 'epoch', epoch, 'seq', seq)
return {epoch, seq}
""",
    "changes": _READ_HEAD
    + """
local found = redis.call(
  'ZRANGEBYSCORE', KEYS[3], '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
"""
    + _WITH_VALUES
    + "return {epoch, seq, rows}",
    "latest": """
local found = redis.call(
  'ZREVRANGEBYSCORE', KEYS[3], ARGV[1], '-inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
"""
    + _WITH_VALUES
    + "return rows",
    "remove": """
for _, key in ipairs(ARGV) do
  redis.call('HDEL', KEYS[2], key)
  redis.call('ZREM', KEYS[3], key)
end
""",
    "drop": """
redis.call('DEL', KEYS[1], KEYS[2], KEYS[3])
redis.call('SREM', KEYS[4], ARGV[1])
""",
    "enqueue": "for _, job in ipairs(ARGV) do redis.call('XADD', KEYS[1], '*', 'job', job) end",
    # The group is made from id 0 on demand, so jobs queued before any worker, or after Redis
    # came back empty, are all seen.
    "claim": """
if redis.call('EXISTS', KEYS[1]) == 0 then return {} end
if #redis.call('XINFO', 'GROUPS', KEYS[1]) == 0 then
  redis.call('XGROUP', 'CREATE', KEYS[1], 'workers', '0')
end
local lapsed = redis.call('XPENDING', KEYS[1], 'workers', 'IDLE', ARGV[2], '-', '+', 1)[1]
if lapsed then
  local entry = redis.call('XCLAIM', KEYS[1], 'workers', ARGV[1], 0, lapsed[1])[1]
  return {entry[1], entry[2][2], lapsed[4] + 1}
end
local fresh = redis.call(
  'XREADGROUP', 'GROUP', 'workers', ARGV[1], 'COUNT', 1, 'STREAMS', KEYS[1], '>')
if not fresh then return {} end
local entry = fresh[1][2][1]
return {entry[1], entry[2][2], 1}
""",
    "renew": "redis.pcall('XCLAIM', KEYS[1], 'workers', ARGV[1], 0, ARGV[2], 'JUSTID')",
    "finish": """
redis.call('XACK', KEYS[1], 'workers', ARGV[1])
redis.call('XDEL', KEYS[1], ARGV[1])
""",
}


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url, socket_timeout=_TIMEOUT_SECONDS, socket_connect_timeout=_TIMEOUT_SECONDS
            )
        except ValueError as error:
            raise InvalidRequestError(f"redis: {error}.", param="redis") from error
        address = urlsplit(url)
        self._address = address.netloc.rpartition("@")[2] or address.path
        self._redis = Redis.from_pool(pool)
        self._scripts = {name: self._redis.register_script(lua) for name, lua in _SCRIPTS.items()}

    async def write(
        self, table: str, rows: Mapping[str, bytes], *, expect: Head | None = None
    ) -> Head:
        expected = "" if expect is None else f"{expect.epoch}:{expect.seq}"
        arguments = [table, uuid.uuid4().hex, expected, *chain.from_iterable(rows.items())]
        head = await self._script("write", _table_keys(table), arguments)
        if not head:
            raise StaleWriteError(table)
        return Head(head[0].decode(), head[1])

    async def get(self, table: str, keys: Sequence[str]) -> list[bytes | None]:
        return list(await self._command("HMGET", _table_keys(table)[1], *keys)) if keys else []

    async def changes(self, table: str, after: int, limit: int) -> tuple[Head, list[Row]]:
        epoch, seq, rows = await self._script("changes", _table_keys(table), [after, limit])
        return Head(epoch.decode(), seq), _rows(rows)

    async def latest(self, table: str, before: int | None, limit: int) -> list[Row]:
        bound = "+inf" if before is None else f"({before}"
        return _rows(await self._script("latest", _table_keys(table), [bound, limit]))

    async def remove(self, table: str, keys: Sequence[str]) -> None:
        await self._script("remove", _table_keys(table), keys)

    async def drop(self, table: str) -> None:
        await self._script("drop", _table_keys(table), [table])

    async def tables(self, prefix: str) -> list[str]:
        names = (name.decode() for name in await self._command("SMEMBERS", _TABLES))
        return sorted(name for name in names if name.startswith(prefix))

    async def enqueue(self, queue: str, payloads: Sequence[bytes]) -> None:
        await self._script("enqueue", [_queue_key(queue)], payloads)

    async def claim(self, queue: str, consumer: str, lease: float) -> Job | None:
        job = await self._script("claim", [_queue_key(queue)], [consumer, int(lease * 1000)])
        return Job(job[0].decode(), job[1], job[2]) if job else None

    async def renew(self, queue: str, consumer: str, job: Job) -> None:
        await self._script("renew", [_queue_key(queue)], [consumer, job.id])

    async def finish(self, queue: str, job: Job) -> None:
        await self._script("finish", [_queue_key(queue)], [job.id])

    async def depth(self, queue: str) -> int:
        return int(await self._command("XLEN", _queue_key(queue)))

    async def scrub(self) -> None:
        """Nothing: when Redis rewrites its files is its operator's choice."""

    async def close(self) -> None:
        await self._redis.aclose()

    async def _script(self, name: str, keys: Sequence[str], arguments: Sequence[Any]) -> Any:
        return await self._reach(self._scripts[name](keys, arguments))

    async def _command(self, *words: str) -> Any:
        return await self._reach(self._redis.execute_command(*words))  # type: ignore[no-untyped-call]

    async def _reach(self, call: Any) -> Any:
        try:
            return await call
        except (RedisError, OSError) as error:
            raise UnavailableError(f"Redis at {self._address} failed: {error}") from error


def _table_keys(table: str) -> list[str]:
    return [f"actio:head:{table}", f"actio:rows:{table}", f"actio:order:{table}", _TABLES]


def _queue_key(queue: str) -> str:
    return f"actio:queue:{queue}"


def _rows(found: list[list[Any]]) -> list[Row]:
    return [Row(seq, key.decode(), value) for seq, key, value in found]
