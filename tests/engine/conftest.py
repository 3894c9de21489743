import openai
import pytest

from actio.models.local.model import Model
from tests.engine.serving import SMALL_MODEL, serve_engine


@pytest.fixture(scope="package")
def model():
    """In float32, where the order of additions cannot change which token wins."""
    return Model.load(SMALL_MODEL, device="cpu", dtype="float32")


@pytest.fixture(scope="package")
def engine_url():
    with serve_engine("--max-model-len", "2048", "--dtype", "float32") as url:
        yield url


@pytest.fixture
def client(engine_url):
    with openai.OpenAI(base_url=f"{engine_url}/v1", api_key="unused", max_retries=0) as client:
        yield client
