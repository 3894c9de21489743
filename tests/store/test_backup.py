"""Export and import, from each store to each."""

import asyncio
import gzip
import random
from contextlib import aclosing

import pytest
import redis

from actio.errors import ConflictError, InvalidRequestError, UnavailableError
from actio.settings import Settings
from actio.store import base, store_for
from actio.store.backup import export_store, import_store, read_parts
from actio.store.base import Part

KINDS = ["sqlite", "redis"]


@pytest.fixture
async def new_store(tmp_path, redis_url):
    opened = []

    def new(kind):
        url = f"{redis_url[:-1]}{len(opened)}" if kind == "redis" else None
        opened.append(store_for(Settings(data=tmp_path / str(len(opened)), redis=url)))
        return opened[-1]

    yield new
    for store in opened:
        await store.close()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "actio.jsonl.gz"


async def filled(store):
    await store.check_format()
    await store.write("t", {"a": b"1", "b": b"\x00\xff\r\n", "键 /:": "值\u2028\n".encode()})
    await store.write("t", {"a": b"", "gone": b"x"})
    await store.remove("t", ["gone"])
    await store.write("emptied", {"a": b"1"})
    await store.remove("emptied", ["a"])
    await store.write("long", {str(n): b"%d" % n for n in range(1200)})
    await store.enqueue("q", [b"done", b"held", *(b"%d" % n for n in range(3))])
    await store.finish("q", await store.claim("q", "w", 60))
    await store.claim("q", "w", 60)
    return store


async def tables_of(store):
    found = {name: await store.changes(name, 0, 10_000) for name in await store.tables("")}
    return {name: (head.seq, rows) for name, (head, rows) in found.items() if name != "meta"}


async def jobs_of(store):
    payloads = []
    while job := await store.claim("q", "w", 60):
        payloads.append(job.payload)
    return payloads


@pytest.mark.parametrize("to", KINDS)
@pytest.mark.parametrize("origin", KINDS)
async def test_nothing_is_lost_on_the_way(new_store, file, origin, to):
    source, target = await filled(new_store(origin)), new_store(to)

    exported = await export_store(source, file)

    assert exported == await import_store(target, file) == {"table": 3, "row": 1203, "job": 4}
    assert await tables_of(target) == await tables_of(source)
    assert await jobs_of(target) == [b"held", b"0", b"1", b"2"]
    assert (await target.write("t", {"next": b"1"})).seq == 6
    assert await target.get("meta", ["format"]) == [b"1"]
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
async def test_a_snapshot_is_of_one_instant(new_store, monkeypatch, kind, seed):
    monkeypatch.setattr(base, "PAGE_PARTS", 3)
    monkeypatch.setattr("actio.store.redis.PAGE_PARTS", 3)
    store, copy, dice = new_store(kind), new_store("sqlite"), random.Random(seed)

    async def meddle(*others):
        table, keys = f"t{dice.randrange(8)}", [str(dice.randrange(20)) for _ in range(3)]
        rows = {key: dice.randbytes(4) for key in keys}
        changes = [lambda: store.write(table, rows)] * 4 + [lambda: store.remove(table, keys)]
        await dice.choice([*changes, *(lambda do=do: do(table) for do in others)])()

    async def swap_a_job(_):
        await store.enqueue("q", [b"later"])
        await store.finish("q", await store.claim("q", "w", 60))

    for _ in range(40):
        await meddle()
    jobs = [b"%d" % n for n in range(7)]
    await store.enqueue("q", jobs)
    before, parts = await tables_of(store), []

    async for part in store.snapshot():
        parts.append(part)
        await meddle(store.drop, swap_a_job)

    await copy.restore(parts)
    assert await tables_of(copy) == before != await tables_of(store)
    assert await jobs_of(copy) == jobs
    assert len(parts) == len(jobs) + sum(1 + len(rows) for _, rows in before.values())


async def test_redis_is_exported_when_full_by_one_at_a_time_and_left_clean(
    new_store, file, redis_url
):
    store = await filled(new_store("redis"))
    with redis.Redis.from_url(redis_url) as client:
        keys = set(client.keys())
        async with aclosing(store.snapshot()) as first:
            await anext(first)
            with pytest.raises(ConflictError, match="being exported already"):
                await export_store(store, file)
        client.config_set("maxmemory", 1)
        try:
            assert (await export_store(store, file))["row"] == 1203
        finally:
            client.config_set("maxmemory", 0)
        assert set(client.keys()) == keys


async def test_an_export_from_sqlite_does_not_make_an_erasure_fail(new_store, monkeypatch):
    monkeypatch.setattr("actio.store.sqlite_scrubber._READERS_SECONDS", 0)
    store = await filled(new_store("sqlite"))

    async with aclosing(store.snapshot()) as parts:
        await anext(parts)
        await store.write("t", {"b": b""})
        await store.scrub()

        assert await store.get("t", ["b"]) == [b""]


