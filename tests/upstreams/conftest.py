"""A real gateway in front of a real model server.

ACTIO_TEST_UPSTREAM names the server; without it, the embedded engine starts with a small model.
ACTIO_TEST_MODEL, ACTIO_TEST_KEY and ACTIO_TEST_CONTEXT are for servers that need them.
"""

import os

import httpx
import openai
import pytest

from tests import services
from tests.engine.serving import serve_engine


@pytest.fixture(scope="package")
def real_upstream():
    if url := os.environ.get("ACTIO_TEST_UPSTREAM"):
        yield url
    else:
        with serve_engine("--max-model-len", "1024") as address:
            yield f"{address}/v1"


@pytest.fixture(scope="package")
def real_gateway(real_upstream, tmp_path_factory):
    with services.gateway(
        upstream=real_upstream,
        upstream_key=os.environ.get("ACTIO_TEST_KEY", ""),
        data=tmp_path_factory.mktemp("data"),
        support_deadline=60,
    ) as url:
        yield url


@pytest.fixture(scope="package")
def client(real_gateway):
    with openai.OpenAI(base_url=f"{real_gateway}/v1", api_key="unused", max_retries=0) as official:
        yield official


@pytest.fixture(scope="package")
def http(real_gateway):
    with httpx.Client(base_url=real_gateway, timeout=60) as connection:
        yield connection


@pytest.fixture(scope="package")
def card(client):
    """The model's entry in /v1/models."""
    cards, name = client.models.list().data, os.environ.get("ACTIO_TEST_MODEL")
    if not name:
        return cards[0].model_dump()
    return next((card.model_dump() for card in cards if card.id == name), {"id": name})


@pytest.fixture(scope="package")
def context_length(card):
    stated = card.get("max_model_len") or card.get("meta", {}).get("n_ctx")
    if not (length := os.environ.get("ACTIO_TEST_CONTEXT") or stated):
        pytest.skip("the server does not state its context length; set ACTIO_TEST_CONTEXT")
    return int(length)
