"""A Redis that would lose data is refused."""

import pytest
import redis

from actio import Actio
from actio.settings import Settings
from actio.store import UnsafeStoreError, store_for
from actio.store.backup import export_store
from tests import services

NO_CONFIG = ("--rename-command", "CONFIG", "")


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (("--appendonly", "no"), "`appendonly yes`"),
        (("--appendonly", "no", "--save", "3600 1", *NO_CONFIG), "`appendonly yes`"),
        (("--maxmemory-policy", "allkeys-lru"), "`maxmemory-policy noeviction`"),
        (("--maxmemory-policy", "volatile-lru", *NO_CONFIG), "`maxmemory-policy noeviction`"),
        (("--rename-command", "INFO", ""), "Allow INFO"),
    ],
    ids=str,
)
async def test_it_takes_nothing_unless_that_is_meant(tmp_path, flags, remedy):
    with services.redis_server(tmp_path, flags=flags) as url:
        store = store_for(Settings(redis=url))
        meant = store_for(Settings(redis=url, redis_may_lose_data=True))
        uses = store.check_format(), store.write("t", {"a": b"1"}), store.claim("q", "w", 1)
        for use in (*uses, store.restore([])):
            with pytest.raises(UnsafeStoreError, match=f"{remedy}.*ACTIO_REDIS_MAY_LOSE_DATA=true"):
                await use
        assert await store.tables("") == []

        await meant.write("t", {"a": b"1"})

        assert remedy in (await meant.cautions())[0]
        assert (await export_store(store, tmp_path / "rescued"))["row"] == 1
        await store.close()
        await meant.close()


async def test_it_is_accepted_once_it_is_mended(tmp_path):
    with services.redis_server(tmp_path, flags=("--maxmemory-policy", "allkeys-lru")) as url:
        store = store_for(Settings(redis=url))
        with pytest.raises(UnsafeStoreError):
            await store.check_format()

        with redis.Redis.from_url(url) as client:
            client.config_set("maxmemory-policy", "noeviction")
        await store.check_format()

        assert await store.get("meta", ["format"]) == [b"1"]
        await store.close()


async def test_the_library_refuses_it(tmp_path, upstream):
    with (
        services.redis_server(tmp_path, flags=("--appendonly", "no")) as url,
        pytest.raises(UnsafeStoreError, match="appendonly"),
    ):
        async with Actio(upstream.url, redis=url, data=tmp_path):
            pass
