"""The routes that read the data folder's runs."""

import os
import subprocess
import sys

import pytest

from actio.lab.folder_lock import writing_to
from tests.lab import results
from tests.lab.society.agents import Agents
from tests.lab.society.conftest import Lab

RUNS = "/v1/lab/runs"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "data" / "lab"


@pytest.fixture
def http(serve, home):
    return serve(data=home.parent)


@pytest.fixture
def society(upstream, tmp_path):
    upstream.default = Agents()
    return Lab(upstream, tmp_path)


def listed(http):
    return {run["name"]: run for run in http.get(RUNS).json()["runs"]}


def error_of(response):
    return response.status_code, response.json()["error"]["message"]


def test_each_result_comes_back_as_it_was_saved(http, home):
    assert http.get(RUNS).json() == {"folder": str(home), "runs": []}
    saved = [results.episodes(), results.synchrony(), results.subspace(), results.ablation()]
    for result in saved:
        result.save(home / "对 话")
    results.episodes(played=1).save(home / "cafe")
    (home / "cafe").rename(home / os.fsdecode(b"caf\xe9"))

    runs = listed(http)

    assert runs["对 话"]["kinds"] == [result.kind for result in saved]
    assert (runs["对 话"]["title"], runs["对 话"]["status"]) == ("small with itself", "finished")
    for result in saved:
        assert http.get(f"{RUNS}/对 话/{result.kind}").json() == result.model_dump(mode="json")
    assert runs[r"caf\xe9"]["status"] == "unfinished"
    assert http.get(f"{RUNS}/caf%5Cxe9/episodes").json()["played"] == 1
    for kind in ("synchrony", "society", "inconsistency"):
        assert http.get(f"{RUNS}/caf%5Cxe9/{kind}").status_code == 404


def test_a_name_reaches_nothing_but_a_listed_run(http, home, tmp_path):
    outside = tmp_path / "data" / "outside"
    for folder in (home, home.parent, outside, home / "run", home / "run" / "inner"):
        results.subspace().save(folder)
    absolute = str(outside).replace("/", "%2F")

    for name in ("%2E", "%2E%2E", "..%2Foutside", absolute, "run%2Finner", "run%00", "x" * 5000):
        assert http.get(f"{RUNS}/{name}/subspace").status_code == 404, name
    assert [*listed(http)] == ["run"]


def test_a_bad_file_says_why_and_hides_nothing_else(http, home):
    faults = [
        ("subspace.json", "subspace", b'{"format": 1, "ki', "damaged"),
        ("subspace.json", "subspace", b'{"format": 2}', "newer Actio"),
        ("episodes.json", "episodes", b"\xff\xfe", "damaged"),
        ("manifest.json", "society", b"[]", "damaged"),
        ("manifest.json", "society", b'{"kind": "society", "format": 2}', "newer Actio"),
        ("manifest.json", "inconsistency", b'{"kind": "inconsistency", "format": 2}', "newer"),
    ]
    for number, (file, _, content, _) in enumerate(faults):
        results.ablation().save(home / str(number))
        (home / str(number) / file).write_bytes(content)
    (home / "gone").symlink_to(home / "nowhere")
    (home / "loop").symlink_to(home / "loop")
    (home / "notes.txt").touch()

    runs = listed(http)

    assert len(runs) == len(faults)
    for number, (_, kind, _, cause) in enumerate(faults):
        assert error_of(http.get(f"{RUNS}/{number}/{kind}")) == (409, runs[str(number)]["error"])
        assert cause in runs[str(number)]["error"]
        assert http.get(f"{RUNS}/{number}/ablation").json()["layer"] == 15


def test_a_linked_society_is_followed_as_it_grows_stops_and_is_damaged(http, society):
    folder = society.run(agents=6, rounds=1)
    [name] = listed(http)

    def view():
        return http.get(f"{RUNS}/{name}/society")

    assert view().json()["last_rounds"] == [1]
    society.fork("ncb", at=1, rounds=2)
    assert (view().json()["last_rounds"], len(view().json()["forks"])) == ([2], 1)
    (folder / "rounds" / "0002.jsonl").unlink()
    assert (listed(http)[name]["status"], view().json()["status"]) == ("unfinished", "stopped")
    with writing_to(folder):
        assert (listed(http)[name]["status"], view().json()["status"]) == ("running", "running")
    (folder / "rounds" / "0001.jsonl").write_text("{")
    status, message = error_of(view())
    assert (status, "0001.jsonl is damaged" in message) == (409, True)


def test_an_experiment_has_no_result_until_it_has_finished(http, society):
    found = society.inconsistency(pairs=1)
    [name] = listed(http)
    route = f"{RUNS}/{name}/inconsistency"
    assert http.get(route).json() == found.model_dump(mode="json")

    (society.out / found.FILE).unlink()

    assert listed(http)[name]["status"] == "unfinished"
    status, message = error_of(http.get(route))
    assert (status, "has not finished" in message) == (409, True)


def test_the_gateway_starts_without_the_labs_libraries():
    heavy = {"torch", "matplotlib", "scipy", "networkx"}
    code = f"import sys, actio_gateway.app; print(*{heavy} & sys.modules.keys())"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
