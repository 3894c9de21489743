import pytest
from aiohttp import web

from actio.cli import checks
from actio.cli.server import engine_command, url_of
from actio.errors import ActioError
from actio.settings import Settings
from tests import scripted
from tests.cli.running import actio, refusal
from tests.services import free_port


@pytest.fixture
def refused(upstream, tmp_path):
    def serve(*arguments, variables=None, **settings):
        sound = {"upstream": upstream.url, "data": tmp_path / "data", "port": free_port()}
        return refusal(actio("serve", *arguments, variables=variables, **sound | settings))

    return serve


def test_a_busy_port(refused, busy_port):
    assert refused("--port", busy_port).startswith(f"Port {busy_port} is in use.")


def test_an_unreachable_upstream_is_named_without_its_password(refused, closed_port):
    line = refused("--upstream", f"http://ann:hunter2@127.0.0.1:{closed_port}/v1")
    assert line.startswith(f"Cannot reach the upstream at http://127.0.0.1:{closed_port}/v1.")


def test_an_upstream_without_v1(refused, upstream):
    assert "ends in /v1" in refused("--upstream", upstream.url.removesuffix("/v1"))


def test_an_unreachable_redis_is_named_without_its_password(refused, closed_port):
    line = refused(redis=f"redis://:hunter2@127.0.0.1:{closed_port}/0")
    assert f"Redis at 127.0.0.1:{closed_port}" in line
    assert "hunter2" not in line


def test_a_model_that_the_upstream_lacks(refused, upstream):
    upstream.answer(scripted.error(404, "The model `typo` does not exist."))
    assert refused("--model", "typo").endswith("has no model typo. It has: scripted")


def test_a_model_that_the_hub_lacks(refused, empty_hub):
    line = refused("--model", "nobody/nothing", upstream="", variables=empty_hub)
    assert line.startswith("The model nobody/nothing is not a folder")


def test_a_public_address_needs_a_key(refused):
    assert refused("--host", "0.0.0.0").startswith("Set ACTIO_API_KEY")


def test_a_data_folder_that_cannot_be_made(refused, tmp_path):
    (tmp_path / "file").touch()
    assert refused("--data", tmp_path / "file" / "data").endswith("Choose another with --data.")


def test_a_broken_skills_folder(refused, tmp_path):
    assert "is not a folder" in refused(skills=tmp_path / "absent")
    (tmp_path / "toast.md").write_text("No front matter.")
    assert "toast.md" in refused(skills=tmp_path)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["--kind", "room"], "kind: "),
        (["--port", "70000"], "port: "),
        (["--workers", "-1"], "workers: "),
        (["--upstream", "nonsense"], "upstream: "),
        (["--redis", "nonsense"], "redis: "),
        (["--engine", "vllm"], "Give either --upstream or --engine"),
    ],
)
def test_a_bad_value_names_its_setting(refused, arguments, start):
    assert refused(*arguments).startswith(start)


def test_the_model_that_was_named_is_used_though_another_is_listed_first(upstream, monkeypatch):
    async def models(_):
        return {"data": [{"id": "base"}, {"id": "tuned", "parent": "base"}]}

    monkeypatch.setattr("actio.models.upstream.Upstream.models", models)
    assert checks.check_upstream(Settings(upstream=upstream.url, model="tuned")).endswith("tuned")
    assert checks.check_upstream(Settings(upstream=upstream.url)).endswith("base")


def test_vllm_must_be_installed(monkeypatch):
    monkeypatch.setattr(checks, "find_spec", lambda name: None)
    with pytest.raises(ActioError, match="vLLM is not installed"):
        checks.check_upstream(Settings(upstream=None, engine="vllm"))


def test_vllm_reports_cached_tokens_and_stays_on_loopback():
    settings = Settings(engine="vllm", model="a/b", engine_args="--x '{\"y\": 1}' --host 0.0.0.0")
    command = engine_command(settings, 9)
    assert command[3:6] == ["vllm.entrypoints.cli.main", "serve", "a/b"]
    assert "--enable-prompt-tokens-details" in command
    assert '{"y": 1}' in command
    assert command[-4:] == ["--host", "127.0.0.1", "--port", "9"]


@pytest.mark.parametrize("answer", ["Hello.", lambda _: web.Response(status=429)])
def test_an_unlisted_model_that_is_not_refused_is_an_alias(upstream, answer):
    upstream.answer(answer)
    found = checks.check_upstream(Settings(upstream=upstream.url, model="alias"))
    assert found.endswith("serves alias")


@pytest.mark.parametrize(
    ("host", "url"),
    [("0.0.0.0", "http://127.0.0.1:9"), ("::", "http://[::1]:9"), ("::1", "http://[::1]:9")],
)
def test_the_address_shown_can_be_opened(host, url):
    assert url_of(Settings(host=host, port=9)) == url
