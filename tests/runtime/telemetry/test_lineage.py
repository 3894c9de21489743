import pytest

from actio.runtime.telemetry.lineage import parent_in, traceparent

TRACE, SPAN = "0af7651916cd43dd8448eb211c80319c", "00ad6b7169203331"
HEADER = f"00-{TRACE}-{SPAN}-01"


@pytest.mark.parametrize("header", [HEADER, f" {HEADER}\t", f"07-{TRACE}-{SPAN}-01-more"])
def test_a_header_is_read_and_written_as_version_00(header):
    assert traceparent(parent_in(header)) == HEADER


@pytest.mark.parametrize(
    "header",
    [
        None,
        "",
        HEADER[:-1],
        HEADER.upper(),
        f"{HEADER}0",
        f"{HEADER}-more",
        f"{HEADER},{HEADER}",
        f"{HEADER}\nX-Other: 1",
        f"ff-{TRACE}-{SPAN}-01",
        f"00-{'0' * 32}-{SPAN}-01",
        f"00-{TRACE}-{'0' * 16}-01",
        HEADER.replace("7", "٧"),
    ],
)
def test_a_malformed_header_is_ignored(header):
    assert parent_in(header) is None


def test_only_the_lowest_flag_means_sampled():
    parent = parent_in(f"00-{TRACE}-{SPAN}-02")
    assert not parent.trace_flags.sampled
    assert traceparent(parent).endswith("-02")
