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
import kubernetes_validate
import pytest
import redis
import yaml

from actio import Client
from actio.keys import add_key
from actio.runtime.jobs import queues
from actio.runtime.telemetry.metrics import Metrics
from actio.settings import Settings
from tests import services
from tests.collector import Collector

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
[GENERATOR] = KUSTOMIZATION["configMapGenerator"]
POD_SETTINGS = dict(literal.split("=", 1) for literal in GENERATOR["literals"])
PROMETHEUS = ROOT / "deploy" / "prometheus"
OF_ACTIO = ("gateway", "worker", "activation-worker")
ACTIVATION_FOLDER = re.search(r"ACTIO_DATA=(\S+)", DOCKERFILE)[1] + "/activations"
KEY = {"ACTIO_API_KEY": "key-of-the-operator"}
TRACE = "0af7651916cd43dd8448eb211c80319c"


def filled(text, given=KEY):
    """As compose fills in the shell's variables."""
    return re.sub(r"\$\{(\w+):[-?]([^}]*)\}", lambda match: given.get(match[1], match[2]), text)


def variables_of(service, given=KEY):
    stated = COMPOSE[service]["environment"].items()
    values = {name: filled(text, given) if text else given.get(name) for name, text in stated}
    return {name: value for name, value in values.items() if value is not None}


REDIS_COMMAND = [filled(word) for word in COMPOSE["redis"]["command"]]


def tool(name):
    folders = [str(ROOT / ".venv" / "deploy-tools" / "bin"), os.environ["PATH"]]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return found or pytest.skip(f"{name} is not installed; .ci/run installs it")


