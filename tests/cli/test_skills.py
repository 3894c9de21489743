import pytest
from typer.testing import CliRunner

from actio.cli.skills import app
from actio.errors import InvalidRequestError


@pytest.fixture
def skills(tmp_path):
    def run(*arguments):
        environment = {"ACTIO_DATA": str(tmp_path), "ACTIO_SKILLS": None}
        return CliRunner().invoke(app, [*map(str, arguments)], env=environment)

    (tmp_path / "skills").mkdir()
    return run


def test_list_shows_scenes_with_their_steps(skills):
    assert "steps: own-the-harm, rebuild-trust" in skills("list").stdout


def test_what_show_prints_can_be_saved_as_an_override(skills, tmp_path):
    shown = skills("show", "apology", "--language", "zh").stdout
    assert "道歉" in shown
    (tmp_path / "skills" / "apology.md").write_text(shown, encoding="utf-8")
    result = skills("check")
    assert result.exit_code == 0
    assert result.stdout.endswith("1 of them yours: apology\n")


def test_check_reports_every_broken_file_and_fails(skills, tmp_path):
    folder = tmp_path / "drafts"
    folder.mkdir()
    (folder / "a.md").write_text("Just prose.")
    (folder / "b.md").write_text("---\nwhen: Always.\n---\n")
    result = skills("check", folder)
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == [
        f"{folder / 'a.md'}:1",
        f"{folder / 'b.md'}:4",
    ]


@pytest.mark.parametrize(
    "arguments", [("show", "nothing"), ("show", "hint", "--language", "fr"), ("check", "absent")]
)
def test_bad_arguments_raise_an_error_that_names_them(skills, arguments):
    error = skills(*arguments).exception
    assert isinstance(error, InvalidRequestError)
    assert arguments[-1] in error.message


def test_a_bad_setting_is_one_line(skills, monkeypatch):
    monkeypatch.setenv("ACTIO_NORM_THRESHOLD", "high")
    assert skills("list").exception.param == "norm_threshold"
