"""A copy of what shapes Actio's notes, so that a run neither follows nor changes the live store."""

import shutil
from pathlib import Path

from actio.settings import Settings
from actio.store import path, store_for
from actio.supports.sage.lessons import Lessons

_FOLDERS = ("skills", "profiles")
_TABLES = ("lessons", path("norms", "general"), path("norms", "removed-starters"))
_PAGE = 1000


async def freeze(live: Settings, folder: Path) -> tuple[Settings, int]:
    """Fill an empty folder. Returns the settings that use it, and the active lessons' number."""
    changes: dict[str, object] = {"data": folder, "redis": None}
    if "support_deadline" not in live.model_fields_set:
        # Or the load of the run itself would decide which notes are sent.
        changes["support_deadline"] = live.upstream_timeout
    frozen = live.model_copy(update=changes)
    for name in _FOLDERS:
        if (live.data / name).is_dir():
            shutil.copytree(live.data / name, folder / name)
    source, copy = store_for(live), store_for(frozen)
    try:
        for table in _TABLES:
            after = 0
            while rows := (await source.changes(table, after, _PAGE))[1]:
                await copy.write(table, {row.key: row.value for row in rows})
                after = rows[-1].seq
        lessons = Lessons(copy)
        await lessons.catch_up()
        return frozen, len(lessons.active_in(None))
    finally:
        await source.close()
        await copy.close()
