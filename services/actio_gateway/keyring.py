"""The keys in force: ACTIO_API_KEY, and the file of keys as it now stands."""

import logging
import time

from actio.errors import InvalidRequestError
from actio.keys import Key, digest, read_keys
from actio.settings import Settings
from actio_gateway.refusal import RefusalError

logger = logging.getLogger(__name__)

_FRESH_SECONDS = 1


class Keyring:
    def __init__(self, settings: Settings) -> None:
        """Raises `InvalidRequestError` if the file of keys is missing or broken."""
        secret = settings.api_key.get_secret_value().strip() if settings.api_key else ""
        hashed = digest(secret.encode(errors="surrogateescape"))
        self._own = Key(name="ACTIO_API_KEY", role="operator", sha256=hashed) if secret else None
        self._path = settings.keys and settings.keys.expanduser()
        self._version = self._file_version()
        self._listed: dict[str, Key] | None = self._read()
        self._looked = time.monotonic()

    def __len__(self) -> int:
        return bool(self._own) + len(self._listed or ())

    def identify(self, authorization: bytes) -> Key:
        """The key that an `Authorization` header holds, or a `RefusalError`."""
        scheme, _, secret = authorization.partition(b" ")
        secret = secret.strip()
        if secret and scheme.lower() == b"bearer" and (key := self._find(digest(secret))):
            return key
        message = "Authorization: send one of Actio's API keys as `Bearer KEY`."
        raise RefusalError("invalid_api_key", message, "Authorization")

    def _find(self, hashed: str) -> Key | None:
        # Hashes are compared, so the time that it takes says nothing about a key.
        if self._own and hashed == self._own.sha256:
            return self._own
        # A key that was added a moment ago works at once.
        if hashed not in (self._listed or ()) or time.monotonic() > self._looked + _FRESH_SECONDS:
            self._look_again()
        if self._listed is None:
            message = "Actio cannot read its file of keys. Its log has the cause."
            raise RefusalError("keys_unreadable", message, retry_after=_FRESH_SECONDS)
        return self._listed.get(hashed)

    def _look_again(self) -> None:
        version, now = self._file_version(), time.monotonic()
        changed = version != self._version
        if not changed and self._listed is None and now < self._looked + _FRESH_SECONDS:
            return
        self._version, self._looked = version, now
        if changed or self._listed is None:
            try:
                self._listed = self._read()
            except InvalidRequestError as error:
                # The old keys are not kept: the edit that broke the file may have revoked one.
                self._listed = None
                if changed:
                    logger.error("The file's keys are refused until it is mended. %s", error)

    def _read(self) -> dict[str, Key]:
        return {key.sha256: key for key in read_keys(self._path)} if self._path else {}

    def _file_version(self) -> tuple[int, ...]:
        try:
            found = self._path.stat() if self._path else None
        except OSError:
            return ()
        return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if found else ()
