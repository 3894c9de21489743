"""Documents through the real converter. The samples hold one model-written handbook.

The Word file also has a reviewer's comment, and the workbook an empty sheet and a hidden one.
"""

import io
import socket
import zipfile
from pathlib import Path

import pytest

from actio.errors import InvalidRequestError
from actio.supports.norms import read_norms

SAMPLES = Path(__file__).with_name("samples")
RULES = [
    "Office: Dogs are welcome on Fridays.",
    "Don't: Share your password with a colleague, even one whom you trust.",
    "Don't: Prop the door open.",
    "Travel: City: Leeds; Hotel: £110",
    "Travel: City: York; Hotel: £95",
]


def passages(content, name):
    return [norm.passage for norm in read_norms(content, name).norms]


@pytest.mark.parametrize("format", ["docx", "pdf", "html", "rst"])
def test_every_format_gives_the_same_rules(format):
    assert passages((SAMPLES / f"handbook.{format}").read_bytes(), f"a.{format}") == RULES


def test_a_workbook_is_known_by_its_content_and_its_sheets_are_topics():
    assert passages((SAMPLES / "handbook.xlsx").read_bytes(), "") == [
        "Office: Pets: Dogs are welcome on Fridays.",
        "Don't: Prop the door open.",
        "City: Leeds; Hotel: £110",
    ]


def test_yaml():
    [norm] = read_norms(b"space: a\nnorms:\n- text: Knock.\n  exceptions: No", "a.yml").norms
    assert (norm.text, norm.exceptions, norm.space) == ("Knock.", "No", "a")


def test_a_document_cannot_bring_in_a_file_or_a_page(tmp_path):
    (other := tmp_path / "other.txt").write_text("The code is 4417.")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        orders = [f"include:: {other}", f"image:: {url}", f"csv-table::\n   :url: {url}"]
        document = "\n\n.. ".join(["Knock first.", *orders, f"raw:: html\n   :file: {other}"])
        assert passages(document.encode(), "a.rst") == ["Knock first."]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_file_that_unpacks_to_far_more_is_refused():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("word/document.xml", b" " * 20_000_000)
    with pytest.raises(InvalidRequestError, match=r"a\.docx: it cannot be read as \.docx .*bomb"):
        read_norms(packed.getvalue(), "a.docx")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0", "this format is not read; save it as .docx"),
        ("a.txt", b"Knock first. " * 200_000, "it holds over 2,000,000 characters"),
    ],
    ids=["old", "long"],
)
def test_a_refusal_names_the_cause(name, content, message):
    with pytest.raises(InvalidRequestError, match=f"{name}: {message}"):
        read_norms(content, name)
