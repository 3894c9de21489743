"""What a change to a space sets going, and what the ledger keeps in memory."""

import asyncio
import gc
import random
from datetime import UTC, datetime, timedelta

import pytest

from actio.errors import NotFoundError, UnavailableError
from actio.memory import ledger
from actio.memory.declarations import NewEvent
from actio.memory.posting import post_events
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.runtime.jobs import queues
from actio.runtime.learning.feedback import Rating
from actio.runtime.runtime import Runtime
from actio.runtime.traces import provenances
from actio.runtime.traces.trace import Provenance, Trace
from actio.settings import Settings
from actio.supports.norms.norm import NewNorm
from actio.supports.norms.shelf import Shelf
from tests import services
from tests.faults.word_embedder import WordEmbedder
from tests.runtime.traces.stored import everything_in


@pytest.fixture(params=["sqlite", "redis"])
async def pair(request, upstream, tmp_path, monkeypatch):
    """Two runtimes on one store."""
    monkeypatch.setattr("actio.runtime.runtime.Embedder", WordEmbedder)
    redis = request.getfixturevalue("redis_url") if request.param == "redis" else None
    settings = Settings(upstream=upstream.url, data=tmp_path, redis=redis)
    runtimes = Runtime(settings), Runtime(settings)
    yield runtimes
    for runtime in runtimes:
        await runtime.close()


@pytest.fixture
def runtime(pair):
    return pair[0]


async def post(runtime, space="s", **fields):
    event = NewEvent(**{"type": "say", "person": "ann", "text": "Hello."} | fields)
    return await runtime.spaces.change(space, lambda change: post_events(change, "c", [event]))


async def traced(runtime, name, *held, days_ago=0):
    """Posts the event `name`, and stores a trace of that name which holds it and others."""
    change, _ = await post(runtime, id=name)
    time = datetime.now(UTC) - timedelta(days=days_ago)
    trace = Trace(id=name, time=time, route="chat", space="s", person="ann")
    keys = [f"c/{event}" for event in (name, *held)]
    runtime.traces._pending.append((trace, Provenance(keys, ["ann"], change.position)))
    await runtime.traces.flush()


async def traces_of(runtime):
    return sorted(await runtime.traces.ids_in("s"))


