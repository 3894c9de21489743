import pytest

from actio.errors import InvalidRequestError, NotFoundError
from actio.settings import Settings
from actio.supports.prism import Library
from actio.text import estimate_tokens


def write(folder, name, front="when: Always.", method="Be kind."):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"---\n{front}\n---\n{method}\n", encoding="utf-8")


@pytest.mark.parametrize("name", list(Library()))
def test_each_built_in_skill_is_complete_in_both_languages(name):
    english, chinese = Library().versions(name)
    assert (english.language, chinese.language) == ("en", "zh")
    for field in ("level", "serves", "steps", "urgent"):
        assert getattr(english, field) == getattr(chinese, field)
    for skill in (english, chinese):
        assert all((skill.when, skill.unless, skill.question, skill.mistake, skill.cues))
        assert skill.author == "model-written"
        assert 0 < estimate_tokens(skill.short) <= 80


def test_each_built_in_step_belongs_to_one_scene():
    library = Library()
    skills = [library.get(name) for name in library]
    listed = sorted(step for skill in skills for step in skill.steps)
    assert listed == [skill.name for skill in skills if skill.level == "step"]
    assert library.problems == []


def test_the_named_folder_outranks_the_data_folder_in_every_language(tmp_path):
    write(tmp_path / "skills", "apology.md", method="From the data folder.")
    write(tmp_path / "mine", "apology.md", method="From mine.")
    library = Library.from_settings(Settings(data=tmp_path, skills=tmp_path / "mine"))
    assert library.get("apology", "zh").method == "From mine."
    assert not library.is_built_in("apology")
    assert Library().is_built_in("apology")


def test_a_skill_can_be_turned_off(tmp_path):
    write(tmp_path, "sarcasm.md", "enabled: false", "")
    library = Library([tmp_path])
    assert "sarcasm" not in library
    assert library.problems == []


def test_a_broken_file_is_reported_and_costs_no_other_skill(tmp_path):
    write(tmp_path, "good.md")
    write(tmp_path, "apology.md", "whn: Always.")
    (tmp_path / "README.md").write_text("Our skills.")
    (tmp_path / "._good.md").write_bytes(b"\xff")
    library = Library([tmp_path])
    assert "good" in library
    assert library.is_built_in("apology")
    assert [problem.message for problem in library.problems] == [
        f"{tmp_path / 'apology.md'}:2: whn: unknown field; did you mean when?"
    ]


@pytest.mark.parametrize(
    ("front", "cause"),
    [
        ("steps: nowhere", "3: steps: no skill is named 'nowhere'"),
        ("level: step", "3: level: no scene lists this step"),
        ("name: first", "first.md has it too"),
    ],
)
def test_files_that_do_not_fit_together_are_reported(tmp_path, front, cause):
    write(tmp_path, "first.md")
    write(tmp_path, "second.md", f"when: Always.\n{front}")
    [problem] = Library([tmp_path]).problems
    assert problem.message.startswith(str(tmp_path / "second.md"))
    assert problem.message.endswith(cause)


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(InvalidRequestError, match=r"skills: .* is not a folder"):
        Library.from_settings(Settings(data=tmp_path, skills=tmp_path / "absent"))


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(NotFoundError, match="did you mean apology"):
        Library().get("apolgy")
