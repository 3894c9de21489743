"""CSV and its kin, as spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from actio.supports.norms.record import BadLineError, Record, column, is_text_column

_DELIMITERS = "\t,;|"
_TITLE_LINES = 20
# With one column, a comma is part of the text.
_NO_DELIMITER = "\x1f"


def find_header(text: str) -> tuple[int, str] | None:
    """How many lines stand above the header, and the delimiter."""
    found: list[tuple[bool, int, str]] = []
    for above, line in enumerate(islice(io.StringIO(text[:100_000]), _TITLE_LINES)):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if any(map(is_text_column, cells)):
                # A title such as "Norms" looks like a header, so one with other names beats it.
                alone = sum(bool(cell.strip()) for cell in cells) == 1
                titled = alone and column("".join(cells)) in ("norms", "rules", "policy")
                found.append((titled, above, delimiter if len(cells) > 1 else _NO_DELIMITER))
    if not found:
        return None
    _, above, delimiter = min(found, key=lambda header: (*header[:2], header[2] == _NO_DELIMITER))
    return above, delimiter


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
