"""A skill, and the Markdown file that holds it."""

import difflib
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from actio.errors import InvalidRequestError, cause_of
from actio.files import BadLineError, decode
from actio.text import estimate_tokens, script_of

Language = Literal["en", "zh"]
Stance = Literal["question", "reply"]

SHORT_TOKENS = 80
METHOD_TOKENS = 500

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SYNONYMS = {"description": "when", "keywords": "cues", "triggers": "cues"}
# Fields of other tools' skill files, and of note-taking apps, that mean nothing here.
_IGNORED = {"title", "tags", "date", "version", "license", "metadata", "allowed-tools"}


class SkillError(InvalidRequestError):
    """A skill file that cannot be used. The message starts with its name and line."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}")


def _split_at(separators: str) -> BeforeValidator:
    def split(value: object) -> object:
        if not isinstance(value, str):
            return value
        return [part.strip() for part in re.split(f"[{separators}]", value) if part.strip()]

    return BeforeValidator(split)


class Skill(BaseModel):
    """A scene, or a step that scenes expand into, in one language."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=80)
    language: Language
    level: Literal["scene", "step"] = "scene"
    serves: Literal["question", "reply", "both"] = "both"
    when: str = Field(description="When it applies.")
    unless: str = Field("", description="When it does not.")
    question: str = Field("", description="The deciding question.")
    method: str
    mistake: str = Field("", description="The usual mistake.")
    short: str = Field("", description="The form for a tight budget.")
    steps: Annotated[tuple[str, ...], _split_at(",，、;；\n")] = ()
    cues: Annotated[tuple[str, ...], _split_at(",，、;；\n")] = ()
    examples: Annotated[tuple[str, ...], _split_at("\n")] = ()
    urgent: bool = Field(False, description="A scene that wins whenever one of its cues is met.")
    author: str = ""
    enabled: bool = True

    @field_validator("name")
    @classmethod
    def _fits_a_url(cls, name: str) -> str:
        if "/" in name or not name.isprintable():
            raise ValueError("use one line with no slash")
        return name

    @field_validator("short")
    @classmethod
    def _is_short(cls, short: str) -> str:
        if (tokens := estimate_tokens(short)) > SHORT_TOKENS:
            raise ValueError(f"about {tokens} tokens; the limit is {SHORT_TOKENS}")
        return short

    def fits(self, stance: Stance) -> bool:
        return self.serves in (stance, "both")


_FIELDS = [name for name in Skill.model_fields if name != "method"]


class SkillFile:
    """A skill as read from a file, with the line of each field for later errors."""

    def __init__(self, path: Path) -> None:
        """Read the file, or raise `SkillError`."""
        self.path = path
        self._lines: dict[str, int] = {}
        front, method = self._split(self._read())
        fields = self._parse(front)
        stem = path.parent.name if path.stem.lower() == "skill" else path.stem
        chinese = script_of(f"{fields.get('when', '')} {method}") == "chinese"
        defaults = {
            "name": re.sub(r"\.(?:en|zh)$", "", stem),
            "language": "zh" if chinese else "en",
            "when": "",
            "method": method,
        }
        try:
            self.skill = Skill.model_validate(defaults | fields)
        except ValidationError as error:
            problem = error.errors()[0]
            raise self.error(str(problem["loc"][0]), cause_of(problem)) from error
        if self.skill.enabled:
            self._check_content()

    def error(self, field: str, cause: str) -> SkillError:
        return SkillError(self.path, self._lines.get(field, 1), f"{field}: {cause}")

    def _read(self) -> str:
        try:
            return decode(self.path.read_bytes()).replace("\u00a0", " ")
        except OSError as error:
            raise SkillError(self.path, 1, error.strerror or "cannot be read") from error
        except BadLineError as error:
            raise SkillError(self.path, error.line, error.cause) from error

    def _split(self, text: str) -> tuple[str, str]:
        lines = text.split("\n")
        filled = [number for number, line in enumerate(lines) if line.strip()]
        fences = [number for number in filled if lines[number].rstrip() == "---"]
        if not fences or fences[0] != filled[0]:
            raise SkillError(self.path, 1, "no front matter; start with a line of ---")
        if len(fences) < 2:
            raise SkillError(self.path, fences[0] + 1, "no line of --- closes the front matter")
        opening, closing = fences[:2]
        self._lines["method"] = closing + 2
        # Blank lines stand in for the opening, so that YAML counts lines as the file does.
        front = "\n" * (opening + 1) + "\n".join(lines[opening + 1 : closing])
        return front, "\n".join(line.rstrip() for line in lines[closing + 1 :]).strip()

    def _parse(self, front: str) -> dict[str, Any]:
        try:
            root = yaml.compose(front, _LOADER)
        except yaml.MarkedYAMLError as error:
            mark = error.context_mark or error.problem_mark
            cause = f"{error.problem}; write `field: value`, in quotes if the value has `: ` in it"
            raise SkillError(self.path, mark.line + 1 if mark else 1, cause) from error
        except yaml.reader.ReaderError as error:
            line = front.count("\n", 0, max(front.find(chr(error.character)), 0)) + 1
            raise SkillError(self.path, line, "a control character; save it as UTF-8") from error
        if root is None:
            return {}
        if not isinstance(root, yaml.MappingNode):
            cause = "write each field as `field: value`, with an ASCII colon and a space"
            raise SkillError(self.path, root.start_mark.line + 1, cause)
        fields: dict[str, Any] = {}
        for key, value in root.value:
            written = str(key.value).strip().lower()
            field = _SYNONYMS.get(written, written)
            if field in _IGNORED:
                continue
            self._lines[field] = key.start_mark.line + 1
            if field not in _FIELDS:
                raise self.error(field, _unknown_field(field))
            if field in fields:
                raise self.error(field, "given twice")
            fields[field] = self._value(field, value)
        return fields

    def _value(self, field: str, node: yaml.Node) -> str:
        """A field's text. A list gives one line an item."""
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        if not all(isinstance(item, yaml.ScalarNode) for item in items):
            raise self.error(field, "give text or a list of texts, in quotes if one has `: ` in it")
        return "\n".join(" ".join(item.value.split()) for item in items)

    def _check_content(self) -> None:
        skill = self.skill
        if not skill.when:
            raise self.error("when", "missing; say when the skill applies")
        if not skill.method:
            raise self.error("method", "missing; write it below the front matter")
        if (tokens := estimate_tokens(skill.method)) > METHOD_TOKENS:
            raise self.error("method", f"about {tokens} tokens; the limit is {METHOD_TOKENS}")
        if skill.level == "step" and skill.steps:
            raise self.error("steps", "only a scene has steps")


def _unknown_field(field: str) -> str:
    if field == "method":
        return "write it below the front matter"
    if close := difflib.get_close_matches(field, _FIELDS, n=1):
        return f"unknown field; did you mean {close[0]}?"
    return f"unknown field; the fields are {', '.join(_FIELDS)}"
