"""CSV and its kin, as spreadsheets save them and people type them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from actio.files.text import BadLineError, faults_in, read_text

# With one column, a comma is part of the text.
_ONE_COLUMN = "\x1f"
_TITLE_LINES = 20
_TOP = 100_000
_SAMPLE_LINES = 50
_ONE_CELL = re.compile(r'"[^"]*"|\{.*')


class Line(NamedTuple):
    number: int
    cells: list[str]


class Header(NamedTuple):
    line: Line
    delimiter: str

    @property
    def names(self) -> list[str]:
        return [column_name(cell) for cell in self.line.cells]


@lru_cache(maxsize=256)
def column_name(name: str) -> str:
    """A column's name, whatever its case, spaces and dashes."""
    # JSON can spell half a surrogate pair, which no answer could carry back.
    return re.sub(r"[\s_-]+", "_", name.strip().casefold()).encode(errors="replace").decode()


def read_table(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    """The rows of a file that a program wrote, with its header on the first line."""
    text = read_text(path)
    with faults_in(path):
        top = next(lines_of(text, delimiter), None)
        return [row for _, row in records_under(Header(top, delimiter), text)] if top else []


def possible_headers(text: str, delimiters: str = "\t,;|") -> list[Header]:
    """Each way to split the first lines, top first. A title may stand above the real header."""
    headers = [
        Header(line, delimiter)
        for delimiter in delimiters + _ONE_COLUMN
        for line in islice(lines_of(text[:_TOP], delimiter), _TITLE_LINES)
        if len(line.cells) > 1 or delimiter == _ONE_COLUMN
    ]
    return sorted(headers, key=lambda header: header.line.number)


def delimiter_of(text: str) -> str:
    """For a table that may have no header: the mark that most of its last lines hold."""
    lines = [line.strip(" ") for line in text.split("\n") if line.strip() and line[0] != "#"]
    sample = [_ONE_CELL.sub("0", line) for line in lines[-_SAMPLE_LINES:]]
    # A comma comes after the others, since it may be a decimal mark.
    common = (mark for mark in "\t;,| " if 2 * sum(mark in line for line in sample) > len(sample))
    return next(common, ";")


def records_under(header: Header, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The number of each line of data, and its cells by the names of their columns."""
    names = header.names
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise BadLineError(header.line.number, f"two columns are named {twice[0]!r}")
    for number, cells in lines_under(header, text):
        yield number, dict(zip(names, [*cells, *[""] * len(names)], strict=False))


def lines_under(header: Header, text: str) -> Iterator[Line]:
    """The lines of data: not empty ones, the header again, or the end of a code fence."""
    (top, titles), delimiter = header
    spaced = delimiter == " "
    try:
        lines = [*lines_of(text, delimiter, first=top, strict=not spaced)]
    except BadLineError:
        # Where no cell needs quotes, people and programs leave a quote as it is.
        if delimiter not in ("\t", _ONE_COLUMN):
            raise
        lines = [*lines_of(text, delimiter, first=top, quoted=False)]
    width = max((place for place, title in enumerate(titles, 1) if title), default=0)
    for number, cells in lines:
        if number == top or not any(cells) or cells in (titles, ["```"]):
            continue
        if any(cells[width:]) and not spaced:
            cause = f"{len(cells)} cells under {width} columns; quote a text that has {delimiter!r}"
            raise BadLineError(number, cause)
        yield Line(number, cells)


def lines_of(
    text: str, delimiter: str, *, first: int = 1, strict: bool = False, quoted: bool = True
) -> Iterator[Line]:
    """Every line that is not blank. A space as the delimiter stands for any run of white space."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    texts: Iterable[str] = islice(io.StringIO(text), first - 1, None)
    if delimiter == " ":
        texts = (" ".join(line.split()) for line in texts)
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        texts, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=strict
    )
    number = first
    try:
        for cells in reader:
            if cells not in ([], [""]):
                yield Line(number, [cell.strip() for cell in cells])
            number = first + reader.line_num
    except csv.Error as error:
        raise BadLineError(number, f"a quote is not closed where it should be ({error})") from error
