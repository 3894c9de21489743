"""A LoRA adapter in PEFT's format, read without PEFT or torch."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, PositiveInt, ValidationError, field_validator

from actio.errors import InvalidRequestError
from actio.models.local.download import ADAPTER_CONFIG, ADAPTER_WEIGHTS, ModelError

T = TypeVar("T")

# With any of these set, an adapter is more than a sum that is added to linear layers.
_UNSUPPORTED = (
    "alora_invocation_tokens",
    "arrow_config",
    "kasa_config",
    "layer_replication",
    "lora_bias",
    "modules_to_save",
    "monteclora_config",
    "target_parameters",
    "trainable_token_indices",
    "use_bdlora",
    "use_dora",
    "use_qalora",
)
# The others, such as PiSSA, rewrite the base's weights before training.
_PLAIN_STARTS = (True, False, "gaussian", "eva", "mica", "orthogonal")


class AdapterConfig(BaseModel):
    """The defaults are PEFT's."""

    base: str = Field(alias="base_model_name_or_path", min_length=1)
    r: PositiveInt = 8
    lora_alpha: FiniteFloat = 8
    use_rslora: bool = False
    rank_pattern: dict[str, PositiveInt] = {}
    alpha_pattern: dict[str, FiniteFloat] = {}

    @field_validator("rank_pattern", "alpha_pattern")
    @classmethod
    def _keys_are_patterns(cls, by_pattern: dict[str, T]) -> dict[str, T]:
        for pattern in by_pattern:
            try:
                _expression(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is not a regular expression") from error
        return by_pattern

    @property
    def highest_rank(self) -> int:
        return max([self.r, *self.rank_pattern.values()])

    def rank(self, layer: str) -> int:
        return _first_match(self.rank_pattern, layer, self.r)

    def scale(self, layer: str) -> float:
        alpha, rank = _first_match(self.alpha_pattern, layer, self.lora_alpha), self.rank(layer)
        return alpha / (math.sqrt(rank) if self.use_rslora else rank)


@dataclass(frozen=True)
class Adapter:
    name: str
    folder: Path
    config: AdapterConfig

    @classmethod
    def read(cls, name: str, folder: Path) -> Self:
        """Raises `ModelError` for a faulty adapter, and for one that cannot be merged."""
        try:
            written = json.loads((folder / ADAPTER_CONFIG).read_bytes())
            if not isinstance(written, dict):
                raise ValueError("it is not a JSON object")
            stated = {field: value for field, value in written.items() if value is not None}
            _refuse_unsupported(stated)
            return cls(name, folder, AdapterConfig.model_validate(stated))
        except OSError as error:
            cause = str(error.strerror)
        except json.JSONDecodeError as error:
            cause = f"line {error.lineno} is not JSON: {error.msg}"
        except UnicodeDecodeError:
            cause = "it is not UTF-8 text"
        except ValidationError as error:
            cause = InvalidRequestError.from_validation(error.errors()).message
        except (ValueError, RecursionError) as error:
            cause = str(error)
        raise ModelError(f"The adapter {name} cannot be used: {ADAPTER_CONFIG}: {cause}.")

    @property
    def weights(self) -> Path:
        return self.folder / ADAPTER_WEIGHTS


def _refuse_unsupported(stated: Mapping[str, Any]) -> None:
    if "peft_type" not in stated:
        raise ValueError("peft_type is missing")
    allowed: dict[str, tuple[object, ...]] = {
        "peft_type": ("LORA",),
        "task_type": ("CAUSAL_LM",),
        "bias": ("none",),
        "revision": ("main",),
        "init_lora_weights": _PLAIN_STARTS,
        **dict.fromkeys(_UNSUPPORTED, (False, [], {})),
    }
    for field, values in allowed.items():
        if field in stated and stated[field] not in values:
            raise ValueError(f"{field}: {json.dumps(stated[field]):.60} is not supported")


def _first_match(by_pattern: Mapping[str, T], layer: str, default: T) -> T:
    found = (value for pattern, value in by_pattern.items() if _expression(pattern).match(layer))
    return next(found, default)


def _expression(pattern: str) -> re.Pattern[str]:
    """As in PEFT, a pattern matches the end of a layer's name, from a dot on."""
    return re.compile(rf"(.*\.)?({pattern})$")
