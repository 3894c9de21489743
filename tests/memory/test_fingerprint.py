"""A text that is gone is recognised when resent, and cannot be guessed from the store."""

from dataclasses import replace

import pytest

from actio.memory.declarations import NewEvent
from actio.memory.fingerprint import Seal, fingerprint, of_text
from actio.memory.history import Message, remember_history
from actio.memory.ledger import Ledger
from actio.memory.posting import post_events
from tests.faults.word_embedder import WordEmbedder

PIN = "pin 4417"
PLAIN = of_text(fingerprint("ann", PIN)).encode()


async def resend(ledger, *texts):
    history = [Message.of("ann", text, text, named=True) for text in texts]
    change, events = await ledger.change(
        "s", lambda change: remember_history(change, "c", history, None, "assistant")
    )
    return events, [event.text for event in change.space.events.values() if event.is_talk]


async def post(ledger, **event):
    await ledger.change("s", lambda change: post_events(change, "c", [NewEvent(**event)]))


async def stored(store):
    return b"".join(row.value for row in (await store.changes("space/s", 0, 100))[1])


@pytest.mark.parametrize("same_key", [True, False])
@pytest.mark.parametrize("how", [{"type": "delete"}, {"type": "edit", "text": "oops"}])
async def test_it_stays_gone_under_any_key(store, tmp_path, how, same_key):
    first = Ledger(store, WordEmbedder(), seal=Seal(file=tmp_path / "key"))
    [_, pin], _ = await resend(first, "hello", PIN)
    assert PLAIN in await stored(store)

    await post(first, event=pin.id, **how)

    second = Ledger(store, WordEmbedder(), seal=Seal(file=tmp_path / "key" if same_key else None))
    _, texts = await resend(second, "hello", PIN, "and now?")
    assert [text for text in texts if text != "oops"] == ["hello", "and now?"]
    assert PLAIN not in await stored(store)
    assert (tmp_path / "key").read_bytes().strip() not in await stored(store)
    assert (tmp_path / "key").stat().st_mode & 0o077 == 0


async def test_format_1s_plain_fingerprint_is_sealed_at_the_next_write(store):
    ledger = Ledger(store, WordEmbedder())
    [pin], _ = await resend(ledger, PIN)
    await ledger.change("s", lambda change: change.put(replace(pin, text="", erased=True)))

    await post(ledger, type="join", person="bo")

    assert PLAIN not in await stored(store)
    assert (await resend(ledger, PIN, "and now?"))[1] == ["and now?"]
