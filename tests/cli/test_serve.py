import json
import signal
import sqlite3
import subprocess
from contextlib import closing

import httpx
import openai
import psutil

from actio import Client
from tests import scripted
from tests.cli.running import SMALL_MODEL, alive, serving
from tests.services import environment, wait_for

STORY = (
    "Sally puts her marble in the basket and leaves the room. "
    "Anne moves the marble to the box. Sally comes back. Where will Sally look for her marble?"
)


def services_of(server, module):
    children = alive(psutil.Process(server.pid).children())
    return [child for child in children if module in child.cmdline()]


def test_the_life_of_a_server(upstream, tmp_path):
    flags = ["--upstream", upstream.url, "--data", tmp_path, "--workers", 2, "--space", "home"]
    flags += ["--kind", "direct", "--person-header", "X-Who", "--conversation-header", "X-Where"]
    keys = {"api_key": "front-key", "upstream_key": "back-key"}
    with serving(*flags, **keys, workers=5) as (server, url, welcome):
        assert url in welcome
        assert "front-key" not in welcome
        suggestion = welcome[welcome.index("curl") : welcome.index("Ctrl-C")]
        variables = environment(api_key="front-key")
        tried = subprocess.run(suggestion, shell=True, capture_output=True, env=variables)
        assert b"Fine." in tried.stdout
        assert upstream.headers[-1]["Authorization"] == "Bearer back-key"

        headers = {"Authorization": "Bearer front-key", "X-Who": "ann", "X-Where": "kitchen"}
        body = {"messages": [{"role": "user", "content": "Hello."}]}
        httpx.post(f"{url}/v1/chat/completions", json=body, headers=headers, timeout=60)
        with Client(url, api_key="front-key") as client:
            [kitchen] = client.space("home")["conversations"]
        assert (kitchen["id"], kitchen["kind"]) == ("kitchen", "direct")
        assert "ann" in kitchen["members"]

        [gateway] = services_of(server, "actio_gateway")
        first, second = services_of(server, "actio_worker")
        assert first.nice() == min(19, gateway.nice() + 15)
        assert int(first.environ()["OMP_NUM_THREADS"]) <= max(psutil.cpu_count() // 2, 1)
        assert "-key" not in " ".join([*gateway.cmdline(), *first.cmdline()])

        first.kill()
        wait_for(lambda: set(services_of(server, "actio_worker")) - {first, second})

        children = psutil.Process(server.pid).children(recursive=True)
        piece = scripted.event(scripted.chunk({"content": "la"}))
        upstream.answer(scripted.Packets([*[piece] * 1000, scripted.event("[DONE]")]))
        with Client(url, api_key="front-key") as client:
            pieces = iter(client.stream_chat("home", "kitchen", "ann", "Sing."))
            begun = next(pieces)
            server.terminate()
            assert begun + "".join(pieces) == "la" * 1000
        assert server.wait(60) == 0
        assert alive(children) == []

    with closing(sqlite3.connect(tmp_path / "actio.sqlite3")) as db:
        traces = db.execute("SELECT value FROM rows WHERE name = 'traces' ORDER BY seq").fetchall()
    assert json.loads(traces[-1][0])["reply"] == "la" * 1000


def test_sally_anne_on_a_real_model(tmp_path):
    with serving("--model", SMALL_MODEL, "--data", tmp_path, support_deadline=60) as started:
        server, url, welcome = started
        request = {
            "model": SMALL_MODEL,
            "messages": [{"role": "user", "content": STORY}],
            "temperature": 0,
            "max_tokens": 24,
        }
        with openai.OpenAI(base_url=f"{url}/v1", api_key="unused", max_retries=0) as official:
            whole = official.chat.completions.with_raw_response.create(**request)
            stream = official.chat.completions.create(**request, stream=True)
            streamed = "".join(chunk.choices[0].delta.content or "" for chunk in stream)
        reply = whole.parse().choices[0].message.content
        assert reply.strip()
        assert streamed.strip()

        with Client(url) as client:
            trace = client.trace(whole.headers["X-Actio-Trace"])
            assert client.trace(stream.response.headers["X-Actio-Trace"])["reply"] == streamed
        steps = {step.get("support", step["type"]): step for step in reversed(trace["steps"])}
        assert steps.keys() >= {"read", "gate", "starling", "compose", "generate", "check"}
        assert steps["gate"]["decision"]
        note = steps["starling"]["notes"][0]
        assert "basket" in note["expects"]["value"]
        sent = steps["generate"]["request"]["messages"][-1]["content"]
        assert sent.startswith(STORY)
        assert note["text"] in sent
        assert "belief" in steps["check"]["checked"]
        assert trace["reply"] == reply
        assert trace["usage"]["completion_tokens"] > 0
        assert steps["generate"]["ms"] > 0

        children = psutil.Process(server.pid).children(recursive=True)
        assert services_of(server, "actio_engine")
        assert f"{SMALL_MODEL}, in int8 on cpu" in welcome
        assert httpx.get(f"{url}/health").json()["precision"] == "int8"
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
        assert alive(children) == []
