"""The runs in the data folder's `lab/`, by name. Nothing here writes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

import orjson
from pydantic import BaseModel, Field

from actio.errors import ActioError, ConflictError, NotFoundError, UnavailableError
from actio.lab import runs
from actio.lab.ablation.result import Ablation
from actio.lab.chasing.result import Chase
from actio.lab.folder_lock import is_being_written
from actio.lab.play.result import Episodes
from actio.lab.society.inconsistency import Inconsistency
from actio.lab.society.manifest import FILE as MANIFEST
from actio.lab.society.manifest import InconsistencyManifest
from actio.lab.society.view import SocietyView, read_society, summarize_society
from actio.lab.subspaces.result import Subspace
from actio.lab.sync.result import Synchrony
from actio.settings import Settings

Kind = Literal["episodes", "synchrony", "subspace", "ablation", "chase", "society", "inconsistency"]
Status = Literal["running", "unfinished", "finished"]
Found = TypeVar("Found", bound=runs.Result)

_FILES: dict[Kind, str] = {
    "episodes": Episodes.FILE,
    "synchrony": Synchrony.FILE,
    "subspace": Subspace.FILE,
    "ablation": Ablation.FILE,
    "chase": Chase.FILE,
    "society": MANIFEST,
}
_SOCIETY_FILES = ("*.json", "rounds/*.jsonl", "replicates/*/rounds/*.jsonl")
_VIEWS_KEPT = 4


class RunSummary(BaseModel):
    name: str
    title: str
    kinds: list[Kind] = Field(description="The results that it has, each a route under its name.")
    changed: datetime = Field(description="When a result, or a society's settings, were saved.")
    status: Status
    error: str | None = Field(description="Why one of its results cannot be read.")


class RunList(BaseModel):
    folder: str
    runs: list[RunSummary] = Field(description="The last changed comes first.")


class Catalog:
    """Files are read in threads. A damaged, unfinished or newer result is a `ConflictError`."""

    def __init__(self, settings: Settings) -> None:
        self._home = runs.runs_folder(settings).absolute()
        # A large society takes seconds to read, and must not take every thread from requests.
        self._one_society = asyncio.Lock()

    async def list_runs(self) -> RunList:
        return await asyncio.to_thread(self._list)

    async def result(self, name: str, kind: type[Found]) -> Found:
        return await asyncio.to_thread(self._result, name, kind)

    async def society(self, name: str) -> SocietyView:
        """Its results so far."""
        async with self._one_society:
            return await asyncio.to_thread(self._society, name)

    def _list(self) -> RunList:
        found = filter(None, (_summarize(*each) for each in self._folders().items()))
        newest = sorted(found, key=lambda run: (run.changed, run.name), reverse=True)
        return RunList(folder=runs.as_text(self._home), runs=newest)

    def _result(self, name: str, kind: type[Found]) -> Found:
        folder = self._folder(name)
        with _reading(folder):
            if (folder / kind.FILE).is_file():
                return runs.read(folder / kind.FILE, kind)
            if kind is Inconsistency and "inconsistency" in _saved(folder):
                InconsistencyManifest.load(folder)
                advice = "If it was stopped, the command that began it carries on"
                raise ConflictError(f"run: `{name}` has not finished. {advice}.", param="run")
        raise NotFoundError(f"run: `{name}` has no {kind.FILE}.", param="run")

    def _society(self, name: str) -> SocietyView:
        folder = self._folder(name)
        if "society" not in _saved(folder):
            raise NotFoundError(f"run: `{name}` is not a society.", param="run")
        with _reading(folder):
            status = summarize_society(folder).status
            return _view(folder, _stamp(folder)).model_copy(update={"status": status})

    def _folder(self, name: str) -> Path:
        # A name is only ever looked up, never joined to a path.
        if folder := self._folders().get(name):
            return folder
        raise NotFoundError(f"run: there is no run `{name}`.", param="run")

    def _folders(self) -> dict[str, Path]:
        try:
            return {runs.as_text(entry.name): entry for entry in self._home.iterdir()}
        except FileNotFoundError:
            return {}
        except OSError as error:
            message = f"Cannot list {runs.as_text(self._home)}: {error.strerror}."
            raise UnavailableError(message) from error


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except ActioError as error:
        raise ConflictError(error.message, param="run") from error
    except OSError as error:
        raise ConflictError(f"{folder}: {error.strerror}.", param="run") from error
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        # Each file was valid alone, but they do not agree.
        raise ConflictError(f"{folder} is damaged ({error!r:.80}).", param="run") from error


def _saved(folder: Path) -> dict[Kind, float]:
    """The kinds of result in a folder, and when each was saved."""
    saved: dict[Kind, float] = {}
    for kind, file in _FILES.items():
        try:
            if (path := folder / file).is_file():
                is_pairs = kind == "society" and _is_inconsistency(path)
                saved["inconsistency" if is_pairs else kind] = path.stat().st_mtime
        except OSError:
            continue
    return saved


def _is_inconsistency(manifest: Path) -> bool:
    try:
        return bool(orjson.loads(manifest.read_bytes())["kind"] == "inconsistency")
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _summarize(name: str, folder: Path) -> RunSummary | None:
    if not (saved := _saved(folder)):
        return None
    described: list[tuple[str, Status]] = []
    errors: list[str] = []
    for kind in saved:
        try:
            with _reading(folder):
                described.append(_describe(folder, kind))
        except ConflictError as error:
            errors.append(error.message)
    title, status = described[0] if described else (name, "unfinished")
    return RunSummary(
        name=name,
        title=title,
        kinds=list(saved),
        changed=datetime.fromtimestamp(max(saved.values()), UTC),
        status=status,
        error=errors[0] if errors else None,
    )


def _describe(folder: Path, kind: Kind) -> tuple[str, Status]:
    match kind:
        case "episodes":
            episodes = runs.read(folder / Episodes.FILE, Episodes)
            is_played = episodes.played == len(episodes.episodes)
            return episodes.setup.title, "finished" if is_played else "unfinished"
        case "synchrony":
            pairs = runs.read(folder / Synchrony.FILE, Synchrony).pairs
            return f"{len(pairs)} pairs" if len(pairs) > 1 else pairs[0].title, "finished"
        case "subspace":
            subspace = runs.read(folder / Subspace.FILE, Subspace)
            return f"{subspace.a.name} and {subspace.b.name}", "finished"
        case "ablation":
            return runs.read(folder / Ablation.FILE, Ablation).title, "finished"
        case "chase":
            return runs.read(folder / Chase.FILE, Chase).setup.title, "finished"
        case "society":
            society = summarize_society(folder)
            design = society.manifest.design
            title = f"{design.agents:,} agents on {design.issue.name}, {design.model}"
            title += " + Actio" * bool(design.actio) + ", self-regulated" * design.self_regulation
            return title, "unfinished" if society.status == "stopped" else society.status
        case "inconsistency":
            speaking = InconsistencyManifest.load(folder).design
            title = f"Pairs on {speaking.issue.name}, {speaking.model}"
            if is_being_written(folder):
                return title, "running"
            if not (folder / Inconsistency.FILE).is_file():
                return title, "unfinished"
            runs.read(folder / Inconsistency.FILE, Inconsistency)
            return title, "finished"


def _stamp(folder: Path) -> frozenset[tuple[Path, int]]:
    """Changes whenever a file of the society or of one of its forks does."""
    patterns = (start + pattern for start in ("", "forks/*/") for pattern in _SOCIETY_FILES)
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    return frozenset((path, path.stat().st_mtime_ns) for path in paths)


@lru_cache(maxsize=_VIEWS_KEPT)
def _view(folder: Path, stamp: frozenset[tuple[Path, int]]) -> SocietyView:
    return read_society(folder)
