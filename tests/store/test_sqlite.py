"""SQLite's long jobs, which go on in steps."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from actio.store import Head, Row, sqlite
from tests import services


def holds(store, word):
    return any(word in file.read_bytes() for file in store.file.parent.iterdir())


async def test_a_scrub_outwaits_a_long_reader(store, monkeypatch):
    monkeypatch.setattr(sqlite, "_SCRUB_SECONDS", 0)
    await store.write("t", {"a": b"zanzibar"})

    with closing(sqlite3.connect(store.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM rows").fetchall()
        await store.write("t", {"a": b""})
        await store.scrub()
        await store.write("t", {"b": b"meanwhile"})
        assert holds(store, b"zanzibar")

    await asyncio.to_thread(services.wait_for, lambda: not holds(store, b"zanzibar"))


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
