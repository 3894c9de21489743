"""The store in Redis, shared by any number of gateways and workers.

A table is a hash of values and a sorted set of sequence numbers. It is not a stream because an
entry deleted from a stream stays in its node, and so in every later snapshot: erasure would not
erase. Queues hold only ids, and are streams with a consumer group.
"""

import uuid
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from actio.errors import ConflictError, UnavailableError
from actio.store.base import (
    IMPORTING,
    META,
    PAGE_BYTES,
    PAGE_PARTS,
    Head,
    Job,
    Jobs,
    Part,
    Row,
    StaleWriteError,
    Store,
    UnsafeStoreError,
    holds_data,
    next_page,
)
from actio.store.redis_scripts import SAVED, SCRIPTS, SNAPSHOT
from actio.store.redis_scrubber import RedisScrubber
from actio.store.redis_server import RedisServer

_SNAPSHOT_MILLISECONDS = 60_000


class RedisStore(Store):
    """Nothing is added to a Redis that would lose it, but such a one can still be exported."""

    def __init__(self, url: str, *, may_lose_data: bool = False) -> None:
        self._server = RedisServer(url)
        self._name = self._server.name
        self._accepted = may_lose_data
        self._scrubber = RedisScrubber(self._server, self._run)
        register = self._server.client.register_script
        self._scripts = {name: register(lua) for name, lua in SCRIPTS.items()}

    async def check_format(self) -> None:
        await self._refuse_if_unsafe()
        await super().check_format()
        self._scrubber.resume()

    async def cautions(self) -> list[str]:
        risk, bar = await self._server.risk_of_loss(), await self._server.bar_to_rewriting()
        return [*filter(None, [risk, bar and f"Erased words stay in Redis's files. {bar}"])]

    async def _set(
        self, table: str, rows: Mapping[str, bytes], expect: Head | None, jobs: Jobs, urgent: bool
    ) -> Head:
        await self._refuse_if_unsafe()
        expected = "" if expect is None else f"{expect.epoch}:{expect.seq}"
        pairs = chain(*jobs, chain.from_iterable(rows.items()))
        script = "write_urgently" if urgent else "write"
        head = await self._run(script, table, uuid.uuid4().hex, expected, len(jobs), *pairs)
        if not head:
            raise StaleWriteError(table)
        return Head(head[0].decode(), head[1])

    async def sync(self) -> None:
        """Redis syncs by its own `appendfsync`, for all its clients at once."""

    async def get(self, table: str, keys: Sequence[str]) -> list[bytes | None]:
        return list(await self._run("get", table, *keys)) if keys else []

    async def changes(self, table: str, after: int, limit: int) -> tuple[Head, list[Row]]:
        epoch, seq, rows = await self._run("changes", table, after, limit)
        return Head(epoch.decode(), seq), _rows(rows)

    async def latest(self, table: str, before: int | None, limit: int) -> list[Row]:
        bound = "+inf" if before is None else f"({before}"
        return _rows(await self._run("latest", table, bound, limit))

    async def remove(self, table: str, keys: Sequence[str]) -> None:
        await self._run("remove", table, *keys)

    async def drop(self, table: str) -> None:
        await self._run("drop", table)

    async def tables(self, prefix: str) -> list[str]:
        return sorted(name.decode() for name in await self._run("tables", prefix))

    async def enqueue(self, queue: str, payloads: Sequence[bytes]) -> None:
        await self._run("enqueue", queue, *payloads)

    async def claim(self, queue: str, consumer: str, lease: float) -> Job | None:
        await self._refuse_if_unsafe()
        job = await self._run("claim", queue, consumer, int(lease * 1000))
        return Job(job[0].decode(), job[1], job[2]) if job else None

    async def renew(self, queue: str, consumer: str, job: Job) -> None:
        await self._run("renew", queue, consumer, job.id)

    async def finish(self, queue: str, job: Job) -> None:
        await self._run("finish", queue, job.id)

    async def depth(self, queue: str) -> int:
        return int(await self._run("depth", queue))

    async def scrub(self) -> None:
        await self._scrubber.ask()

    async def snapshot(self) -> AsyncGenerator[Part]:
        snapshot = uuid.uuid4().hex
        found = await self._run("begin_snapshot", snapshot, _SNAPSHOT_MILLISECONDS)
        if found is None:
            raise ConflictError(f"{self._name} is being exported already. Try again in a minute.")
        queues = sorted(queue.decode() for queue in found)
        keys = [SNAPSHOT, SAVED, *(f"{SNAPSHOT}:queue:{queue}" for queue in queues)]

        async def page(script: str, name: str, more: str | int = "") -> Any:
            arguments = (name, snapshot, _SNAPSHOT_MILLISECONDS, PAGE_PARTS, more)
            return await self._run(script, *arguments, keys=keys)

        try:
            for queue in queues:
                start = "-"
                while jobs := await page("snapshot_jobs", queue, start):
                    for _, (_, payload) in jobs:
                        yield Part("job", queue, value=payload)
                    start = f"({jobs[-1][0].decode()}"
            for table in [name for name in await self.tables("") if name != META]:
                while rows := await page("snapshot_rows", table, PAGE_BYTES):
                    for row in _rows(rows):
                        yield Part("row", table, *row)
            while saved := await page("snapshot_saved", ""):
                for part in _saved_parts(saved):
                    yield part
        finally:
            with suppress(UnavailableError):
                await self._run("end_snapshot", snapshot, keys=keys)

    async def restore(self, parts: Iterable[Part]) -> None:
        await self._refuse_if_unsafe()
        epoch = uuid.uuid4().hex
        mark = f"{IMPORTING} {epoch}"

        async def clear() -> None:
            while await self._run("clear_import", epoch, mark):
                pass

        if held := await self._run("begin_import", epoch, mark):
            raise holds_data(self._name, held.decode())
        try:
            await clear()
            remaining = iter(parts)
            while page := next_page(remaining):
                await self._run("import", epoch, mark, *chain.from_iterable(page))
        except BaseException:
            # If Redis itself is gone, the mark stays, and the store refuses to be used.
            with suppress(UnavailableError):
                await clear()
                await self._run("end_import", epoch, mark)
            raise
        await self._run("end_import", epoch, mark)

    async def close(self) -> None:
        await self._scrubber.close()
        await self._server.close()

    async def _refuse_if_unsafe(self) -> None:
        if self._accepted:
            return
        if risk := await self._server.risk_of_loss():
            raise UnsafeStoreError(
                f"{risk} To use it as it is, set ACTIO_REDIS_MAY_LOSE_DATA=true."
            )
        self._accepted = True

    async def _run(self, script: str, *arguments: Any, keys: Sequence[str] = ()) -> Any:
        return await self._server.call(self._scripts[script], keys, arguments)


def _rows(found: list[list[Any]]) -> list[Row]:
    return [Row(seq, key.decode(), value) for seq, key, value in found]


def _saved_parts(saved: list[Any]) -> Iterator[Part]:
    for start in range(0, len(saved), len(Part._fields)):
        kind, name, seq, key, value = saved[start : start + len(Part._fields)]
        if name.decode() != META:
            yield Part(kind.decode(), name.decode(), int(seq), key.decode(), value)
