"""One narrow interface, with Redis and SQLite behind it."""

from pathlib import Path

from actio.settings import Settings
from actio.store.base import Head, Job, Jobs, Row, StaleWriteError, Store, UnsafeStoreError, path
from actio.store.mirror import Mirror

__all__ = [
    "Head",
    "Job",
    "Jobs",
    "Mirror",
    "Row",
    "StaleWriteError",
    "Store",
    "UnsafeStoreError",
    "path",
    "sqlite_file",
    "store_for",
]


def store_for(settings: Settings) -> Store:
    """The store that the settings name. It connects on first use."""
    if settings.redis:
        from actio.store.redis import RedisStore

        return RedisStore(settings.redis, may_lose_data=settings.redis_may_lose_data)
    from actio.store.sqlite import SqliteStore

    return SqliteStore(sqlite_file(settings))


def sqlite_file(settings: Settings) -> Path:
    return settings.data.expanduser() / "actio.sqlite3"
