"""One process at a time writes to a run's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from actio.errors import ConflictError, InvalidRequestError

_LOCK = ".lock"


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other processes from writing to it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # It waits a little, since `is_being_written` holds the lock for a moment.
        with FileLock(folder / _LOCK, timeout=0.5):
            yield
    except Timeout:
        raise ConflictError(f"Another process is writing to {folder}.") from None
    except OSError as error:
        raise InvalidRequestError(f"{error.filename or folder}: {error.strerror}.") from error


def is_being_written(folder: Path) -> bool:
    if not (folder / _LOCK).exists():
        return False
    try:
        with FileLock(folder / _LOCK, timeout=0.1):
            return False
    except OSError as error:
        return isinstance(error, Timeout)
