"""An export is written a piece at a time, while its space goes on changing."""

import pytest

from actio.memory.declarations import NewEvent, Person
from actio.memory.posting import post_events, update_person
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.runtime.views import export as exporting
from actio.runtime.views import lazy_json
from actio.settings import Settings
from tests.runtime.views.exports import export


@pytest.fixture
async def runtimes(upstream, tmp_path, monkeypatch):
    """Two on one store, as two gateways are. Every item of an export is a piece of its own."""
    monkeypatch.setattr(lazy_json, "_TURN_SECONDS", -1)
    monkeypatch.setattr(exporting, "_EVENTS_AT_ONCE", 1)
    pair = [
        Runtime(Settings(upstream=upstream.url, data=tmp_path, model_reader=False)) for _ in "ab"
    ]
    yield pair
    for runtime in pair:
        await runtime.close()


async def post(runtime, *lines):
    events = [NewEvent(type="say", person=person, text=text) for person, text in lines]
    await runtime.spaces.change("s", lambda change: post_events(change, "c", events))


async def test_claims_are_those_of_the_whole_space(runtimes):
    runtime, _ = runtimes
    await post(
        runtime,
        ("ann", "The launch is on Friday."),
        ("ann", "I am vegetarian."),
        ("bo", "Morning!"),
        ("bo", "The key is in the jar. The key is in the box."),
        ("bo", "The launch is on Monday."),
    )
    space = await runtime.ledger.space("s")

    claims = (await export(space, runtime)).claims

    assert [(claim.value, claim.superseded) for claim in claims] == [
        ("Friday", True),
        ("I am vegetarian.", False),
        ("jar", True),
        ("box", False),
        ("Monday", False),
    ]
    assert (claims[-1].holder, claims[-1].event) == ("bo", space.at[space.position].id)


@pytest.mark.parametrize("eraser", [0, 1])
@pytest.mark.parametrize("part", ["people", "events", "claims", "traces"])
async def test_nothing_is_sent_once_it_is_erased(runtimes, part, eraser):
    runtime = runtimes[0]
    await runtime.spaces.change("s", lambda c: update_person(c, "zed", Person(name="Zanzibar")))
    await post(runtime, ("ann", "I like tea."), ("zed", "I like zanzibar. I want zanzibar."))
    body = {"person": "zed", "text": "Is zanzibar far?", "supports": "none"}
    await runtime.run(Turn.for_chat("s", "c", body))
    await runtime.traces.flush()
    space, before, pieces = await runtime.ledger.space("s"), [], []

    async def erase(sent):
        pieces.append(sent)
        reached = b"I like tea" in sent.partition(b'"claims"')[2] or part != "claims"
        if not before and f'"{part}":['.encode() in sent and reached:
            before.append(sent)
            await runtimes[eraser].spaces.erase_person("s", "zed")

    whole = await export(space, runtime)
    cut = await export(space, runtime, meanwhile=erase)

    assert len(whole.traces) == 1
    assert b"zanzibar" not in pieces[-1].removeprefix(before[0]).lower()
    assert cut.traces == []
    assert "I like tea." in [event.text for event in cut.events]


async def test_claims_that_are_erased_while_they_are_read_are_not_sent(runtimes, monkeypatch):
    runtime, other = runtimes
    await post(runtime, ("zed", "I live in Zanzibar."))
    read = exporting.matters_in

    async def read_and_erase(*arguments):
        matters = await read(*arguments)
        if any(claims for _, claims in matters.read):
            await other.spaces.erase_person("s", "zed")
        return matters

    monkeypatch.setattr(exporting, "matters_in", read_and_erase)

    assert (await export(await runtime.ledger.space("s"), runtime)).claims == []
    assert not any(event.text for event in (await runtime.ledger.space("s")).events.values())


async def test_an_export_ends_though_talk_goes_on(runtimes):
    runtime, _ = runtimes
    await post(runtime, ("ann", "One."), ("ann", "Two."))
    space = await runtime.ledger.space("s")

    exported = await export(space, runtime, meanwhile=lambda _: post(runtime, ("bo", "Hi.")))

    assert [event.text for event in exported.events if event.type == "say"] == ["One.", "Two."]
