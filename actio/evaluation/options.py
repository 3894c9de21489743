"""What a user can ask of a run. Each field is a flag of `actio eval`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, SecretStr, model_validator

from actio.errors import InvalidRequestError
from actio.evaluation.arms import Arm, parse_arms
from actio.evaluation.item import Item
from actio.evaluation.probes import DEFAULT_LIMIT, probes
from actio.evaluation.prompt import Decoding
from actio.evaluation.readers import read_items
from actio.evaluation.sample import Sample
from actio.settings import from_flags

_SET_BY_THE_RUN = ("messages", "model", "stream", "actio")


def _json_object(text: str) -> Any:
    try:
        fields = json.loads(text)
    except ValueError as error:
        raise ValueError(f"not JSON: {error}") from error
    if not isinstance(fields, dict):
        raise ValueError("expected a JSON object")
    if taken := [name for name in _SET_BY_THE_RUN if name in fields]:
        raise ValueError(f"{taken[0]} is set by the run itself")
    if not isinstance(fields.get("chat_template_kwargs"), dict | None):
        raise ValueError("chat_template_kwargs is not an object")
    return fields


def _filters(texts: Iterable[str]) -> dict[str, Any]:
    only, without = {}, []
    for text in texts:
        facet, _, value = map(str.strip, text.partition("="))
        if not facet.rstrip("!") or not value:
            message = f"only: expected FACET=VALUE or FACET!=VALUE, not {text!r}"
            raise InvalidRequestError(message, param="only")
        if facet in only:
            raise InvalidRequestError(f"only: {facet} is given twice", param="only")
        if facet.endswith("!"):
            without.append((facet[:-1].strip(), value))
        else:
            only[facet] = value
    return {"only": only, "without": without}


class Options(BaseModel):
    data: list[Path] = []
    arms: Annotated[tuple[Arm, ...], BeforeValidator(parse_arms)] = ("alone", "actio")
    limit: int | None = Field(None, ge=1)
    seed: int = 0
    split: Literal["tune", "report", "all"] | None = None
    only: dict[str, str] = {}
    without: list[tuple[str, str]] = []
    """From `--only FACET!=VALUE`."""
    max_tokens: int = Field(512, ge=1)
    thinking_tokens: int = Field(4096, ge=1)
    history_tokens: int = Field(1500, ge=0)
    max_cut: float = Field(25, ge=0, le=100)
    constrain: bool = False
    extra_body: Annotated[dict[str, Any], BeforeValidator(_json_object)] = {}
    judge_model: str | None = None
    judge_upstream: str | None = Field(None, exclude=True)
    judge_key: SecretStr | None = Field(None, exclude=True)
    concurrency: int = Field(8, ge=1, le=1024)
    calibrate: bool = False
    out: Path = Field(Path("actio-eval"), exclude=True)
    cache: Path | None = Field(None, exclude=True)

    @classmethod
    def parse(cls, **given: Any) -> Self:
        """From the flags' values as typed. None stands for a flag that was not given."""
        return from_flags(cls, given | _filters(given.get("only") or ()))

    @model_validator(mode="after")
    def _keep_tuning_items_out(self) -> Self:
        if self.calibrate and self.split not in (None, "report"):
            raise InvalidRequestError("split: --calibrate always reports on the report split.")
        return self

    @property
    def sample(self) -> Sample:
        split = self.split or ("report" if self.calibrate else "all")
        limit = self.limit or (None if self.data else DEFAULT_LIMIT)
        return Sample(split, limit, self.seed, self.only, self.without)

    def decoding(self, model: str) -> Decoding:
        return Decoding(
            model,
            self.max_tokens,
            self.constrain,
            self.extra_body,
            self.thinking_tokens,
            self.history_tokens,
        )

    def read(self) -> list[Item]:
        return read_items(*self.data) if self.data else probes(self.seed)