async def test_a_failed_export_leaves_the_last_one(new_store, file, redis_url):
    store = await filled(new_store("redis"))
    await export_store(store, file)
    last, snapshot = file.read_bytes(), store.snapshot

    async def lapsing():
        async for part in snapshot():
            with redis.Redis.from_url(redis_url) as client:
                client.delete("actio:snapshot")
            yield part

    store.snapshot = lapsing
    with pytest.raises(UnavailableError, match="lapsed"):
        await export_store(store, file)

    assert ([*file.parent.glob("*actio.jsonl*")], file.read_bytes()) == ([file], last)


async def test_an_export_replaces_no_other_kind_of_file(new_store):
    store = await filled(new_store("sqlite"))

    with pytest.raises(InvalidRequestError, match="not an earlier export"):
        await export_store(store, store.file)


def repacked(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda packed: packed[: len(packed) // 2], "cut short"),
        (lambda packed: packed[:-4], "cut short"),
        (lambda packed: packed[:3000] + b"\0" * 9 + packed[3009:], "damaged"),
        (lambda packed: packed * 2, "comes after the checksum"),
        (lambda packed: b"", "not a file that"),
        (lambda packed: b'{"format": 1, "events": []}', "not a file that"),
        (repacked(lambda text: text[: text.rindex(b"{")]), "cut short"),
        (repacked(lambda text: text.replace(b'"1199"}', b'"1198"}')), "checksum"),
        (repacked(lambda text: text.replace(b'"seq":1,', b'"seq":[],')), r"line \d+ is damaged"),
        (repacked(lambda text: text.replace(b'"format":1', b'"format":2')), "format 2.*Upgrade"),
    ],
)
async def test_a_bad_file_changes_nothing(new_store, file, spoil, complaint):
    await export_store(await filled(new_store("sqlite")), file)
    file.write_bytes(spoil(file.read_bytes()))
    target = new_store("redis")

    with pytest.raises(InvalidRequestError, match=complaint):
        await import_store(target, file)

    assert await target.tables("") == []


async def test_a_file_that_was_unpacked_on_windows_is_read(new_store, file):
    await export_store(await filled(new_store("sqlite")), file)
    parts = [*read_parts(file)]

    file.write_bytes(b"\xef\xbb\xbf" + gzip.decompress(file.read_bytes()).replace(b"\n", b"\r\n"))

    assert [*read_parts(file)] == parts


@pytest.mark.parametrize("held", ["row", "job"])
@pytest.mark.parametrize("kind", KINDS)
async def test_a_store_that_holds_data_is_left_alone(new_store, kind, held):
    store = new_store(kind)
    await store.check_format()
    await (store.write("q", {"k": b"v"}) if held == "row" else store.enqueue("q", [b"j"]))
    before = await tables_of(store)

    with pytest.raises(ConflictError, match="holds data already, such as `q`"):
        await store.restore([Part("table", "t", 1)])

    assert (await tables_of(store), await store.depth("q")) == (before, held == "job")


def many_parts(then):
    yield Part("job", "q", value=b"j")
    yield from (Part("row", "half", n, str(n), b"v") for n in range(1, 1200))
    then()
    yield Part("table", "half", 1199)


@pytest.mark.parametrize("kind", KINDS)
async def test_an_import_that_is_stopped_leaves_the_store_empty(new_store, kind):
    store, loop = new_store(kind), asyncio.get_running_loop()

    def interrupt():
        if kind == "redis":
            importing.cancel()
            return

        async def cancel():
            importing.cancel()
            await asyncio.wait([importing])

        asyncio.run_coroutine_threadsafe(cancel(), loop).result()

    importing = asyncio.create_task(store.restore(many_parts(interrupt)))
    await asyncio.wait([importing])
    await store.scrub()

    assert importing.cancelled()
    assert (await tables_of(store), await store.depth("q")) == ({}, 0)


async def test_an_import_that_dies_leaves_redis_unusable_until_it_is_run_again(new_store, file):
    await export_store(await filled(new_store("sqlite")), file)
    store = new_store("redis")
    run = store._run

    async def dead(*_):
        raise UnavailableError("Killed.")

    with pytest.raises(UnavailableError, match="Killed"):
        await store.restore(many_parts(lambda: setattr(store, "_run", dead)))
    store._run = run

    for use in (store.check_format(), store.latest("half", None, 1), store.claim("q", "w", 1)):
        with pytest.raises(UnavailableError, match="import into the store has not finished"):
            await use
    await import_store(store, file)
    assert (sorted(await tables_of(store)), await store.depth("q")) == (["emptied", "long", "t"], 4)
