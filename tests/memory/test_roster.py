from hypothesis import given
from hypothesis import strategies as st

from actio.memory.change import Change
from actio.memory.event import Event
from actio.memory.fingerprint import Seal
from actio.memory.posting import admit, say
from actio.memory.roster import Roster
from actio.memory.space import Space

movements = st.lists(
    st.tuples(st.sampled_from(["join", "leave", "away", "back"]), st.sets(st.sampled_from("abc"))),
    max_size=12,
)


@given(movements, st.randoms())
def test_who_was_present_is_the_same_in_any_order_of_loading_and_asking(moves, rng):
    events = [
        Event(str(n), "c", n, kind, "2026-01-01", to=tuple(who))
        for n, (kind, who) in enumerate(moves, 1)
    ]
    roster, loaded = Roster(), []

    for event in rng.sample(events, len(events)):
        roster.add(event)
        loaded.append(event)
        if rng.random() < 0.2:
            roster.remove(loaded.pop(rng.randrange(len(loaded))))
        position = rng.randrange(len(events) + 2)
        ordered = sorted((e for e in loaded if e.position <= position), key=lambda e: e.position)
        last = {person: e.type for e in ordered for person in e.to}
        assert roster.present(position) == {p for p in last if last[p] in ("join", "back")}


async def test_a_message_takes_the_same_room_in_a_channel_of_any_size(store):
    async def size(members):
        space = Space(store, str(members), "embedder", Seal())
        filling = Change(space)
        admit(filling, "c", [f"u{n}" for n in range(members)])
        await space.transact(lambda: (filling.rows, None))
        speaking = Change(space)
        say(speaking, "c", "u0", "Hello.")
        return sum(map(len, speaking.rows.values()))

    assert await size(5000) == await size(5)
