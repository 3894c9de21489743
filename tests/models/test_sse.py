from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from actio.models.sse import EventFramer, frame

payloads = st.lists(st.text("a好😀\u2028\u2029\x85 :", min_size=1).map(lambda t: f'"{t}"'.encode()))


def read(stream, cuts):
    framer = EventFramer()
    edges = [0, *sorted(cuts), len(stream)]
    packets = (stream[start:end] for start, end in pairwise(edges))
    return [event for packet in packets for event in framer.feed(packet)] + framer.finish()


@given(payloads, st.sampled_from([b"\n", b"\r\n", b"\r"]), st.lists(st.integers(0, 200)))
def test_events_survive_any_line_ending_and_any_cut(events, ending, cuts):
    stream = (b": keep-alive\n\n" + frame(events)).replace(b"\n", ending)

    assert read(stream, cuts) == events


@given(st.binary(), st.lists(st.integers(0, 50)))
def test_how_bytes_are_cut_never_matters(noise, cuts):
    stream = b"data: 1\r\n" + noise + b"\n\ndata:2"

    assert read(stream, cuts) == read(stream, [])


def test_data_over_several_lines_and_a_missing_last_blank_line():
    stream = b'\xef\xbb\xbfdata: {"a":\r\ndata: 1}\r\nevent: x\r\n\r\ndata:[DONE]'

    assert read(stream, [15]) == [b'{"a": 1}', b"[DONE]"]
