"""Erased words leave the files of a real Redis."""

import asyncio
from contextlib import AsyncExitStack, aclosing, suppress
from types import SimpleNamespace

import psutil
import pytest
import redis

from actio.settings import Settings
from actio.store import redis_scrubber, store_for
from tests import services

SAVING = ("--save", "3600 1")


@pytest.fixture
async def start(tmp_path, monkeypatch):
    monkeypatch.setattr(redis_scrubber, "_LEAST_REST_SECONDS", 0.3)
    monkeypatch.setattr(redis_scrubber, "_REST_RATIO", 0)
    monkeypatch.setattr(redis_scrubber, "_TROUBLE_SECONDS", 0.1)

    def start(*flags):
        # Compression would hide words from the search.
        flags = ("--rdbcompression", "no", *flags)
        url = running.enter_context(services.redis_server(tmp_path, flags=flags))

        def connect():
            store = store_for(Settings(redis=url))
            running.push_async_callback(store.close)
            return store

        def holds(word):
            with suppress(FileNotFoundError):
                return any(word in f.read_bytes() for f in tmp_path.rglob("*") if f.is_file())
            return True

        client = running.enter_context(redis.Redis.from_url(url))
        return SimpleNamespace(connect=connect, client=client, holds=holds)

    async with AsyncExitStack() as running:
        yield start


async def until(condition):
    await asyncio.to_thread(services.wait_for, condition)


async def erase(store, key):
    await store.write("t", {key: b""})
    await store.scrub()


@pytest.mark.parametrize(
    "flags", [(), SAVING, (*SAVING, "--rename-command", "CONFIG", "")], ids=str
)
async def test_erased_words_leave_the_log_and_the_snapshot(start, flags, tmp_path):
    server = start(*flags)
    store = server.connect()
    await store.write("t", {"a": b"zanzibar", "b": b"timbuktu"})
    if flags:
        server.client.save()
    assert server.holds(b"zanzibar")

    await erase(store, "a")

    await until(lambda: not server.client.exists("actio:scrub"))
    await until(lambda: not server.holds(b"zanzibar"))
    assert server.holds(b"timbuktu")
    assert (tmp_path / "dump.rdb").exists() == bool(flags)


@pytest.mark.parametrize("command", ["BGREWRITEAOF", "BGSAVE"])
async def test_a_rewrite_that_began_before_the_erasure_is_not_enough(start, command):
    server = start(*SAVING, "--rdb-key-save-delay", "100000")
    store = server.connect()
    await store.write("t", {"a": b"zanzibar"})
    server.client.execute_command(command)

    await erase(store, "a")

    await until(lambda: not server.client.exists("actio:scrub"))
    await until(lambda: not server.holds(b"zanzibar"))


async def test_an_erasure_during_our_own_rewrite_gets_another(start):
    server = start("--rdb-key-save-delay", "100000")
    one, other = server.connect(), server.connect()
    await one.write("t", {"a": b"zanzibar", "b": b"timbuktu"})
    await erase(one, "a")
    await until(lambda: server.client.info()["aof_rewrite_in_progress"])

    await erase(other, "b")

    await until(lambda: not server.client.exists("actio:scrub"))
    await until(lambda: not server.holds(b"timbuktu"))


async def test_many_edits_on_many_gateways_share_rewrites(start, monkeypatch):
    monkeypatch.setattr(redis_scrubber, "_LEAST_REST_SECONDS", 600)
    server = start()
    stores = [server.connect() for _ in range(3)]
    forks = server.client.info()["total_forks"]

    for number in range(150):
        await stores[number % 3].write("t", {str(number): b"zanzibar"})
        await erase(stores[number % 3], str(number))
    await asyncio.sleep(0.6)

    assert server.client.info()["total_forks"] == forks + 1
    await stores[0].close()
    await until(lambda: not server.holds(b"zanzibar"))


async def test_the_next_process_answers_the_call_of_one_that_died(start, monkeypatch):
    server = start()
    dead = server.connect()
    monkeypatch.setattr(dead._scrubber, "resume", lambda: None)
    await dead.write("t", {"a": b"zanzibar"})
    await erase(dead, "a")

    await server.connect().check_format()

    await until(lambda: not server.holds(b"zanzibar"))


async def test_the_rows_that_an_export_kept_are_scrubbed_after_it(start):
    server = start()
    store = server.connect()
    await store.write("s", {"a": b"first"})
    await store.write("t", {"a": b"zanzibar"})

    async with aclosing(store.snapshot()) as parts:
        await anext(parts)
        await erase(store, "a")
        await asyncio.sleep(0.6)

    await until(lambda: not server.holds(b"zanzibar"))


async def test_a_rewrite_that_fails_is_tried_again(start, caplog):
    server = start("--rdb-key-save-delay", "200000")
    store = server.connect()
    await store.write("t", {"a": b"zanzibar"})
    await erase(store, "a")

    await until(lambda: server.client.info()["aof_rewrite_in_progress"])
    [child] = psutil.Process(server.client.info()["process_id"]).children()
    child.kill()

    await until(lambda: not server.holds(b"zanzibar"))
    assert "failed to finish BGREWRITEAOF" in caplog.text


@pytest.mark.parametrize(
    "flags",
    [
        ("--rename-command", "BGREWRITEAOF", ""),
        ("--user", "default", "on", "nopass", "~*", "+@all", "-@admin"),
    ],
    ids=["disabled", "not permitted"],
)
async def test_a_server_that_forbids_rewrites_is_reported_once(start, flags, caplog):
    store = start(*flags).connect()

    for _ in range(3):
        await erase(store, "a")
        await store._scrubber._task

    [record] = caplog.records
    assert "forbids BGREWRITEAOF" in record.message
    assert ["forbids BGREWRITEAOF" in caution for caution in await store.cautions()] == [True]


async def test_asking_whether_it_may_rewrite_rewrites_nothing(start):
    server = start(*SAVING)
    forks = server.client.info()["total_forks"]

    assert await server.connect().cautions() == []
    assert server.client.info()["total_forks"] == forks