def test_the_stack_runs_as_plain_processes(upstream, tmp_path):
    port, redis_port = services.free_port(), services.free_port()
    url = f"http://127.0.0.1:{port}"
    redis_command = [*REDIS_COMMAND, "--bind", "127.0.0.1", "--port", redis_port]
    # A container's folders are read-only, so nothing may be written to this one.
    local = services.environment(host="127.0.0.1", port=port, data=tmp_path / "read-only")
    app_key = add_key(tmp_path / "keys.json", "app", "app", ["team"])
    collector = Collector()
    shell = {"ACTIO_KEYS": f"{tmp_path}/keys.json", "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}

    def start(service):
        variables = local | {
            name: value.replace("http://vllm:8000/v1", upstream.url).replace(
                "redis:6379", f"127.0.0.1:{redis_port}"
            )
            for name, value in variables_of(service, KEY | shell).items()
        }
        _, *arguments = COMPOSE[service]["command"]
        log = running.enter_context((tmp_path / f"{service}.log").open("w"))
        options = {"env": variables, "stdout": log, "stderr": log}
        return running.enter_context(services.process(sys.executable, *arguments, **options))

    def start_redis():
        options = {"cwd": tmp_path, "stdout": subprocess.DEVNULL}
        return running.enter_context(services.process(*redis_command, **options))

    def is_healthy():
        _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n +CMD (.*)", DOCKERFILE)[1])
        return not subprocess.run([sys.executable, *arguments], env=local).returncode

    def passes(probe):
        path = CONTAINERS["gateway"][probe]["httpGet"]["path"]
        return httpx.get(url + path, headers={"Host": "pod:8400"}, timeout=60).status_code == 200

    with ExitStack() as running:
        running.enter_context(collector)
        store, gateway = start_redis(), start("gateway")
        services.wait_until_ok(f"{url}/ready", gateway)
        assert is_healthy()
        assert all(map(passes, ("startupProbe", "readinessProbe", "livenessProbe")))
        assert httpx.get(f"{url}/v1/spaces").status_code == 401

        actio = running.enter_context(Client(url, api_key=app_key))
        assert actio.chat("team", "room", "ann", "The door code is 4471.")["reply"] == "Fine."
        store.kill()
        store.wait()
        assert passes("readinessProbe"), "without Redis it still has requests to answer"
        assert "actio_store_up 0" in httpx.get(f"{url}/metrics", timeout=60).text
        start_redis()
        services.wait_for(lambda: httpx.get(f"{url}/ready", timeout=60).json()["status"] == "ready")
        database = running.enter_context(redis.Redis("127.0.0.1", redis_port))
        assert database.xlen(f"actio:queue:{queues.EMBED}") > 0
        assert "4471" in str(actio.events("team", "room"))

        start("worker")
        services.wait_for(lambda: database.xlen(f"actio:queue:{queues.EMBED}") == 0, 200)
        assert not (tmp_path / "read-only").exists()

        headers = {"Authorization": f"Bearer {app_key}", "traceparent": f"00-{TRACE}-{'1' * 16}-01"}
        body = {"messages": [{"role": "user", "content": "Is it 4471?"}]}
        reply = httpx.post(f"{url}/v1/chat/completions", json=body, headers=headers, timeout=60)
        gateway.terminate()
        gateway.wait(60)
        assert not is_healthy()

    # The last spans left as the gateway stopped.
    [request], [chat] = collector.named("actio completions"), collector.named("actio chat")
    assert (request.trace, chat.attributes["gen_ai.conversation.id"]) == (TRACE, "room")
    logs = "".join((tmp_path / f"{name}.log").read_text() for name in ("gateway", "worker"))
    [line] = [line for line in map(json.loads, logs.splitlines()) if line.get("trace_id") == TRACE]
    assert (line["actio_trace"], line["span_id"]) == (reply.headers["X-Actio-Trace"], request.id)
    for private in ("door code", "Is it", app_key, *KEY.values()):
        assert private not in f"{logs} {collector.raw}"


def test_kubernetes_runs_what_compose_runs():
    for name in ("gateway", "worker"):
        assert CONTAINERS[name]["command"] == COMPOSE[name]["command"]
        assert PODS[name]["enableServiceLinks"] is False
    assert CONTAINERS["redis"]["args"] == REDIS_COMMAND
    assert all(container["resources"]["requests"]["cpu"] for container in CONTAINERS.values())
    on_compose = variables_of("gateway")
    for name, value in POD_SETTINGS.items():
        assert value.replace("//actio-", "//") == on_compose[name]


def test_a_stopping_gateway_is_given_longer_than_it_drains():
    drain = int(POD_SETTINGS["ACTIO_DRAIN_SECONDS"])
    _, pause = CONTAINERS["gateway"]["lifecycle"]["preStop"]["exec"]["command"]
    assert PODS["gateway"]["terminationGracePeriodSeconds"] >= int(pause) + drain + 10
    assert int(COMPOSE["gateway"]["stop_grace_period"].removesuffix("s")) >= drain + 10


@pytest.mark.parametrize("name", ["gateway", "worker", "redis"])
def test_a_service_is_not_root_and_cannot_write_to_its_image(name):
    assert re.findall(r"^USER (\d+)", DOCKERFILE, re.M) == ["10001"]
    assert "build" in COMPOSE[name] or COMPOSE[name]["user"] == "redis"
    assert (COMPOSE[name]["read_only"], COMPOSE[name]["cap_drop"]) == (True, ["ALL"])
    assert PODS[name]["securityContext"]["runAsNonRoot"]
    assert CONTAINERS[name]["securityContext"]["readOnlyRootFilesystem"]


def test_every_variable_is_a_setting():
    stated = " ".join([DOCKERFILE, *POD_SETTINGS, *COMPOSE["gateway"]["environment"]])
    names = {name.lower() for name in re.findall(r"ACTIO_(\w+)", stated)}
    assert {"host", "redis", "upstream"} <= names <= Settings.model_fields.keys()


@pytest.mark.parametrize("service", OF_ACTIO)
def test_compose_passes_every_setting_on(service):
    shell = {f"ACTIO_{name.upper()}": f"my {name}" for name in Settings.model_fields}
    withheld = {"ACTIO_HOST", "ACTIO_PORT", "ACTIO_DATA"}
    if service != "gateway":
        withheld |= {"ACTIO_API_KEY", "ACTIO_KEYS"}

    missing = {name for name, _ in shell.items() - variables_of(service, shell).items()}

    assert missing == withheld, "list each setting under x-settings in docker-compose.yml"


def test_kubernetes_passes_every_setting_on():
    file = ROOT / "deploy" / "activations" / "activation-worker.yaml"
    pod = next(yaml.safe_load_all(file.read_text()))["spec"]["template"]["spec"]
    for container in (CONTAINERS["gateway"], CONTAINERS["worker"], *pod["containers"]):
        sources = [source["name"] for each in container["envFrom"] for source in each.values()]
        assert sources[:2] == [GENERATOR["name"], "actio-backends"]
        assert not any(fixed["name"].startswith("ACTIO_") for fixed in container["env"])


@pytest.mark.parametrize("profile", ["gpu", "cpu"])
def test_compose_accepts_the_file(profile):
    profiles = ["--profile", profile, "--profile", "monitor", "--profile", "activations"]
    command = [tool("docker-compose"), *profiles, "config", "--format", "json"]
    shell = {**KEY, "ACTIO_TRACE_DAYS": "7", "ACTIO_PORT": "1"}
    output = subprocess.check_output(command, cwd=ROOT, env={"PATH": os.environ["PATH"], **shell})
    rendered = json.loads(output)["services"]
    assert rendered.keys() == {*OF_ACTIO, "redis", "prometheus", f"vllm-{profile}"}
    for name in OF_ACTIO:
        mounts = {volume["target"]: volume["source"] for volume in rendered[name]["volumes"]}
        assert mounts[ACTIVATION_FOLDER] == "activations"
    passed = rendered["gateway"]["environment"].items()
    assert {name: value for name, value in passed if value is not None} == variables_of(
        "gateway", shell
    )
    assert "--enable-prompt-tokens-details" in rendered[f"vllm-{profile}"]["command"]


def test_kustomize_builds_the_manifests():
    output = subprocess.check_output([tool("kubectl"), "kustomize", ROOT / "deploy"])
    built = {(r["kind"], r["metadata"]["name"]): r for r in yaml.safe_load_all(output)}
    pods = [r["spec"]["template"] for r in built.values() if "template" in r.get("spec", {})]
    for (kind, _), resource in built.items():
        kubernetes_validate.validate(resource, "1.37", strict=True)
        if kind == "Service":
            wanted = resource["spec"]["selector"].items()
            assert sum(wanted <= pod["metadata"]["labels"].items() for pod in pods) == 1
        elif kind == "HorizontalPodAutoscaler":
            assert ("Deployment", resource["spec"]["scaleTargetRef"]["name"]) in built
    [gateway] = built["Deployment", "actio-gateway"]["spec"]["template"]["spec"]["containers"]
    assert ("ConfigMap", gateway["envFrom"][0]["configMapRef"]["name"]) in built


def test_with_activations_turned_on_all_of_actios_pods_share_their_folder(tmp_path):
    file = shutil.copytree(ROOT / "deploy", tmp_path / "deploy") / "kustomization.yaml"
    file.write_text(file.read_text().replace("# components:", "components:"))

    output = subprocess.check_output([tool("kubectl"), "kustomize", file.parent])

    built = {(r["kind"], r["metadata"]["name"]): r for r in yaml.safe_load_all(output)}
    kubernetes_validate.validate(built["PersistentVolumeClaim", "actio-activations"], "1.37", True)
    for name in OF_ACTIO:
        kubernetes_validate.validate(built["Deployment", f"actio-{name}"], "1.37", strict=True)
        pod = built["Deployment", f"actio-{name}"]["spec"]["template"]
        [container] = pod["spec"]["containers"]
        assert {"name": "activations", "mountPath": ACTIVATION_FOLDER} in container["volumeMounts"]
        assert (container["command"], ":" in container["image"]) == (COMPOSE[name]["command"], True)
        assert ("ConfigMap", container["envFrom"][0]["configMapRef"]["name"]) in built
        assert pod["metadata"]["labels"]["app.kubernetes.io/name"] == "actio", "the network policy"


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "config", PROMETHEUS / "prometheus.yml"),
        ("test", "rules", Path(__file__).with_name("alerts.yml")),
        ("check", "metrics"),
    ],
    ids=lambda arguments: arguments[1],
)
def test_promtool_accepts(arguments):
    command = [tool("promtool"), *arguments]
    result = subprocess.run(command, input=Metrics().exposition(), capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_alerts_and_the_manual_name_real_metrics():
    def named_in(text):
        names = re.findall(r"actio_\w+", text)
        return {name.removesuffix("_bucket") for name in names if not name.endswith("_created")}

    real = named_in("".join(re.findall("# TYPE .*", Metrics().exposition().decode())))
    assert named_in((PROMETHEUS / "alerts.yml").read_text()) <= real
    assert named_in((ROOT / "docs/deploying/monitoring.md").read_text()) - {"actio_trace"} == real
