"""A large write is applied in slices, while other tasks run."""

import asyncio

import pytest

from actio import pace
from tests.store.test_contract import Copy

ROWS = {str(number): b"x" * 100 for number in range(1500)}


class Counting(Copy):
    applied = 0

    def apply(self, rows):
        self.applied += len(rows)
        super().apply(rows)


@pytest.fixture(params=["its own", "another's"])
async def under_way(request, store, monkeypatch):
    """A mirror in the middle of a write, which is only possible if it lets other tasks run."""
    monkeypatch.setattr(pace, "_WORK_SECONDS", 0)
    copy = Counting(store, "t")
    if request.param == "its own":
        task = asyncio.create_task(copy.transact(lambda: (ROWS, None)))
    else:
        await store.write("t", ROWS)
        task = asyncio.create_task(copy.catch_up())
    while not copy.applied:  # noqa: ASYNC110
        await asyncio.sleep(0)
    assert copy.applied < len(ROWS)
    yield copy, task
    await asyncio.wait([task])


async def test_one_who_catches_up_waits_for_it(under_way):
    copy, _ = under_way
    await copy.catch_up()
    assert copy.applied == len(ROWS)


async def test_one_that_is_cancelled_goes_on_where_it_stopped(under_way):
    copy, task = under_way
    task.cancel()
    await copy.catch_up()
    assert (copy.values, copy.applied) == (ROWS, len(ROWS))


async def test_a_row_that_cannot_be_applied_is_not_passed_over(store):
    class Numbers(Copy):
        def apply(self, rows):
            self.values.update((row.key, int(row.value)) for row in rows)

    numbers = Numbers(store, "t")
    await store.write("t", {"a": b"one"})
    for _ in range(2):
        with pytest.raises(ValueError, match="one"):
            await numbers.catch_up()

    await store.write("t", {"a": b"1"})
    await numbers.catch_up()

    assert numbers.values == {"a": 1}
