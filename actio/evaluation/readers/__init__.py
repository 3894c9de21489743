"""Reads a file or a folder of questions. A row's fields tell which format it is in."""

from collections.abc import Callable, Iterator
from pathlib import Path

from actio.errors import InvalidRequestError
from actio.evaluation.item import Item
from actio.evaluation.readers import published
from actio.evaluation.readers.own import own
from actio.evaluation.readers.rows import SUFFIXES, Row, rows_of

_READERS: dict[tuple[str, ...], Callable[[Row], Iterator[Item]]] = {
    ("答案_answer", "option_a"): published.tombench,
    ("question_order", "choices"): published.hitom,
    ("story", "right", "wrong"): published.bigtom,
    ("qid", "scenario", "subject"): published.emobench,
    ("answer_choices", "gt_answer"): published.fantom,
    ("short_context", "beliefqas"): published.fantom_original,
}


def read_items(path: Path) -> list[Item]:
    """All the items under a path. A bad row raises `InvalidRequestError` with its file and line."""
    if not path.exists():
        raise InvalidRequestError(f"{path}: no such file or folder")
    files = [path] if not path.is_dir() else sorted(filter(_is_data, path.rglob("[!.]*")))
    items = [item for file in files for row in rows_of(file) for item in _reader_for(row)(row)]
    if not items:
        raise InvalidRequestError(f"{path}: no questions found (in {', '.join(SUFFIXES)} files)")
    return items


def _is_data(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def _reader_for(row: Row) -> Callable[[Row], Iterator[Item]]:
    if row.has("meta") and "correct_answers" in row.optional("answer"):
        return published.sombench
    return next((reader for fields, reader in _READERS.items() if row.has(*fields)), own)
