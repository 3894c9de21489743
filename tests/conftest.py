"""Shared fixtures. One gateway serves the whole run, so tests keep to a space of their own."""

import functools
import uuid

import httpx
import openai
import pytest
import redis
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from actio.models import embedder as embedding
from actio.settings import Settings
from actio.store import store_for
from tests import services
from tests.gateway.chats import Place
from tests.scripted import ScriptedUpstream

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def scripted():
    with ScriptedUpstream() as server:
        yield server


@pytest.fixture
def upstream(scripted):
    scripted.reset()
    return scripted


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with services.redis_server(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(redis_server):
    with redis.Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server


@pytest.fixture
async def store(tmp_path):
    opened = store_for(Settings(data=tmp_path, redis=None))
    yield opened
    await opened.close()


@pytest.fixture(scope="session", autouse=True)
def shared_encoders():
    """Each runtime would otherwise load its own: seconds, and most of a gigabyte."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embedding, "load_encoder", functools.cache(embedding.load_encoder))
        yield


@pytest.fixture(scope="session")
def embedder():
    loaded = embedding.Embedder(Settings().embedder)
    yield loaded
    loaded.close()


@pytest.fixture(scope="session")
def gateway_data(tmp_path_factory):
    return tmp_path_factory.mktemp("gateway")


@pytest.fixture(scope="session")
def gateway(scripted, gateway_data):
    """The address of a gateway process in front of the scripted upstream, with no worker."""
    scripted.reset()
    settings = {"model_reader": False, "support_deadline": 60}
    with services.gateway(upstream=scripted.url, data=gateway_data, **settings) as url:
        yield url


@pytest.fixture(scope="session")
def connection(gateway):
    with httpx.Client(base_url=gateway, timeout=60) as client:
        yield client


@pytest.fixture
def http(connection, upstream):
    return connection


@pytest.fixture
def client(gateway, upstream):
    with openai.OpenAI(base_url=f"{gateway}/v1", api_key="unused", max_retries=0) as official:
        yield official


@pytest.fixture
def space():
    return f"space-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def place(http, upstream, space):
    return Place(http, upstream, space)
