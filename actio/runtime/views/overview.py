"""Traffic, time and faults over a period, counted from the traces of every process."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import get_args

import numpy as np
from pydantic import BaseModel, Field

from actio.runtime.jobs import queues
from actio.runtime.traces.index import Entry
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import Status
from actio.store import Store
from actio.supports import SUPPORT_NAMES, SupportName

_INTERVALS = 48


class Percentiles(BaseModel):
    p50: float
    p95: float


class Interval(BaseModel):
    start: datetime
    end: datetime
    requests: int
    failed: int
    added_ms: Percentiles | None


class Overview(BaseModel):
    since: datetime
    until: datetime
    requests: int
    refused: int = Field(description="Of the failed ones, those that Actio itself turned away.")
    partial: bool = Field(description="The period has more traces than are counted.")
    statuses: dict[Status, int]
    supports: dict[SupportName, int] = Field(description="Requests to which each added a note.")
    unsupported: int = Field(description="Requests to which none did.")
    ms: Percentiles | None
    added_ms: Percentiles | None
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int
    intervals: list[Interval] = Field(description="Oldest first. The two ends are shorter.")
    queues: dict[str, int] = Field(description="Jobs waiting or running now, for all spaces.")


async def overview(log: TraceLog, store: Store, hours: float, space: str | None) -> Overview:
    until = datetime.now(UTC)
    since = until - timedelta(hours=hours)
    index = await log.newest()
    entries = index.select({"space": space} if space else {}, since=since, until=until)
    partial = index.is_full and not index.select({}, until=since)
    depths = {queue: await store.depth(queue) for queue in queues.ALL}
    # Counting 100,000 traces takes a fifth of a second, which replies must not wait for.
    return await asyncio.to_thread(_count, entries, since, until, partial, depths)


def _count(
    entries: list[Entry], since: datetime, until: datetime, partial: bool, depths: dict[str, int]
) -> Overview:
    width = (until - since) / _INTERVALS
    # Intervals meet at round times, so that they hold still from one look to the next.
    start = since - (since - datetime.fromtimestamp(0, UTC)) % width
    edges = [since, *(start + width * (n + 1) for n in range(_INTERVALS)), until]
    grouped: list[list[Entry]] = [[] for _ in edges[1:]]
    for entry in entries:
        grouped[min((entry.time - start) // width, _INTERVALS)].append(entry)
    served = [entry for entry in entries if not entry.refused]
    statuses = Counter(entry.status for entry in entries)
    mixes = Counter(entry.supports for entry in entries)
    return Overview(
        since=since,
        until=until,
        requests=len(entries),
        refused=len(entries) - len(served),
        partial=partial,
        statuses={status: statuses[status] for status in get_args(Status)},
        supports={name: sum(mixes[m] for m in mixes if name in m) for name in SUPPORT_NAMES},
        unsupported=mixes[()],
        ms=_percentiles([entry.ms for entry in served]),
        added_ms=_percentiles([entry.added_ms for entry in served]),
        prompt_tokens=sum(entry.prompt_tokens for entry in entries),
        completion_tokens=sum(entry.completion_tokens for entry in entries),
        cached_tokens=sum(entry.cached_tokens for entry in entries),
        intervals=[*map(_interval, edges, edges[1:], grouped)],
        queues=depths,
    )


def _interval(start: datetime, end: datetime, entries: Sequence[Entry]) -> Interval:
    return Interval(
        start=start,
        end=end,
        requests=len(entries),
        failed=sum(entry.status == "failed" for entry in entries),
        added_ms=_percentiles([entry.added_ms for entry in entries if not entry.refused]),
    )


def _percentiles(values: Sequence[float]) -> Percentiles | None:
    if not values:
        return None
    p50, p95 = np.percentile(values, [50, 95]).round(3)
    return Percentiles(p50=p50, p95=p95)
