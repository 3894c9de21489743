"""A user's network, from an edge list as spreadsheets, Gephi, networkx and SNAP write it."""

import re
import unicodedata
from pathlib import Path

from actio.errors import InvalidRequestError
from actio.files import (
    BadLineError,
    Header,
    Line,
    decode,
    delimiter_of,
    faults_in,
    lines_of,
    lines_under,
    possible_headers,
)
from actio.lab.society.network import Network

_DELIMITERS = "\t,;| "
_COMMENTS = ("#", "%", "```")
_ANY_END = r"(?:node|agent|user|person|name|id|vertex|v)"
_SOURCE = re.compile(rf"(?:source|src|from|sender|ego|follower)(?:node)?(?:id)?|{_ANY_END}[1a]")
_TARGET = re.compile(
    rf"(?:target|dst|dest|destination|to|receiver|alter|followee)(?:node)?(?:id)?|{_ANY_END}[2b]"
)
_WHOLE_NUMBER = re.compile(r"(\d{1,18})(?:\.0+)?", re.ASCII)
_ADVICE = "Name the two columns source and target"


def read_edge_list(path: Path, *, directed: bool = False) -> Network:
    """Repeated edges count once, and an edge from an agent to itself only names the agent."""
    with faults_in(path):
        pairs = _pairs(decode(path.read_bytes()))
    names = sorted({name for pair in pairs for name in pair}, key=_in_order)
    spellings: dict[str, str] = {}
    for name in names:
        if (other := spellings.setdefault(name.casefold().rstrip("."), name)) != name:
            cause = f"{other!r} and {name!r} may be one agent. Spell them alike, or further apart"
            raise InvalidRequestError(f"{path}: {cause}.", param="network")
    number = {name: place for place, name in enumerate(names)}
    ties: list[set[int]] = [set() for _ in names]
    for source, target in pairs:
        if source != target:
            ties[number[source]].add(number[target])
            if not directed:
                ties[number[target]].add(number[source])
    if not any(ties):
        raise InvalidRequestError(f"{path}: no edge joins two agents.", param="network")
    return Network(names=names, ties=[sorted(targets) for targets in ties])


def _pairs(text: str) -> list[tuple[str, str]]:
    text = "\n".join(line if _is_data(line) else "" for line in text.split("\n"))
    lines, columns = _under_a_header(text) or _with_no_header(text)
    pairs = []
    for number, cells in lines:
        source, target = (cells[column] if column < len(cells) else "" for column in columns)
        if not (source and target):
            raise BadLineError(number, "expected a source and a target")
        pairs.append((_name(source), _name(target)))
    return pairs


def _is_data(line: str) -> bool:
    return bool(line.strip(_DELIMITERS)) and not line.lstrip().startswith(_COMMENTS)


def _under_a_header(text: str) -> tuple[list[Line], tuple[int, int]] | None:
    for header in possible_headers(text, _DELIMITERS):
        names = [re.sub(r"[\W_]", "", name) for name in header.names]
        sources = [i for i, name in enumerate(names) if _SOURCE.fullmatch(name)]
        targets = [i for i, name in enumerate(names) if _TARGET.fullmatch(name)]
        # `user1,user2` is an edge if either name comes again.
        if not (sources and targets) or _recurs(header, text):
            continue
        lines = [*lines_under(header, text)]
        if "round" in names:
            at = names.index("round")
            for number, cells in lines:
                if cells[at : at + 1] != lines[0].cells[at : at + 1]:
                    raise BadLineError(number, "it has several rounds. Keep the rows of one")
        return lines, (sources[0], targets[0])
    return None


def _recurs(header: Header, text: str) -> bool:
    top, titles = header.line
    below = lines_of(text, header.delimiter, first=top + 1)
    return any(cells != titles and set(filter(None, titles)) & set(cells) for _, cells in below)


def _with_no_header(text: str) -> tuple[list[Line], tuple[int, int]]:
    delimiter = delimiter_of(text)
    lines = [*lines_of(text, delimiter, strict=delimiter != " ")]
    if lines and {cell.lower() for cell in lines[0].cells} & {"source", "target"}:
        raise BadLineError(lines[0].number, f"a column is missing. {_ADVICE}")
    if len(lines) > 1 and not any(map(_is_number, lines[0].cells[:2])):
        numbered = all(_is_number(cell) for line in lines[1:] for cell in line.cells[:2])
        lines = lines[numbered:]
    for number, cells in lines:
        # A weight may follow, or networkx's attributes.
        if (third := "".join(cells[2:3])) and not (_is_number(third) or third.startswith("{")):
            raise BadLineError(number, f"more than two names. {_ADVICE}")
        if delimiter != " " and any(cells[3:]):
            raise BadLineError(number, f"more than three columns. {_ADVICE}")
    return lines, (0, 1)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d{1,30}(?:[.,]\d{0,30})?(?:[eE][-+]?\d{1,3})?", cell))


def _name(cell: str) -> str:
    """pandas writes 7 as 7.0 in a column that once had a gap."""
    name = unicodedata.normalize("NFKC", " ".join(cell.split()))
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(name)) else name


def _in_order(name: str) -> tuple[bool, int, str]:
    return not name.isdecimal(), len(name) if name.isdecimal() else 0, name
