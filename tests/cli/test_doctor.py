from tests.cli.running import actio
from tests.services import free_port, redis_server


def findings(result):
    rows = (line.split(maxsplit=2) for line in reversed(result.stdout.splitlines()))
    return {part: (mark, finding) for mark, part, finding in rows}


def test_a_running_server_is_sound(gateway, upstream, tmp_path):
    port = gateway.rpartition(":")[2]
    result = actio("doctor", "--upstream", upstream.url, "--data", tmp_path, port=port)
    assert result.returncode == 0
    assert findings(result)["upstream"] == ("ok", f"{upstream.url} serves scripted")
    assert findings(result)["server"] == ("ok", f"ready at {gateway}")


def test_a_server_that_is_not_started_yet_is_no_fault(upstream, redis_url, tmp_path):
    result = actio(
        "doctor", upstream=upstream.url, redis=redis_url, data=tmp_path, port=free_port()
    )
    assert result.returncode == 0
    assert findings(result)["store"] == ("ok", "Redis")
    assert findings(result)["server"][1].startswith("not running")


def test_every_fault_is_reported_with_its_remedy(upstream, closed_port, empty_hub, tmp_path):
    result = actio(
        "doctor",
        upstream=f"http://127.0.0.1:{closed_port}/v1",
        redis=f"redis://127.0.0.1:{closed_port}",
        embedder="nobody/nothing",
        data=tmp_path,
        port=upstream.url.rpartition(":")[2].removesuffix("/v1"),
        variables=empty_hub,
    )
    assert (result.returncode, result.stderr) == (1, "")
    failed = {part: finding for part, (mark, finding) in findings(result).items() if mark == "FAIL"}
    assert failed.keys() == {"upstream", "store", "model", "server"}
    assert "Is it running?" in failed["upstream"]
    assert "--redis" in failed["store"]
    assert "Check the name" in failed["model"]
    assert "--port" in failed["server"]


def test_a_redis_that_loses_data_fails_unless_that_is_meant(upstream, tmp_path):
    flags = ("--appendonly", "no", "--rename-command", "BGSAVE", "", "--save", "60 1")
    with redis_server(tmp_path, flags=flags) as url:
        settings = {"upstream": upstream.url, "redis": url, "data": tmp_path, "port": free_port()}
        refused = actio("doctor", **settings)
        meant = actio("doctor", redis_may_lose_data=True, **settings)

    mark, finding = findings(refused)["store"]
    assert (refused.returncode, mark, meant.returncode) == (1, "FAIL", 0)
    assert "`appendonly yes`" in finding
    assert finding.endswith("ACTIO_REDIS_MAY_LOSE_DATA=true.")
    loss, erasure = (line for line in meant.stdout.splitlines() if line.startswith("warn"))
    assert "appendonly" in loss
    assert "forbids BGSAVE" in erasure
