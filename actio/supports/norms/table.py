"""A table of norms: which of its first lines is the header, and what a row's rule is."""

import re
from collections.abc import Iterator

from actio.files import (
    BadLineError,
    Header,
    column_name,
    delimiter_of,
    lines_of,
    possible_headers,
    records_under,
)
from actio.supports.norms.document import BadFileError
from actio.supports.norms.handbook import text_records
from actio.supports.norms.outline import is_finished
from actio.supports.norms.record import Record, is_known_column, is_text_column, text_column
from actio.supports.norms.stamp import is_stamp

_TITLES = (["norms"], ["rules"], ["policy"], ["guideline"])
_DESCRIPTIONS = {"description", "details", "explanation", "wording", "说明", "描述"}
_UNNAMED_SHEET = re.compile(r"Sheet|[^\W\d]{1,8}\d+")
_LONGEST_TITLE = 60


def find_header(text: str) -> Header | None:
    """One that names a column for the rule."""
    found = [h for h in possible_headers(text) if any(map(is_text_column, h.line.cells))]
    if not (found := [*filter(_is_all_titles, found)]):
        return None
    first = min(found, key=lambda header: _named(header) in _TITLES)
    # A title such as "Rules,2024" looks like a header, but no row is wider than its header.
    wider = (header for header in found if len(_named(header)) > len(_named(first)))
    return next((h for h in wider if sum(map(is_known_column, h.names)) > 1), first)


def table_records(text: str) -> Iterator[Record]:
    if (header := _any_header(text)) is None:
        remedy = "add a header row, or name it .txt if it is a handbook in prose"
        raise BadLineError(1, f"no line names the columns; {remedy}")
    titles = {column_name(title): title for title in header.line.cells if title}
    for line, cells in records_under(header, text):
        if not is_stamp(" ".join(cells.values())):
            yield Record(line, {n: c or None for n, c in _with_its_rule(cells, titles).items()})


def sheet_records(name: str, text: str) -> Iterator[Record]:
    """A sheet's name is the topic of its rows. One with no header is read as prose."""
    rows = (" ".join(": ".join(filter(None, row.cells)).split()) for row in lines_of(text, ","))
    try:
        records = [*(table_records(text) if _any_header(text) else text_records("\n\n".join(rows)))]
    except BadLineError as error:
        raise BadFileError(f"in the sheet {name!r}, {error.cause.partition(';')[0]}") from error
    for record in records:
        if not (record.fields.get("topic") or _UNNAMED_SHEET.fullmatch(name)):
            record.fields["topic"] = name
        yield record


def _any_header(text: str) -> Header | None:
    """Else the first of the widest lines, if it holds only titles."""
    lines = [h for h in possible_headers(text, delimiter_of(text)) if len(_named(h)) > 1]
    widest = max(lines, key=lambda header: len(_named(header)), default=None)
    is_header = widest and widest.delimiter != " " and _is_all_titles(widest)
    named = find_header(text)
    return widest if is_header and (not named or _named(named) in _TITLES) else named


def _with_its_rule(cells: dict[str, str], titles: dict[str, str]) -> dict[str, str]:
    """A rule takes in its description. Where it is only a name, it takes in every other cell."""
    column = text_column(cells)
    if column in ("text", "norm", "rot"):
        return cells
    rule = cells.pop(column, "")
    others = [name for name in titles if name in cells and not is_known_column(name)]
    taken = [name for name in others if name in _DESCRIPTIONS or not is_finished(rule)]
    told = [(titles[name], cells.pop(name), name in _DESCRIPTIONS) for name in taken]
    rest = "; ".join(cell if bare else f"{title}: {cell}" for title, cell, bare in told if cell)
    return cells | {"text": (" " if is_finished(rule) else ": ").join(filter(None, [rule, rest]))}


def _is_all_titles(header: Header) -> bool:
    # A heading may be a question, or end in an abbreviation such as "No."
    return not any(
        len(cell) > _LONGEST_TITLE or (cell.endswith((".", "。")) and cell.count(" ") > 1)
        for cell in header.line.cells
    )


def _named(header: Header) -> list[str]:
    return [name for name in header.names if name]
