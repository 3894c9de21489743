import pytest

from actio.runtime.runtime import Runtime
from actio.settings import Settings
from tests.runtime.learning.school import School, pupil


@pytest.fixture
async def school(tmp_path, upstream, embedder, monkeypatch):
    monkeypatch.setattr("actio.runtime.runtime.Embedder", lambda _: embedder)
    monkeypatch.setattr(embedder, "close", lambda: None)
    settings = {"redis": None, "model_reader": False, "support_deadline": 600}
    runtime = Runtime(Settings(upstream=upstream.url, data=tmp_path, **settings))
    upstream.default = pupil()
    yield School(runtime, upstream)
    await runtime.close()
