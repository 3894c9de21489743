"""A store with no room still erases, and the words leave its files."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests import services
from tests.faults.processes import DurableRedis, Gateway
from tests.faults.word_embedder import WordEmbedder
from tests.gateway.chats import Place, say

LAUNCH = "import os; from tests.faults.launch import run; run('actio_gateway', {**os.environ}, %r)"


def on_redis(upstream, folder):
    with (
        DurableRedis(folder) as redis,
        Gateway(folder, upstream=upstream.url, redis=redis.url) as gateway,
    ):
        redis.client.config_set("rdbcompression", "no")
        yield SimpleNamespace(
            http=gateway.ready().http,
            folder=redis.folder,
            fill=lambda: redis.client.config_set("maxmemory", 1),
            make_room=lambda: redis.client.config_set("maxmemory", 0),
        )


def on_sqlite(upstream, folder):
    """The data folder is a small file system, which the gateway's process mounts for itself."""
    (data := folder / "data").mkdir()
    script = 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"'
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, data]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        pytest.skip("this user may not mount a file system")
    port = services.free_port()
    settings = {"upstream": upstream.url, "embedder": WordEmbedder.name, "support_deadline": 60}
    env = services.environment(port=port, data=data, **settings)
    launch = (sys.executable, "-c", LAUNCH % str(folder / "log"))
    with (
        services.process(*mounted, *launch, env=env) as gateway,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as http,
    ):
        services.wait_until_ok(f"{http.base_url}/ready", gateway)
        junk = Path(f"/proc/{gateway.pid}/root{data}/junk")

        def fill():
            with suppress(OSError):
                junk.write_bytes(bytes(2**25))

        yield SimpleNamespace(http=http, folder=junk.parent, fill=fill, make_room=junk.unlink)


@pytest.fixture(params=[on_redis, on_sqlite])
def store(request, upstream, tmp_path):
    yield from request.param(upstream, tmp_path)


def holds(folder, word):
    with suppress(FileNotFoundError):
        return any(word in file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return True


def test_every_kind_of_erasure_works(store, upstream):
    team, club = (Place(store.http, upstream, name) for name in ("team", "club"))
    team.post("c", say("bo", "Meet at quixotry.", id="gone"), say("bo", "To xylitol.", id="typo"))
    team.post("c", *(say("cy", f"Line {number} of timbuktu.") for number in range(300)))
    club.post("c", *(say("di", f"Line {number} of kumquats.") for number in range(1200)))
    store.fill()
    refusal = team.post("c", say("bo", "Refused. " * 3000), status=503)
    store.make_room()
    traces = [team.chat(room, "ann", "I live in zanzibar.")["trace_id"] for room in "ab"]
    for trace in traces:
        rating = {"trace_id": trace, "score": 0, "correction": "Say fjordland."}
        store.http.post("/v1/feedback", json=rating).raise_for_status()
    erased = [b"quixotry", b"xylitol", b"kumquats", b"zanzibar", b"fjordland"]
    assert all(holds(store.folder, word) for word in erased)
    store.fill()

    store.http.delete(f"/v1/feedback/{traces[0]}").raise_for_status()
    team.post("c", {"type": "delete", "event": "gone"})
    team.post("c", {"type": "edit", "event": "typo", "text": "To the park."})
    assert team.call("DELETE", "minds", "ann")["traces"] == 2
    assert club.call("DELETE")["events"] >= 1200

    assert "maxmemory" in refusal["message"] or "full" in refusal["message"]
    services.wait_for(lambda: not any(holds(store.folder, word) for word in erased))
    assert holds(store.folder, b"timbuktu")
    store.make_room()
    team.post("c", say("bo", "Room again."))
    assert team.heard("bo")[-1] == "Room again."
