"""One contract for both stores."""

import asyncio
import errno
from contextlib import aclosing

import pytest
import redis

from actio.errors import UnavailableError
from actio.settings import Settings
from actio.store import Head, Mirror, Row, StaleWriteError, path, store_for
from actio.store.sqlite import SqliteStore
from actio.store.sqlite_reserve import Reserve
from tests import services


@pytest.fixture(params=["sqlite", "redis"])
async def connect(request, tmp_path):
    """Opens the same store again and again, as separate processes would."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    opened = []

    def open_store():
        opened.append(store_for(Settings(data=tmp_path, redis=url)))
        return opened[-1]

    yield open_store
    for each in opened:
        await each.close()


@pytest.fixture
def store(connect):
    return connect()


class Copy(Mirror):
    def reset(self):
        self.values = {}

    def apply(self, rows):
        self.values.update((row.key, row.value) for row in rows)


async def test_rows_come_back_byte_for_byte(store, connect):
    rows = {"a": b"\x00\xff\r\n", "键 /:": "值".encode(), "empty": b""}
    await store.write("t", rows)

    assert await connect().get("t", [*rows, "absent"]) == [*rows.values(), None]
    assert await store.get("t", []) == []


async def test_a_replaced_row_moves_to_the_end_of_the_feed(store):
    await store.write("t", {"a": b"1", "b": b"2"})
    head = await store.write("t", {"a": b"3"})

    assert await store.changes("t", 0, 10) == (head, [Row(2, "b", b"2"), Row(3, "a", b"3")])
    assert await store.changes("t", 2, 10) == (head, [Row(3, "a", b"3")])
    assert await store.latest("t", None, 1) == [Row(3, "a", b"3")]
    assert await store.latest("t", 3, 10) == [Row(2, "b", b"2")]


async def test_a_stale_write_changes_nothing(store):
    head = await store.write("t", {"a": b"1"}, expect=Head())

    with pytest.raises(StaleWriteError):
        await store.write("t", {"a": b"2", "b": b"2"}, expect=Head())

    assert await store.changes("t", 0, 10) == (head, [Row(1, "a", b"1")])


async def test_jobs_are_queued_with_their_rows_or_not_at_all(store):
    await store.write("t", {"a": b"1"}, expect=Head(), jobs=[("q", b"1"), ("r", b"2")])
    with pytest.raises(StaleWriteError):
        await store.write("t", {"a": b"2"}, expect=Head(), jobs=[("q", b"3")])

    assert (await store.depth("q"), (await store.claim("r", "w", 60)).payload) == (1, b"2")
    assert await store.get("t", ["a", "q"]) == [b"1", None]


async def test_removing_and_dropping(store):
    first = await store.write("t", {"a": b"1", "b": b"2"})
    await store.remove("t", ["a", "absent"])
    assert await store.latest("t", None, 10) == [Row(2, "b", b"2")]

    await store.drop("t")
    assert await store.changes("t", 0, 10) == (Head(), [])
    assert await store.tables("") == []
    assert (await store.write("t", {"c": b"3"})).epoch != first.epoch


async def test_names_that_look_alike_stay_apart(store):
    names = [path("s", *parts) for parts in (["u"], ["u1"], ["u:1"], ["u/1"], ["u", "1"], ["u%"])]
    for name in names:
        await store.write(name, {"k": name.encode()})

    assert [await store.get(name, ["k"]) for name in names] == [[n.encode()] for n in names]
    assert await store.tables("s/u%") == sorted(n for n in names if n.startswith("s/u%"))


async def test_mirrors_that_race_lose_no_update(connect):
    async def count(copy):
        for _ in range(20):
            await copy.transact(lambda: ({"n": b"%d" % (int(copy.values.get("n", 0)) + 1)}, None))

    await asyncio.gather(*(count(Copy(connect(), "t")) for _ in range(3)))

    assert await connect().get("t", ["n"]) == [b"60"]


async def test_a_mirror_reads_many_pages_and_starts_again_when_its_table_does(store):
    copy = Copy(store, "t")
    await store.write("t", {str(n): b"old" for n in range(4500)})
    await copy.catch_up()
    assert len(copy.values) == 4500

    await store.drop("t")
    await store.write("t", {f"new {n}": b"new" for n in range(5000)})
    await copy.catch_up()

    assert set(copy.values.values()) == {b"new"}
    assert len(copy.values) == 5000


async def test_a_mirror_shares_only_a_read_that_began_after_it_was_asked(store):
    copy, changes, reads = Copy(store, "t"), store.changes, []
    written = asyncio.Event()

    async def slow_changes(*arguments):
        reads.append(await changes(*arguments))
        await written.wait()
        return reads[-1]

    store.changes = slow_changes
    early = asyncio.create_task(copy.catch_up())
    while not reads:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    await store.write("t", {"a": b"1"})
    late = [asyncio.create_task(copy.catch_up()) for _ in range(10)]
    await asyncio.sleep(0)
    written.set()
    await asyncio.gather(early, *late)

    assert (copy.values, len(reads)) == ({"a": b"1"}, 2)


async def test_jobs_queued_before_any_worker_are_taken_once_each_in_order(store, connect):
    await store.enqueue("q", [b"1", b"2"])
    other = connect()

    first, second = await store.claim("q", "a", 60), await other.claim("q", "b", 60)

    assert (first.payload, second.payload, first.attempt) == (b"1", b"2", 1)
    assert await store.claim("q", "a", 60) is None
    assert await store.claim("empty", "a", 60) is None
    await store.finish("q", first)
    assert await store.depth("q") == 1


async def test_a_job_is_reclaimed_when_its_lease_lapses_but_not_while_renewed(store):
    await store.enqueue("q", [b"1"])
    job = await store.claim("q", "dead", 60)
    await asyncio.sleep(1.1)
    await store.renew("q", "dead", job)
    assert await store.claim("q", "alive", 1) is None

    again = await store.claim("q", "alive", 0)

    assert (again.id, again.attempt) == (job.id, 2)


async def test_a_later_format_is_refused(store):
    await store.check_format()
    assert await store.get("meta", ["format"]) == [b"1"]
    await store.write("meta", {"format": b"2"})

    for use in (store.check_format(), store.write("t", {"a": b"1"}), store.claim("q", "w", 1)):
        with pytest.raises(UnavailableError, match="format 2"):
            await use


async def test_redis_that_comes_back_empty_is_used_again(tmp_path):
    port = services.free_port()
    store = store_for(Settings(redis=f"redis://:hunter2@127.0.0.1:{port}/0"))
    with pytest.raises(UnavailableError) as down:
        await store.depth("q")
    assert "hunter2" not in down.value.message
    await store.close()

    store = store_for(Settings(redis=f"redis://127.0.0.1:{port}/0"))
    copy = Copy(store, "t")
    for payload in ("before", "after"):
        (folder := tmp_path / payload).mkdir()
        with services.redis_server(folder, port):
            await asyncio.sleep(0.05)
            await store.enqueue("q", [payload.encode()])
            await copy.transact(lambda payload=payload: ({payload: b"1"}, None))
            assert (await store.claim("q", "w", 60)).payload == payload.encode()
            assert list(copy.values) == [payload]
    await store.close()


async def test_sqlite_keeps_no_trace_of_a_replaced_value(tmp_path):
    store = store_for(Settings(data=tmp_path))
    await store.write("t", {"a": b"zanzibar " * 2000, "b": b"zanzibar"})
    await store.write("t", {"a": b"", "b": b""})
    await store.scrub()

    assert not any(b"zanzibar" in file.read_bytes() for file in tmp_path.iterdir())
    await store.close()


async def test_a_file_that_is_no_database_gets_a_clear_error(tmp_path):
    (tmp_path / "actio.sqlite3").write_text("these are someone's notes " * 20)
    store = store_for(Settings(data=tmp_path))

    with pytest.raises(UnavailableError, match="not a database"):
        await store.check_format()
    await store.close()


@pytest.fixture
def fill(request, store, monkeypatch):
    """Leaves the store no room. `tests/faults` fills a real disk."""

    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if isinstance(store, SqliteStore):
        yield lambda: monkeypatch.setattr(Reserve, "keep", no_room)
        return
    with redis.Redis.from_url(request.getfixturevalue("redis_server")) as client:
        yield lambda: client.config_set("maxmemory", 1)
        client.config_set("maxmemory", 0)


async def test_a_full_store_takes_things_back_and_adds_nothing(store, fill):
    words = b"some words " * 20
    await store.write("t", dict.fromkeys("abcd", words))
    await store.write("u", {"a": words})
    fill()

    async with aclosing(store.snapshot()) as export:
        await anext(export)
        await store.remove("t", ["d"])
        await store.drop("u")
    await store.write("t", {"a": b"", "record": b"a was deleted"}, jobs=[("q", b"1")])
    await store.write("t", {"b": b"fewer words"})
    await store.write("erased", {"b": b"1"})
    await store.enqueue("q", [b"2"])
    await store.finish("q", await store.claim("q", "w", 60))
    await store.scrub()
    for more in ({"e": words}, {"c": words * 50}, {"c": b"", "e": words * 50}):
        with pytest.raises(UnavailableError, match=r"maxmemory|No space"):
            await store.write("t", more)

    assert await store.get("t", [*"abcde"]) == [b"", b"fewer words", words, None, None]
    assert (await store.tables(""), await store.depth("q")) == (["erased", "t"], 1)
