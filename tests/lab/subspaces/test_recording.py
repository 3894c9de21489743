import numpy as np
import pytest

from actio.errors import InvalidRequestError
from actio.lab.subspaces.recording import read_recording

VALUES = [[1.5, -2.0], [0.25, 3.0], [4.0, 1.0], [-1.0, 0.5]]
PLAIN = "1.5,-2\n0.25,3\n4,1\n-1,0.5\n"


def read(tmp_path, content, name="a.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_recording(tmp_path / name, "a")


def with_first_column(header, cells):
    return header + "".join(f"{c},{row}\n" for c, row in zip(cells, PLAIN.split(), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "left,right\n" + PLAIN,
        "0,1\n" + PLAIN,
        ("left µV,right µV\n" + PLAIN).encode("cp1252"),
        "# x y\n" + PLAIN.replace(",", " "),
        "Mouse 7, day 2\n\nleft,right\n" + PLAIN + "\n,\n",
        "left;right\n" + PLAIN.replace(",", ";").replace(".", ","),
        '"1,5",-2\n"0,25",3\n4,1\n-1,"0,5"\n',
        ("左\t右\r\n" + PLAIN.replace(",", "\t").replace("\n", "\r\n")).encode("utf-16"),
        with_first_column(",0,1\n", "0123"),
        with_first_column("", ["0", "0.03", "0.07", "0.10"]),
        with_first_column("Time (s),x,y\n", ["0", "1", "5", "6"]),
        with_first_column("when,x,y\n", [f"2024-05-01T10:00:0{n}" for n in range(4)]),
        with_first_column("", "7777"),
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content).values.tolist() == VALUES


def test_a_column_that_is_left_out_is_named(tmp_path):
    recording = read(tmp_path, with_first_column("frame,x,y\n", "1234"))

    assert recording.columns == [1, 2]
    assert recording.remarks == [f"{tmp_path}/a.csv: left out column 1 (a clock)."]


def test_spike_counts_that_start_like_a_header_are_data(tmp_path):
    assert len(read(tmp_path, "0,1\n2,0\n0,0\n1,3\n").values) == 4


def test_one_channel_is_a_column(tmp_path):
    np.save(tmp_path / "a.npy", np.array([3, 1, 2], dtype=np.uint8))

    assert read_recording(tmp_path / "a.npy", "a").values.tolist() == [[3], [1], [2]]
    assert read(tmp_path, "rate\n3\n1\n2\n").values.tolist() == [[3], [1], [2]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n3,\n5,NA\n", r"a.csv:3: column 2 is missing \(NaN\), one of 2 such cells"),
        ("nan,nan\n1,2\n3,1\n", r"a.csv:1: column 1 is missing"),
        ("NA,NA\n1,2\n3,1\n", "a.csv:1: column 1 is missing"),
        ("x,y\n1,2\n,\n2,5\n", "a.csv:3: column 1 is missing"),
        ("x,y\n1,2\n" + "3,\n1,\n" * 50, "a.csv:3: column 2 is missing"),
        ("1,nan\n3,nan\n2,nan\n", "a.csv:1: column 2 is missing"),
        ("1,2\n3\n5,6\n", "a.csv:2: column 2 is missing"),
        ("1,2\n3,inf\n", "column 2 is infinite"),
        ("1,2\n3,4 mV\n5,1\n", "a.csv:2: column 2 holds '4 mV'"),
        ('1.5,2\n2,1\n"1,234",4\n', "holds '1,234'"),
        ('1.5,"1,234.5"\n2,"2,000.5"\n', "a.csv:1: column 2 holds '1,234.5'"),
        ("1,2\n#DIV/0!,3\n2,5\n4,1\n", "a.csv:2: column 1 holds '#DIV/0!'"),
        ("", "no column of numbers"),
        ("x,y\n", "no column of numbers"),
        ("1,5\n2,5\n3,5\n", "every column is constant"),
        (b"PK\x03\x04\x00\x00", "expected a .npy file or a CSV"),
    ],
)
def test_a_bad_table_says_where_and_why(tmp_path, content, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.array([[1, 2], [np.nan, 4]]), r"row 2, column 1 is missing \(NaN\). Every cell needs"),
        (np.ones((2, 2, 2)), r"rows of time by columns of channels, not \(2, 2, 2\)"),
        (np.array([1j, 2]), "real numbers"),
        (np.array([{}, None]), "not a whole .npy file of numbers"),
    ],
)
def test_a_bad_array_says_why(tmp_path, array, cause):
    np.save(tmp_path / "a.npy", array)

    with pytest.raises(InvalidRequestError, match=cause):
        read_recording(tmp_path / "a.npy", "a")
