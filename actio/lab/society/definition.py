"""Issues and interventions are YAML files. The built-in ones have the same form as a user's."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from actio.errors import InvalidRequestError
from actio.files import read_text


def _one_line(text: Any) -> Any:
    if isinstance(text, str) and not text.strip():
        raise ValueError("is empty")
    return " ".join(text.split()) if isinstance(text, str) else text


Line = Annotated[str, BeforeValidator(_one_line), Field(max_length=2000)]
Level = Annotated[int, Field(ge=-2, le=2)]


class Part(BaseModel):
    # A misspelt rule must not pass for no rule.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Definition(Part):
    kind: ClassVar[str]

    name: Line = Field(description="The file's name without its suffix, unless the file says.")

    @classmethod
    def built_in(cls) -> dict[str, Path]:
        files = sorted((Path(__file__).parent / f"{cls.kind}s").glob("*.yaml"))
        return {path.stem: path for path in files}

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """From a built-in name, or a YAML or JSON file."""
        known = cls.built_in()
        path = known.get("-".join(str(source).lower().replace("_", " ").split()), Path(source))
        if not (path.suffix or path.is_file()):
            message = f"{cls.kind}: {str(source)!r} is not a file or one of {', '.join(known)}."
            raise InvalidRequestError(message, param=cls.kind)
        try:
            return cls.model_validate({"name": path.stem, **_fields(path)})
        except ValidationError as error:
            cause = InvalidRequestError.from_validation(error.errors()).message
            raise InvalidRequestError(f"{path}: {cause}", param=cls.kind) from None


class _Loader(yaml.BaseLoader):
    """Every value stays text, or a level labelled `no` would become False.

    A field that is a bare `null`, as in a copy from a manifest, counts as left out.
    """

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.MarkedYAMLError(None, None, f"{name} is given twice", key.start_mark)
            seen.add(name)
        node.value = [(key, value) for key, value in node.value if not _is_null(value)]
        return super().construct_mapping(node, deep)

    def construct_scalar(self, node: Any) -> str:
        """JSON writes an emoji as two escapes, which YAML leaves apart."""
        text = str(super().construct_scalar(node))
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("null", "~")


def _fields(path: Path) -> dict[str, Any]:
    try:
        fields = yaml.load(read_text(path).expandtabs(2).replace("\xa0", " "), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidRequestError(f"{path}:{line}: not YAML: {error.problem}.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InvalidRequestError(f"{path}: not YAML.") from error
    if not isinstance(fields, dict):
        raise InvalidRequestError(f"{path}: expected lines of `field: value`.")
    return fields
