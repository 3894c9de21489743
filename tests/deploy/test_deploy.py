"""No container runs here. The files' own commands and settings run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import redis
import yaml

from actio import Client
from actio.runtime import queues
from actio.settings import Settings
from tests import services

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
KUSTOMIZATION = yaml.safe_load((ROOT / "deploy" / "kustomization.yaml").read_text())
PODS = {
    resource["metadata"]["name"].removeprefix("actio-"): resource["spec"]["template"]["spec"]
    for name in KUSTOMIZATION["resources"]
    for resource in yaml.safe_load_all((ROOT / "deploy" / name).read_text())
    if "template" in resource["spec"]
}
CONTAINERS = {name: pod["containers"][0] for name, pod in PODS.items()}
KEY = {"ACTIO_API_KEY": "key"}


def variables_of(service):
    """As compose fills them in, when only the key is set."""

    def fill(match):
        return KEY.get(match[1], match[2])

    stated = COMPOSE[service]["environment"].items()
    return {name: re.sub(r"\$\{(\w+):[-?]([^}]*)\}", fill, value) for name, value in stated}


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def test_the_stack_runs_as_plain_processes(upstream, tmp_path):
    port, redis_port = services.free_port(), services.free_port()
    url = f"http://127.0.0.1:{port}"
    redis_command = [*COMPOSE["redis"]["command"], "--bind", "127.0.0.1", "--port", redis_port]
    # A container's folders are read-only, so nothing may be written to this one.
    local = services.environment(host="127.0.0.1", port=port, data=tmp_path / "read-only")

    def start(service):
        variables = local | {
            name: value.replace("http://vllm:8000/v1", upstream.url).replace(
                "redis:6379", f"127.0.0.1:{redis_port}"
            )
            for name, value in variables_of(service).items()
        }
        _, *arguments = COMPOSE[service]["command"]
        return running.enter_context(services.process(sys.executable, *arguments, env=variables))

    def start_redis():
        options = {"cwd": tmp_path, "stdout": subprocess.DEVNULL}
        return running.enter_context(services.process(*redis_command, **options))

    def is_healthy():
        _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n +CMD (.*)", DOCKERFILE)[1])
        return not subprocess.run([sys.executable, *arguments], env=local).returncode

    with ExitStack() as running:
        store, gateway = start_redis(), start("gateway")
        services.wait_until_ok(f"{url}/ready", gateway)
        assert is_healthy()
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            path = CONTAINERS["gateway"][probe]["httpGet"]["path"]
            assert httpx.get(url + path, headers={"Host": "pod:8400"}).status_code == 200
        assert httpx.get(f"{url}/v1/spaces").status_code == 401

        actio = running.enter_context(Client(url, api_key="key"))
        assert actio.chat("team", "room", "ann", "The door code is 4471.")["reply"] == "Fine."
        store.kill()
        store.wait()
        assert not is_healthy()
        start_redis()
        services.wait_until_ok(f"{url}/ready", gateway)
        database = running.enter_context(redis.Redis("127.0.0.1", redis_port))
        assert database.xlen(f"actio:queue:{queues.EMBED}") > 0
        assert "4471" in str(actio.events("team", "room"))

        start("worker")
        services.wait_for(lambda: database.xlen(f"actio:queue:{queues.EMBED}") == 0, 200)
        assert not (tmp_path / "read-only").exists()


def test_kubernetes_runs_what_compose_runs():
    for name in ("gateway", "worker"):
        assert CONTAINERS[name]["command"] == COMPOSE[name]["command"]
        assert PODS[name]["enableServiceLinks"] is False
    assert CONTAINERS["redis"]["args"] == COMPOSE["redis"]["command"]
    assert all(container["resources"]["requests"]["cpu"] for container in CONTAINERS.values())


def test_every_variable_is_a_setting():
    [generator] = KUSTOMIZATION["configMapGenerator"]
    stated = " ".join([DOCKERFILE, *generator["literals"], *COMPOSE["gateway"]["environment"]])
    names = {name.lower() for name in re.findall(r"ACTIO_(\w+)", stated)}
    assert {"host", "redis", "upstream"} <= names <= Settings.model_fields.keys()


@pytest.mark.parametrize("profile", ["gpu", "cpu"])
def test_compose_accepts_the_file(profile):
    command = [tool("docker-compose"), "--profile", profile, "config", "--format", "json"]
    output = subprocess.check_output(command, cwd=ROOT, env={"PATH": os.environ["PATH"], **KEY})
    rendered = json.loads(output)["services"]
    assert rendered.keys() == {"gateway", "worker", "redis", f"vllm-{profile}"}
    assert rendered["gateway"]["environment"] == variables_of("gateway")
    assert "--enable-prompt-tokens-details" in rendered[f"vllm-{profile}"]["command"]


def test_kustomize_builds_the_manifests():
    output = subprocess.check_output([tool("kubectl"), "kustomize", ROOT / "deploy"])
    built = {(r["kind"], r["metadata"]["name"]): r for r in yaml.safe_load_all(output)}
    pods = [r["spec"]["template"] for r in built.values() if "template" in r.get("spec", {})]
    for (kind, _), resource in built.items():
        if kind == "Service":
            wanted = resource["spec"]["selector"].items()
            assert sum(wanted <= pod["metadata"]["labels"].items() for pod in pods) == 1
        elif kind == "HorizontalPodAutoscaler":
            assert ("Deployment", resource["spec"]["scaleTargetRef"]["name"]) in built
    [gateway] = built["Deployment", "actio-gateway"]["spec"]["template"]["spec"]["containers"]
    assert ("ConfigMap", gateway["envFrom"][0]["configMapRef"]["name"]) in built
