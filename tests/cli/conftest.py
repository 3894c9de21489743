import socket

import pytest


@pytest.fixture
def closed_port():
    """A port that is ours, and refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        yield held.getsockname()[1]


@pytest.fixture
def empty_hub(upstream):
    """Variables that point the hub's client at a server with no models."""
    return {"HF_ENDPOINT": upstream.url, "HF_HUB_OFFLINE": "0"}
