import pytest

from actio.settings import Settings
from actio.store import store_for


@pytest.fixture(params=["sqlite", "redis"])
async def store(request, tmp_path):
    redis = request.getfixturevalue("redis_url") if request.param == "redis" else None
    opened = store_for(Settings(data=tmp_path, redis=redis))
    yield opened
    await opened.close()
