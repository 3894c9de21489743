"""The skills in force: those that ship, then each user's folder laid over them."""

import difflib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Self

from actio.errors import InvalidRequestError, NotFoundError
from actio.settings import Settings
from actio.supports.prism.skill import Language, Skill, SkillError, SkillFile

BUILT_IN = Path(__file__).with_name("skills")


class Library:
    """Reads every file when made. A broken one is left out, and listed in `problems`."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.problems: list[SkillError] = []
        self._files = dict(_built_in())
        for folder in folders:
            # A name is replaced in every language, or half of the users would get the old skill.
            self._files |= _read_folder(folder, self.problems)
        self._check_steps()
        self._files = {
            name: files
            for name, files in sorted(self._files.items())
            if all(file.skill.enabled for file in files.values())
        }

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(user_folders(settings))

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def get(self, name: str, language: Language = "en") -> Skill:
        """The skill in that language, or in the only one that it has."""
        return self._file(name, language).skill

    def path(self, name: str, language: Language = "en") -> Path:
        return self._file(name, language).path

    def versions(self, name: str) -> list[Skill]:
        """The skill in each of its languages."""
        return [file.skill for _, file in sorted(self._named(name).items())]

    def is_built_in(self, name: str) -> bool:
        return self.path(name).is_relative_to(BUILT_IN)

    def original(self, name: str) -> list[Skill]:
        """The built-in skill of that name in each language, whether or not it was replaced."""
        return [file.skill for file in _built_in().get(name, {}).values()]

    def _file(self, name: str, language: Language) -> SkillFile:
        files = self._named(name)
        return files.get(language) or next(iter(files.values()))

    def _named(self, name: str) -> dict[Language, SkillFile]:
        if name not in self._files:
            close = difflib.get_close_matches(name[:80], self._files, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise NotFoundError(f"no skill is named {name!r}{hint}", param="name")
        return self._files[name]

    def _check_steps(self) -> None:
        files = [file for versions in self._files.values() for file in versions.values()]
        for file in files:
            for step in file.skill.steps:
                if step not in self._files:
                    self.problems.append(file.error("steps", f"no skill is named {step!r}"))
        used = {step for file in files for step in file.skill.steps}
        for file in files:
            skill = file.skill
            orphan = skill.enabled and skill.level == "step" and skill.name not in used
            if orphan and not file.path.is_relative_to(BUILT_IN):
                self.problems.append(file.error("level", "no scene lists this step"))


def _read_folder(folder: Path, problems: list[SkillError]) -> dict[str, dict[Language, SkillFile]]:
    found: dict[str, dict[Language, SkillFile]] = {}
    for path in skill_paths(folder):
        try:
            file = SkillFile(path)
        except SkillError as problem:
            problems.append(problem)
            continue
        first = found.setdefault(file.skill.name, {}).setdefault(file.skill.language, file)
        if first is not file:
            problems.append(file.error("name", f"{first.path} has it too"))
    return found


@cache
def _built_in() -> dict[str, dict[Language, SkillFile]]:
    problems: list[SkillError] = []
    files = _read_folder(BUILT_IN, problems)
    if problems:
        raise problems[0]
    return files


def user_folders(settings: Settings) -> list[Path]:
    """The user's folders that exist. The later one wins."""
    if settings.skills and not settings.skills.is_dir():
        raise InvalidRequestError(f"skills: {settings.skills} is not a folder")
    return [path for path in (settings.data / "skills", settings.skills) if path and path.is_dir()]


def skill_paths(folder: Path) -> list[Path]:
    """The Markdown files at any depth, but for READMEs and what is hidden. A file is itself."""
    if folder.is_file():
        return [folder]
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (".md", ".markdown")
        and path.stem.lower() != "readme"
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.is_dir()
    ]
