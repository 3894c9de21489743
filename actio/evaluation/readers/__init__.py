"""Reads a file or a folder of questions. A row's fields tell which format it is in."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from actio.errors import InvalidRequestError
from actio.evaluation.item import Item
from actio.evaluation.readers import chat_items, published
from actio.evaluation.readers.own import own
from actio.evaluation.readers.rows import SUFFIXES, Row, rows_of

_READERS: dict[tuple[str, ...], Callable[[Row], Iterator[Item]]] = {
    ("答案_answer", "option_a"): published.tombench,
    ("question_order", "choices"): published.hitom,
    ("story", "right", "wrong"): published.bigtom,
    ("qid", "scenario", "subject"): published.emobench,
    ("answer_choices", "gt_answer"): published.fantom,
    ("short_context", "beliefqas"): published.fantom_original,
    ("sample_id", "conversation", "qa"): chat_items.locomo,
    ("episode_id", "turns"): chat_items.gatemem,
    ("checkpoint_id", "as_of_turn_id"): chat_items.checkpoint,
}
_REPORT_FILES = ("outcomes.jsonl", "report.json")


def read_items(*paths: Path) -> list[Item]:
    """All the items under the paths. A bad row raises `InvalidRequestError` with file and line."""
    files = {path: _files_under(path) for path in paths}
    distinct = {file.resolve(): file for found in files.values() for file in found}
    stems = Counter(file.stem for file in distinct.values())
    items = {key: list(_items_of(file, stems[file.stem] > 1)) for key, file in distinct.items()}
    for path, found in files.items():
        if not any(items[file.resolve()] for file in found):
            message = f"{path}: no questions found (in {', '.join(SUFFIXES)} files)"
            raise InvalidRequestError(message)
    return [item for of_file in items.values() for item in of_file]


def _files_under(path: Path) -> list[Path]:
    if not path.exists():
        raise InvalidRequestError(f"{path}: no such file or folder")
    return sorted(filter(_is_data, path.rglob("[!.]*"))) if path.is_dir() else [path]


def _is_data(path: Path) -> bool:
    is_report = path.name in _REPORT_FILES and path.with_name("report.html").exists()
    return path.suffix.lower() in SUFFIXES and path.is_file() and not is_report


def _items_of(file: Path, has_namesake: bool) -> Iterator[Item]:
    for row in rows_of(file):
        reader = _reader_for(row)
        for item in reader(row):
            # A user's file is a set of its own, whatever another folder calls its files.
            yield replace(item, dataset=str(file)) if has_namesake and reader is own else item


def _reader_for(row: Row) -> Callable[[Row], Iterator[Item]]:
    if row.has("meta") and "correct_answers" in row.optional("answer"):
        return published.sombench
    return next((reader for fields, reader in _READERS.items() if row.has(*fields)), own)
