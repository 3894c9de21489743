"""The folder of saved states: one safetensors file a trace."""

import os
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from actio.settings import Settings

_IDENTITY = ".identity"


class ActivationFiles:
    """Every method may block, and raise `OSError`."""

    def __init__(self, settings: Settings) -> None:
        self.folder = (settings.activation_folder or settings.data / "activations").expanduser()

    def path(self, trace_id: str) -> Path:
        return self.folder / f"{trace_id}.safetensors"

    def identity(self) -> str:
        """The same for all who share the folder, wherever they mount it. Makes the folder."""
        marker = self.folder / _IDENTITY
        if not marker.exists():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            drawn = uuid.uuid4().hex
            draft = self.folder / f"{_IDENTITY}.{drawn}"
            draft.write_text(drawn)
            # Unlike a rename, a link fails if another process was first.
            with suppress(FileExistsError):
                os.link(draft, marker)
            draft.unlink()
        return marker.read_text()

    def write(self, trace_id: str, content: bytes) -> None:
        """A kill leaves no part of a file under its name, and no draft that `remove` would miss."""
        self._draft(trace_id).write_bytes(content)
        self._draft(trace_id).replace(self.path(trace_id))

    def remove(self, trace_ids: Iterable[str]) -> set[str]:
        """Returns those that had a file here."""
        found = set()
        for trace_id in trace_ids:
            self._draft(trace_id).unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                self.path(trace_id).unlink()
                found.add(trace_id)
        return found

    def _draft(self, trace_id: str) -> Path:
        return self.folder / f".{trace_id}.draft"
