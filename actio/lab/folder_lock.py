"""One process at a time writes to a run's folder."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from actio.errors import ConflictError, InvalidRequestError


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other processes from writing to it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / ".lock").open("a") as lock:
            # `is_being_written` holds the lock for a moment.
            if not any(_locked(lock.fileno(), fcntl.LOCK_EX, pause) for pause in (0, 0.1, 0.4)):
                raise ConflictError(f"Another process is writing to {folder}.")
            yield
    except OSError as error:
        raise InvalidRequestError(f"{error.filename or folder}: {error.strerror}.") from error


def is_being_written(folder: Path) -> bool:
    try:
        with (folder / ".lock").open() as lock:
            return not _locked(lock.fileno(), fcntl.LOCK_SH)
    except OSError:
        return False


def _locked(descriptor: int, mode: int, after: float = 0) -> bool:
    time.sleep(after)
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
