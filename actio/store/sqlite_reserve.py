"""Room on the disk that is kept for erasing, since SQLite must write in order to delete."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

_LEAST_BYTES = 2**18
_MOST_BYTES = 2**25


class Reserve:
    """A file of zeros beside the store, which every process that uses the store keeps up."""

    def __init__(self, store: Path) -> None:
        self._file = store.with_name(f"{store.name}-reserve")

    def keep(self, store_bytes: int) -> None:
        """Grow with the store, or raise `OSError`: nothing else may take what was released."""
        missing = min(max(2 ** store_bytes.bit_length() * 2, _LEAST_BYTES), _MOST_BYTES)
        with suppress(FileNotFoundError):
            missing -= self._file.stat().st_size
        if missing <= 0:
            return
        if shutil.disk_usage(self._file.parent).free < missing + _LEAST_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        with self._file.open("ab") as file:
            file.write(bytes(missing))

    def release(self) -> None:
        self._file.unlink(missing_ok=True)
