"""A table of norms, and which of its first lines is the header."""

from actio.files import BadLineError, Header, possible_headers, records_under
from actio.supports.norms.record import Record, is_known_column, is_text_column

_TITLES = (["norms"], ["rules"], ["policy"], ["guideline"])


def find_header(text: str) -> Header | None:
    found = [h for h in possible_headers(text) if any(map(is_text_column, h.line.cells))]
    if not found:
        return None
    first = min(found, key=lambda header: _named(header) in _TITLES)
    # A title such as "Rules,2024" looks like a header, but no row is wider than its header.
    wider = (header for header in found if len(_named(header)) > len(_named(first)))
    return next((h for h in wider if sum(map(is_known_column, h.names)) > 1), first)


def table_records(text: str) -> list[Record]:
    header = find_header(text)
    if header is None:
        remedy = "add a header row, or name it .md if it is a handbook in prose"
        raise BadLineError(1, f"no column is named text, norm or rule; {remedy}")
    return [
        Record(line, {name: cell or None for name, cell in cells.items()})
        for line, cells in records_under(header, text)
    ]


def _named(header: Header) -> list[str]:
    return [name for name in header.names if name]
