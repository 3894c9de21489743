"""Access, and a second gateway set up for a client that can only change its base URL."""

import subprocess
import sys

import httpx
import pytest

from tests import services
from tests.gateway.chats import complete, user

KEY = "sk-local-test"


@pytest.fixture(scope="module")
def keyed(scripted, tmp_path_factory):
    settings = {"space": "ui", "kind": "direct", "api_key": KEY, "upstream_key": "sk-upstream"}
    settings |= {"person_header": "X-User", "conversation_header": "X-Chat", "support_deadline": 60}
    data = tmp_path_factory.mktemp("keyed")
    with (
        services.gateway(upstream=scripted.url, data=data, **settings) as url,
        httpx.Client(base_url=url, headers={"Authorization": f"Bearer {KEY}"}, timeout=60) as http,
    ):
        yield http


@pytest.mark.parametrize("offered", ["", "Bearer wrong", KEY, "Bearer clé".encode()])
def test_with_a_key_set_the_api_needs_it(keyed, offered):
    headers = {"Authorization": offered}

    assert keyed.get("/v1/traces", headers=headers).status_code == 401
    assert keyed.get("/health", headers=headers).status_code == 200


def test_headers_of_the_operators_choice_supply_the_options(keyed, upstream):
    def prompt(person, chat, text):
        response = complete(keyed, user(text), headers={"X-User": person, "X-Chat": chat})
        assert "sk-" not in keyed.get(f"/v1/traces/{response.headers['x-actio-trace']}").text
        return upstream.prompt

    prompt("ann", "1", "My locker code is 4417.")

    assert "4417" in prompt("ann", "2", "What is my locker code?")
    assert "4417" not in prompt("bo", "3", "What is Ann's locker code?")
    assert upstream.headers[0]["Authorization"] == "Bearer sk-upstream"


@pytest.mark.parametrize(
    "headers", [{"Host": "example.com"}, {"Origin": "https://example.com"}, {"Origin": "null"}]
)
def test_with_no_key_a_foreign_host_or_origin_is_refused(http, headers):
    response = http.get("/v1/traces", headers=headers)

    assert (response.status_code, response.json()["error"]["param"]) == (403, *headers)
    assert http.get("/v1/traces", headers={"Origin": "http://localhost:3000"}).status_code == 200


def test_with_no_key_only_loopback_is_served(upstream, tmp_path):
    env = services.environment(upstream=upstream.url, data=tmp_path, host="0.0.0.0")

    done = subprocess.run([sys.executable, "-m", "actio_gateway"], env=env, capture_output=True)

    assert (done.returncode, done.stderr) == (1, b"Set ACTIO_API_KEY to serve on 0.0.0.0.\n")
