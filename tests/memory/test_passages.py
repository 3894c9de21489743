import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from actio.memory.event import Event
from actio.memory.event_index import EventIndex
from actio.memory.passages import passages_of

PIECES = st.sampled_from(
    ["word ", "1. ", "End. ", "\n", "字", "。", "x" * 90, '"', "- ", "a" * 400]
)


@given(st.lists(PIECES, max_size=300).map("".join))
def test_passages_are_short_and_lose_nothing(text):
    passages = passages_of(text)

    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(len(passage) <= 320 for passage in passages if passage.strip())


def test_a_long_line_with_one_stored_vector_is_searched_until_it_has_its_own():
    index, text = EventIndex("e"), "A sentence of some length. " * 30
    vectors = np.eye(len(passages_of(text)), dtype=np.float32)
    index.add(Event("e", "c", 1, "say", "2026-01-01T00:00:00", "ann", text))

    index.load_vectors({1: index.pack(vectors[:1])})
    assert (
        list(index.unstored),
        index.vectors.along(vectors[[0, -1]], 2, np.ones(2, bool))[:, 1].tolist(),
    ) == (
        [1],
        [1, 0],
    )

    index.load_vectors({1: index.pack(vectors)})
    assert (
        list(index.unstored),
        index.vectors.along(vectors[[0, -1]], 2, np.ones(2, bool))[:, 1].tolist(),
    ) == (
        [],
        [1, 1],
    )
