"""CSV and its kin, as spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from actio.supports.norms.record import (
    BadLineError,
    Record,
    column,
    is_known_column,
    is_text_column,
)

_DELIMITERS = "\t,;|"
_TITLE_LINES = 20
_TITLES = (["norms"], ["rules"], ["policy"], ["guideline"])
# With one column, a comma is part of the text.
_NO_DELIMITER = "\x1f"


class _Header(NamedTuple):
    above: int
    delimiter: str
    names: list[str]


def find_header(text: str) -> tuple[int, str] | None:
    """How many lines stand above the header, and the delimiter."""
    found: list[_Header] = []
    for above, line in enumerate(islice(io.StringIO(text[:100_000]), _TITLE_LINES)):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if any(map(is_text_column, cells)):
                names = [column(cell) for cell in cells if cell.strip()]
                found.append(_Header(above, delimiter if len(cells) > 1 else _NO_DELIMITER, names))
    if not found:
        return None
    first = min(found, key=lambda h: (h.names in _TITLES, h.above, h.delimiter == _NO_DELIMITER))
    # A title such as "Rules,2024" looks like a header, but no row is wider than its header.
    wider = (h for h in found if len(h.names) > len(first.names))
    header = next((h for h in wider if sum(map(is_known_column, h.names)) > 1), first)
    return header.above, header.delimiter


def table_records(text: str) -> list[Record]:
    header = find_header(text)
    if header is None:
        raise BadLineError(1, "no column is named text, norm or rule; add a header row")
    try:
        return [*_records(text, *header, quoted=True)]
    except _QuoteError:
        # Where no cell needs quotes, people and programs leave a quote as it is.
        if header[1] not in ("\t", _NO_DELIMITER):
            raise
        return [*_records(text, *header, quoted=False)]


class _QuoteError(BadLineError):
    pass


def _records(text: str, above: int, delimiter: str, *, quoted: bool) -> Iterator[Record]:
    rows = _rows(text, above, delimiter, quoted=quoted)
    line, header = next(rows)
    names = [column(name) for name in header]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise BadLineError(line, f"two columns are named {twice[0]!r}")
    width = max(place for place, name in enumerate(names, 1) if name)
    for line, cells in rows:
        if not any(cells) or cells == header or cells == ["```"]:
            continue
        if any(cells[width:]):
            cause = f"{len(cells)} cells under {width} columns; quote a text that has {delimiter!r}"
            raise BadLineError(line, cause)
        padded = [*cells, *[""] * width]
        yield Record(line, {name: cell or None for name, cell in zip(names, padded, strict=False)})


def _rows(
    text: str, above: int, delimiter: str, *, quoted: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        islice(io.StringIO(text), above, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = above + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise _QuoteError(line, f"a quote is not closed where it should be ({error})") from error