@pytest.mark.parametrize("deleted", [0, 3, 4, 5, 17])
async def test_a_deletion_skips_much_older_traces_and_finds_the_rest(pair, monkeypatch, deleted):
    monkeypatch.setattr(provenances, "_MARK_EVERY", 4)
    monkeypatch.setattr(provenances, "_LOOK_BACK", 2)
    for n in range(20):
        await traced(pair[n % 2], f"{n:02}", *([f"{deleted:02}"] if n == 19 else []))
    read = []
    monkeypatch.setattr(provenances, "Provenance", lambda *f: read.append(f) or Provenance(*f))

    await post(pair[0], type="delete", event=f"{deleted:02}")

    assert len(read) == min(20, 22 - deleted // 4 * 4)
    assert await traces_of(pair[0]) == [f"{n:02}" for n in range(19) if n != deleted]


async def test_a_sweep_that_was_cut_short_is_finished_by_anyones_next_change(pair):
    await traced(pair[0], "secret")

    async def crash(*_):
        raise UnavailableError("Gone.")

    pair[0].spaces.forgetters.append(crash)
    with pytest.raises(UnavailableError):
        await post(pair[0], type="delete", event="secret")
    assert await traces_of(pair[1]) == ["secret"]

    change, _ = await post(pair[1])

    assert (await traces_of(pair[1]), change.space.unswept) == ([], None)


async def test_a_sweep_spares_what_another_gateway_has_just_written(pair):
    await traced(pair[0], "old")
    begin_sweep = pair[0].traces.begin_sweep

    async def after_the_other_has_written(*arguments, **options):
        await begin_sweep(*arguments, **options)
        await traced(pair[1], "new")

    pair[0].traces.begin_sweep = after_the_other_has_written
    await post(pair[0], type="delete", event="old")

    assert await traces_of(pair[1]) == ["new"]


async def test_words_are_still_looked_for_after_a_sweep_was_cut_short(pair):
    await post(pair[0], id="secret", text="The zebra sleeps in the attic.")
    copy = Trace(id="copy", time=datetime.now(UTC), route="chat", space="s")
    copy.reply = "ann: the ZEBRA sleeps in the attic"
    pair[0].traces.add(copy, Provenance([], [], 0))

    async def crash(*_):
        raise UnavailableError("Gone.")

    pair[0].spaces.forgetters.append(crash)
    with pytest.raises(UnavailableError):
        await post(pair[0], type="delete", event="secret")
    await post(pair[1])

    assert await traces_of(pair[1]) == []
    assert b"zebra" not in (await everything_in(pair[1].store)).lower()


@pytest.mark.parametrize("how", ["delete", "erase"])
async def test_the_index_expires_and_erasure_still_reaches_feedback(runtime, how):
    await traced(runtime, "old", days_ago=31)
    await traced(runtime, "new")
    await runtime.feedback.give(Rating(trace_id="old", score=0, correction="No."))

    await runtime.traces.expire()

    assert await traces_of(runtime) == ["new"]
    if how == "delete":
        await post(runtime, type="delete", event="old")
    else:
        await runtime.spaces.erase_person("s", "ann")
    assert await runtime.store.get("cases", ["old"]) == [b""]
    with pytest.raises(NotFoundError):
        await runtime.feedback.receipt("old")


@pytest.mark.parametrize("whole_space", [False, True])
async def test_an_erasure_counts_a_trace_that_is_being_written(runtime, whole_space):
    change, _ = await post(runtime, id="said")
    write, writing = runtime.store.write, asyncio.Event()

    async def write_slowly(table, *rest, **options):
        if table == "traces":
            writing.set()
            await asyncio.sleep(0.3)  # An erasure that does not wait for it gets in first.
        return await write(table, *rest, **options)

    runtime.store.write = write_slowly
    trace = Trace(id="late", time=datetime.now(UTC), route="chat", space="s", person="ann")
    runtime.traces.add(trace, Provenance(["c/said"], ["ann"], change.position))
    await writing.wait()

    spaces = runtime.spaces
    _, traces = await (spaces.erase_space("s") if whole_space else spaces.erase_person("s", "ann"))

    assert (traces, await runtime.traces.get_many(["late"])) == (1, [])


async def test_traces_give_way_to_events_in_a_small_redis(upstream, tmp_path, monkeypatch):
    monkeypatch.setattr("actio.runtime.runtime.Embedder", WordEmbedder)
    with services.redis_server(tmp_path, flags=["--maxmemory", "4mb"]) as url:
        runtime = Runtime(Settings(upstream=upstream.url, data=tmp_path, redis=url))
        for n in range(120):
            trace = Trace(id=str(n), time=datetime.now(UTC), route="chat", space="s")
            trace.reply = random.Random(n).randbytes(100_000).hex()
            runtime.traces.add(trace, Provenance([], [], 0))
            await runtime.traces.flush()
            change, _ = await post(runtime, text=f"Line {n}.")
        kept = await runtime.traces.ids_in("s")
        await runtime.close()

    assert sum(event.is_talk for event in change.space.events.values()) == 120
    assert ("0" in kept, "119" in kept) == (False, True)


async def test_one_job_embeds_all_that_waits_for_it(runtime):
    for _ in range(2):
        for _ in range(3):
            change, _ = await post(runtime)
        assert await runtime.store.depth(queues.EMBED) == 1
        await runtime.worker().work_once(queues.EMBED)
        assert not change.space.index.unstored


def living(kind, runtime):
    gc.collect()
    return sum(type(thing) is kind and thing.store is runtime.store for thing in gc.get_objects())


async def test_very_many_spaces_are_not_all_kept_in_memory(runtime, monkeypatch):
    monkeypatch.setattr(ledger, "_SPACES_IN_MEMORY", 8)
    monkeypatch.setattr("actio.supports.norms.norms._HANDBOOKS_IN_MEMORY", 8)
    for n in range(20):
        await post(runtime, f"s{n}")
        await runtime.norms.add([NewNorm(text="Knock first.", space=f"s{n}")])

    assert living(Space, runtime) == 8
    assert living(Shelf, runtime) == 8 + 1  # and the general one
    assert (await runtime.ledger.space("s0")).position == 2


async def test_nor_are_a_few_large_ones(runtime, monkeypatch):
    monkeypatch.setattr(ledger, "_EVENTS_IN_MEMORY", 9)
    for n in range(10):
        await post(runtime, f"s{n}")

    assert living(Space, runtime) == 5


async def test_embedding_ends_though_its_space_is_let_go_meanwhile(runtime, monkeypatch):
    monkeypatch.setattr(ledger, "_SPACES_IN_MEMORY", 1)
    await post(runtime)
    batches = []

    async def embed(texts):
        assert not batches
        batches.append(texts)
        await runtime.ledger.space("other")
        return await WordEmbedder().embed(texts)

    runtime.embedder.embed = embed
    await runtime.ledger.embed_new("s")

    assert batches == [["Hello."]]


async def say(runtime, text, **fields):
    event = NewEvent(**{"type": "say", "person": "ann", "text": text} | fields)
    change, _ = await runtime.spaces.post("s", lambda c: post_events(c, "c", [event]), [text])
    return change.space


async def test_a_posted_message_is_embedded_by_no_other_process(pair):
    gateway, other = pair
    space = await say(gateway, "The boiler is due on Friday.")
    other.embedder.embed = None

    await other.ledger.embed_new("s")

    held = (await other.ledger.space("s")).index
    [exact] = await WordEmbedder().embed(["The boiler is due on Friday."])
    assert held.vectors.of(space.position, 0)[0] == pytest.approx(exact, abs=0.01)
    assert not held.unstored


async def test_an_edit_outdates_a_lines_vector_and_what_was_read_from_it(pair):
    gateway, other = pair
    await say(gateway, "The boiler is due on Friday.", id="m")
    space = await other.ledger.space("s")
    position = space.events["c/m"].position

    def read():
        talk = Talk(space, other.embedder, bool)
        return talk.found_in([space.at[position]], "words", lambda new: [e.text for e in new])

    assert read() == ["The boiler is due on Friday."]
    await say(gateway, "Cancelled.", type="edit", event="m")
    await other.ledger.embed_new("s")

    [exact] = await WordEmbedder().embed(["Cancelled."])
    assert read() == ["Cancelled."]
    assert space.index.vectors.of(position, 0)[0] == pytest.approx(exact, abs=0.01)
