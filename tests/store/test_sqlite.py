"""SQLite's shared syncs, and its long jobs, which go on in steps."""

import asyncio
import errno
import os
import random
import re
import sqlite3
import threading
from contextlib import closing

import pytest

from actio.errors import UnavailableError
from actio.store import Head, Row, sqlite_scrubber
from actio.store.sqlite import SqliteStore
from tests import services
from tests.store.test_contract import Copy


def holds(store, word):
    return any(word in file.read_bytes() for file in store.file.parent.iterdir())


async def test_a_scrub_outwaits_a_long_reader(store, monkeypatch):
    monkeypatch.setattr(sqlite_scrubber, "_READERS_SECONDS", 0)
    await store.write("t", {"a": b"zanzibar"})

    with closing(sqlite3.connect(store.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM rows").fetchall()
        await store.write("t", {"a": b""})
        await store.scrub()
        await store.write("t", {"b": b"meanwhile"})
        assert holds(store, b"zanzibar")

    await asyncio.to_thread(services.wait_for, lambda: not holds(store, b"zanzibar"))


def numbers_in(store):
    files = b"".join(file.read_bytes() for file in store.file.parent.iterdir())
    return {number.decode() for number in re.findall(rb"<word (\d+)>", files)}


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_scrub_clears_the_copies_that_moved_rows_left(store, monkeypatch, restarted):
    """With `secure_delete` alone, a few of these rows are still in the file."""
    monkeypatch.setattr(sqlite_scrubber, "_REST_SECONDS", 0)
    chance, kept = random.Random(0), {}
    for first in range(0, 12_000, 100):
        sizes = {n: chance.choice([50, 150, 400, 780, 3000]) for n in range(first, first + 100)}
        rows = {str(n): b"x" * size + b"<word %d>" % n for n, size in sizes.items()}
        await store.write("t", rows)
        kept |= rows
        await store.remove("t", erased := chance.sample([*kept], 70))
        for key in erased:
            del kept[key]
    before = await store.changes("t", 0, 12_000)

    await store.scrub()
    if restarted:
        await store.close()
        store = SqliteStore(store.file)
        await store.check_format()
    await store._scrubber._task

    assert await store.changes("t", 0, 12_000) == before
    assert numbers_in(store) <= kept.keys()
    await store.close()


async def test_a_scrub_ends_though_one_step_takes_the_whole_store(store, monkeypatch):
    monkeypatch.setattr(sqlite_scrubber, "_REST_SECONDS", 0)
    await store.write("t", {"large": bytes(2**19)})

    await store.scrub()

    await asyncio.wait_for(store._scrubber._task, 60)
    assert await store.get("t", ["large"]) == [bytes(2**19)]


@pytest.fixture
async def dropping(store):
    """A drop that is under way."""
    await store.write("t", {str(number): b"zanzibar" for number in range(5000)})
    task = asyncio.create_task(store.drop("t"))
    await asyncio.sleep(0)
    await store.write("other", {"a": b"1"})
    assert not task.done()
    return task


async def test_a_large_table_is_gone_at_once_while_others_go_on_writing(store, dropping):
    assert await store.get("t", ["4999"]) == [None]
    assert await store.changes("t", 0, 1) == (Head(), [])
    assert await store.latest("t", None, 1) == []

    await store.write("t", {"new": b"1"})
    await dropping

    assert (await store.changes("t", 0, 10))[1] == [Row(1, "new", b"1")]


async def test_a_drop_that_was_cut_short_is_finished_by_repeating_it(store, dropping):
    dropping.cancel()

    await store.drop("t")
    await store.scrub()

    assert not holds(store, b"zanzibar")


async def test_writers_share_a_sync_and_none_is_answered_before_it(store, monkeypatch):
    copy, released, syncs = Copy(store, "t"), threading.Event(), []
    monkeypatch.setattr(os, "fsync", lambda _: syncs.append(released.wait(10)))
    writes = [
        asyncio.create_task(copy.transact(lambda n=n: ({str(n): b"x"}, n))) for n in range(20)
    ]
    await asyncio.to_thread(services.wait_for, lambda: len(copy.values) == 20)
    # A retry finds its rows there and writes none, but must not say that they are safe.
    writes.append(asyncio.create_task(copy.transact(lambda: ({}, 20))))

    answered, _ = await asyncio.wait(writes, timeout=0.05)
    released.set()

    assert not answered
    assert await asyncio.gather(*writes) == [*range(21)]
    assert syncs == [True, True]


async def test_a_failed_sync_fails_the_write(store, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UnavailableError, match="Input/output error"):
        await store.write("t", {"a": b"1"})
