import json

import pytest
from typer.testing import CliRunner

from actio.cli.lessons import app

TEXT = "先倾听，再给建议。"


@pytest.fixture
def run(tmp_path):
    def invoke(*words, data="data", **options):
        return CliRunner().invoke(app, [*words, "--data", str(tmp_path / data)], **options)

    return invoke


def test_the_life_of_a_lesson(run):
    assert run("list").stdout == "No lessons.\n"
    lesson = json.loads(run("add", TEXT, "--space", "a", "--trial", "--json").stdout)["id"]
    assert "active, for all in a" in run("approve", lesson).stdout
    assert "Bad news. " + TEXT in run("edit", lesson, "--when", "Bad news").stdout
    assert "retired" in run("retire", lesson).stdout
    assert lesson in run("list", "--status", "retired").stdout
    assert lesson not in run("list", "--status", "active").stdout
    assert run("delete", lesson).stdout == f"Deleted {lesson}.\n"
    assert run("get", lesson).exception.message == f"id: there is no lesson `{lesson}`."


def test_an_export_is_imported_once(run):
    run("add", TEXT, "--example", "我很难过")
    exported = run("export").stdout
    assert run("import", "-", input=exported, data="b").stdout.startswith("Added 1 of 1")
    assert run("import", "-", input=exported, data="b").stdout.startswith("Added 0 of 1")
    assert run("export", data="b").stdout == exported


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_lines_as_windows_saves_them(run, encoding):
    lines = f'{{"Text": "{TEXT}", "when": null}}\r\n\r\n{{"text": "Be brief.\\u0000"}}\r\n'
    run("import", "-", "--space", "a", input=lines.encode(encoding))
    lessons = json.loads(run("export").stdout)["lessons"]
    assert {(x["text"], x["space"]) for x in lessons} == {(TEXT, "a"), ("Be brief.", "a")}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ('{"text": "a"}\n{"text": " "}', "line 2: text: must not be blank"),
        ('{"text": "a"}\n{"text"', "line 2: not JSON"),
        ('[{"text": "a"}, 3]', "lesson 2: expected an object"),
        ('{"text": "a", "spcae": "b"}', "line 1: spcae: is not a known field"),
        ('{"text": "a", "space": ""}', "line 1: space: must not be empty"),
        ('{"text": "\\ud800"}', "line 1: text:"),
        ('{"format": 2, "lessons": []}', "only format 1"),
        pytest.param("[" * 100_000, "too deep", id="deep"),
    ],
)
def test_a_fault_names_its_place_and_adds_nothing(run, content, message):
    assert message in run("import", "-", input=content).exception.message
    assert run("list").stdout == "No lessons.\n"


def test_a_habit_keeps_its_check_through_an_edit_and_an_export(run):
    added = run("add", "Say members.", "--always", "--avoid", "customer", "--json")
    run("edit", json.loads(added.stdout)["id"], "--avoid", "client", "--avoid", "user")
    [lesson] = json.loads(run("export").stdout)["lessons"]
    assert (lesson["always"], lesson["check"]["avoid"]) == (True, ["client", "user"])
