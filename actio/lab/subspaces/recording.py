"""A recording: a table of numbers whose rows are time, from an array, a .npy file or a CSV."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from actio.errors import InvalidRequestError
from actio.files import BadLineError, Line, decode, delimiter_of, faults_in, lines_of
from actio.lab.estimate import Floats
from actio.lab.runs import as_text

_SAMPLE_LINES = 50
_MISSING = {"", "na", "n/a", "#n/a", "null", "none", "-", "?"}
# A spreadsheet's error, such as #DIV/0!, is no comment.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]$)")
_GROUPED = re.compile(r"[-+]?\d{1,3}([,.\s]\d{3})+([.,]\d+)?")
_CLOCK = re.compile(r"(time ?(stamp|step)?s?|frames?|index|seconds?)([^a-z].*)?|t|t ?[(\[].*")
# Rounded clocks, such as 30 frames a second in hundredths, step unevenly by up to a third.
_UNEVEN_STEP = 0.35


@dataclass(slots=True)
class Recording:
    name: str
    values: Floats
    """Indexed by time and channel."""
    columns: list[int]
    """Each channel's column in the source, from 0."""
    remarks: list[str] = field(default_factory=list)


def read_recording(source: Any, name: str) -> Recording:
    """`name` stands for an array in messages. Clocks, labels and constants are left out."""
    if not isinstance(source, str | os.PathLike):
        return _from_array(source, name)
    path = Path(source).expanduser()
    name = as_text(path)
    with faults_in(name):
        content = path.read_bytes()
    if content.startswith(np.lib.format.MAGIC_PREFIX) or path.suffix.lower() == ".npy":
        try:
            array = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
        except (ValueError, EOFError, MemoryError) as error:
            message = f"{name}: not a whole .npy file of numbers. Save it with numpy.save."
            raise InvalidRequestError(message) from error
        return _from_array(array, name)
    try:
        # Only the numbers count, so a unit in the header may be in any encoding.
        text = decode(content, errors="replace")
    except BadLineError as error:
        raise InvalidRequestError(f"{name}: expected a .npy file or a CSV.") from error
    return _from_text(text, name)


