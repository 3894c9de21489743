"""The upstream's other routes, and the other ways in which clients ask."""

import gzip
import json

import pytest

from tests.gateway.chats import user
from tests.gateway.serving import UPSTREAM_KEY, refusal_of
from tests.scripted import MODEL, Packets, error

CHAT = json.dumps({"messages": [user("Hi")]}).encode()
ZIPPED = {"Content-Encoding": "gzip"}


def test_a_route_is_relayed_behind_actios_key_with_the_upstreams(keyed, app_key, upstream):
    upstream.answer({"data": [{"embedding": [0.5]}]}, Packets([b"data: 1\n\n", b"data: 2\n\n"]))

    vectors = keyed.post("/v1/embeddings", json={"input": "Hi"}, headers=app_key)
    stream = keyed.post("/v1/completions", json={"prompt": "Hi", "stream": True}, headers=app_key)

    assert (vectors.json()["data"][0]["embedding"], stream.text) == (
        [0.5],
        "data: 1\n\ndata: 2\n\n",
    )
    assert upstream.headers[0]["Authorization"] == f"Bearer {UPSTREAM_KEY}"
    assert keyed.post("/v1/embeddings", json={}, headers={"Authorization": ""}).status_code == 401


def test_a_relay_lends_out_nothing_else(keyed, app_key, upstream):
    upstream.answer(error(401, f"Bad key {UPSTREAM_KEY}"))
    salted = keyed.post("/v1/completions", json={"cache_salt": "actio-space-1"}, headers=app_key)

    assert UPSTREAM_KEY not in keyed.post("/v1/embeddings", json={}).text
    assert salted.status_code == 403
    assert "base URL" in keyed.post("/v1/files", json={}).json()["error"]["message"]
    assert "does not serve /v1/rerank" in keyed.post("/v1/rerank", json={}).text


def test_a_base_url_may_lack_its_v1(http):
    assert http.post("/chat/completions", content=CHAT).json()["choices"]
    assert http.get("/models").json()["data"][0] == http.get(f"/v1/models/{MODEL}").json()


def test_a_gzip_body_is_read_up_to_the_limit(serve):
    http = serve(max_body_mb=1)

    def post(content, headers=ZIPPED):
        return http.post("/v1/chat/completions", content=content, headers=headers)

    assert post(gzip.compress(CHAT)).json()["choices"]
    assert refusal_of(post(gzip.compress(b" " * 2**25))) == (413, "body_too_large")
    assert refusal_of(post(CHAT)) == (415, "unknown_encoding")
    assert "gzip" in post(CHAT, {"Content-Encoding": "br"}).text


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://localhost:5173", 200), ("https://chat.example", 200), ("https://evil.example", 403)],
)
def test_a_browser_is_answered_for_an_allowed_origin(serve, origin, status):
    http = serve(origins="https://Chat.example/, app://x")
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}

    preflight = http.options("/v1/chat/completions", headers=asking)
    answer = http.post("/v1/chat/completions", content=CHAT, headers={"Origin": origin})

    assert (preflight.status_code, answer.status_code) == (status, status)
    assert ("access-control-allow-origin" in answer.headers) == (status == 200)
    assert ("ACTIO_ORIGINS" in preflight.text) == (status == 403)
