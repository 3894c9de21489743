"""Hashes by which a message that is sent again is recognised, even after its text is erased."""

import hashlib
import hmac
import logging
import os
import secrets
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from actio.settings import Settings

logger = logging.getLogger(__name__)

_SEALED = "~"


def fingerprint(person: str, text: str) -> str:
    return f"{_hash(text.strip())[:24]}:{_hash(person)[:8]}"


def of_text(fingerprint: str) -> str:
    """The part that is the same whoever said it."""
    return fingerprint.partition(":")[0]


def is_sealed(fingerprint: str) -> bool:
    return _SEALED in fingerprint


class Seal:
    """Keys the fingerprint of a text that is gone, or a short one could be guessed from it.

    The key is never in the store: it is the one given, or else one made on first use in a file.
    """

    def __init__(self, key: str | None = None, file: Path | None = None) -> None:
        self._given = key
        self._file = file

    @classmethod
    def for_settings(cls, settings: Settings) -> Self:
        key = settings.erasure_key
        return cls(key.get_secret_value() if key else None, settings.data / "erasure.key")

    def of(self, fingerprint: str) -> str:
        if is_sealed(fingerprint):
            return fingerprint
        text, whole = self._keyed(of_text(fingerprint)), self._keyed(fingerprint)
        return f"{self.name}{_SEALED}{text[:24]}:{whole[:8]}"

    @cached_property
    def name(self) -> str:
        return self._keyed("")[:8]

    def is_foreign(self, fingerprint: str) -> bool:
        """Whether it was sealed with another key, and so can match nothing here."""
        return is_sealed(fingerprint) and not fingerprint.startswith(self.name)

    def _keyed(self, text: str) -> str:
        return hmac.digest(self._key, text.encode(), "sha256").hex()

    @cached_property
    def _key(self) -> bytes:
        key = self._given or secrets.token_hex()
        if self._file and not self._given:
            try:
                key = _first_written(self._file, key)
            except OSError as error:
                logger.warning("Set ACTIO_ERASURE_KEY: its file cannot be kept. %s", error)
        return key.encode()


def _first_written(file: Path, key: str) -> str:
    """Of processes that race to make the file, one wins, and none reads it half written."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            print(key, file=draft, flush=True)
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    return file.read_text().strip()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
