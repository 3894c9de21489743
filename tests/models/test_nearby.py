import pytest

from actio.models.nearby import is_nearby


@pytest.mark.parametrize(
    ("host", "nearby"),
    [
        *[(host, True) for host in ("localhost", "127.0.0.2", "[::1]", "10.1.2.3", "[fd00::1]")],
        *[(host, False) for host in ("203.0.113.7", "198.18.0.9", "172.32.0.1", "[2001:db8::1]")],
    ],
)
async def test_only_this_machine_and_private_addresses_are_nearby(host, nearby):
    assert await is_nearby(f"http://me:pw@{host}:8000/v1") is nearby