def _from_array(source: Any, name: str) -> Recording:
    try:
        if np.iscomplexobj(source):
            raise TypeError
        values = np.asarray(source, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InvalidRequestError(f"{name}: expected a table of real numbers.") from error
    if values.ndim not in (1, 2) or not values.size:
        message = f"{name}: expected rows of time by columns of channels, not {values.shape}."
        raise InvalidRequestError(message)
    values = values.reshape(len(values), -1)
    if len(gaps := np.argwhere(~np.isfinite(values))):
        row, column = gaps[0]
        raise _gap(f"{name}: row {row + 1}, column {column + 1}", values[row, column], len(gaps))
    return _signals(name, values, dict.fromkeys(range(values.shape[1]), ""), [])


def _from_text(text: str, name: str) -> Recording:
    lines, decimal_comma = _split(text)
    width = max((len(line.cells) for line in lines), default=0)
    values = np.full((len(lines), width), np.nan)
    is_number, is_word = np.zeros((2, *values.shape), dtype=bool)
    for row, line in enumerate(lines):
        for column, cell in enumerate(line.cells):
            try:
                plain = cell.replace(",", ".") if decimal_comma else cell
                values[row, column] = float(plain.replace("−", "-"))
                is_number[row, column] = True
            except ValueError:
                # Thousands marks are refused below, which is better than losing their column.
                is_number[row, column] = grouped = bool(_GROUPED.fullmatch(cell))
                is_word[row, column] = not grouped and cell.lower() not in _MISSING

    # The first line may be a header, whose words say nothing against its columns.
    numeric = np.flatnonzero(is_number.sum(0) > is_word[1:].sum(0)).tolist()
    words, numbers = is_word[:, numeric].sum(1), is_number[:, numeric].sum(1)
    filled = [any(_cell(line, column) for column in numeric) for line in lines]
    if not len(rows := np.flatnonzero(((words == 0) | (numbers > words)) & np.array(filled, bool))):
        raise InvalidRequestError(f"{name}: no column of numbers was found.")
    start = int(rows[0]) + _is_header(lines[rows[0] :][:_SAMPLE_LINES], numeric)
    numeric = [column for column in numeric if is_number[start:, column].any()]
    _check_cells(name, lines[start:], numeric, values[start:, numeric])

    header = lines[start - 1] if start else Line(0, [])
    others = [
        column
        for column in range(width)
        if column not in numeric and any(_cell(line, column) for line in (header, *lines[start:]))
    ]
    titles = {column: _cell(header, column) for column in numeric}
    return _signals(name, values[start:, numeric], titles, _left_out(name, others, "no numbers"))


def _split(text: str) -> tuple[list[Line], bool]:
    """The lines that matter, and whether a comma in a cell is a decimal mark."""
    # Between rows of data, a row of empty cells is a moment that is missing. A blank line is not.
    lines = [
        line for line in lines_of(text, delimiter_of(text)) if not _COMMENT.match(line.cells[0])
    ]
    while lines and not any(lines[-1].cells):
        lines.pop()
    cells = (cell for line in lines[-_SAMPLE_LINES:] for cell in line.cells)
    return lines, not any(re.fullmatch(r"[-+]?[\d,]*\.\d+([eE][-+]?\d+)?", c) for c in cells)


def _cell(line: Line, column: int) -> str:
    return line.cells[column] if column < len(line.cells) else ""


def _is_header(lines: list[Line], numeric: list[int]) -> bool:
    """Whether the first line, though it has numbers, only counts the columns, as pandas does."""
    first, *rest = ([_cell(line, column) for column in numeric] for line in lines)
    names = first if first[0].isdecimal() else first[1:]
    if not rest or not names:
        return False
    counts = any(names == [str(n) for n in range(s, s + len(names))] for s in (0, 1))
    # Spike counts could start 0, 1 by chance.
    fractions = any(re.search(r"\d[.,]\d", cell) for row in rest for cell in row)
    return counts and (len(names) > 3 or fractions)


def _check_cells(name: str, lines: list[Line], numeric: list[int], values: Floats) -> None:
    if not len(gaps := np.argwhere(~np.isfinite(values))):
        return
    line, column = lines[gaps[0][0]], numeric[gaps[0][1]]
    place, cell = f"{name}:{line.number}: column {column + 1}", _cell(line, column)
    if cell.lower() in _MISSING or cell.lower().lstrip("+-") in ("nan", "inf", "infinity"):
        raise _gap(place, values[tuple(gaps[0])], len(gaps))
    raise InvalidRequestError(f"{place} holds {cell[:40]!r}, and needs a plain number.")


def _gap(place: str, value: float, count: int) -> InvalidRequestError:
    what = "missing (NaN)" if np.isnan(value) else "infinite"
    others = f", one of {count} such cells" if count > 1 else ""
    return InvalidRequestError(
        f"{place} is {what}{others}. Every cell needs a finite number: "
        "fill the gaps, or drop those rows from both recordings."
    )


def _signals(name: str, values: Floats, titles: dict[int, str], remarks: list[str]) -> Recording:
    """Two recordings with a clock each would always share one dimension."""
    channels = dict(zip(titles, values.T, strict=True))
    constant = [column for column, channel in channels.items() if not np.ptp(channel)]
    clocks = [column for column, channel in channels.items() if _is_clock(channel, titles[column])]
    kept = [column for column in channels if column not in {*constant, *clocks}]
    if not kept and len(values) > 2:
        raise InvalidRequestError(f"{name}: every column is constant, or only counts time.")
    remarks += _left_out(name, clocks, "a clock") + _left_out(name, constant, "constant")
    return Recording(name, values[:, [column in kept for column in channels]], kept, remarks)


def _is_clock(channel: Floats, title: str) -> bool:
    steps = np.diff(channel)
    if not steps.any() or steps.min() < 0:
        return False
    if _CLOCK.fullmatch(title.lower()):
        return True
    return bool(np.abs(steps - steps.mean()).max() <= _UNEVEN_STEP * steps.mean())


def _left_out(name: str, columns: list[int], why: str) -> list[str]:
    shown = ", ".join(str(column + 1) for column in columns[:10]) + "..." * (len(columns) > 10)
    return [f"{name}: left out column{'s' * (len(columns) > 1)} {shown} ({why})."] * bool(columns)
