"""What a model's name stands for: a base, and any adapters on top of it. Imports no torch."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from actio.models.local.adapter import Adapter
from actio.models.local.download import (
    ADAPTER_CONFIG,
    ModelError,
    fetch_model,
    find_model,
    first_line,
    has_vocabulary,
    is_adapter,
    names_adapter,
)


@dataclass(frozen=True)
class ModelFiles:
    base: Path
    adapters: tuple[Adapter, ...]
    """The one that was named comes first, and the one on the base last."""

    @classmethod
    def fetch(cls, name: str) -> Self:
        """Download whatever is missing. Raises `ModelError`."""
        adapters = adapters_of(name, fetch_model)
        return cls(fetch_model(adapters[-1].config.base if adapters else name), adapters)

    @property
    def tokenizer(self) -> Path:
        return next(filter(has_vocabulary, self._folders))

    @property
    def chat_template(self) -> str | None:
        """The nearest one, where that is not the tokenizer's own."""
        for folder in self._folders if self.adapters else ():
            if template := _chat_template_in(folder):
                return (
                    None if folder == self.tokenizer or not isinstance(template, str) else template
                )
        return None

    @property
    def _folders(self) -> list[Path]:
        return [*(adapter.folder for adapter in self.adapters), self.base]


def adapters_of(name: str, find: Callable[[str], Path | None] = find_model) -> tuple[Adapter, ...]:
    """The adapters from `name` down to its base. By default, only those on this machine."""
    adapters: list[Adapter] = []
    folder = find(name)
    while folder and is_adapter(folder):
        if any(folder.samefile(adapter.folder) for adapter in adapters):
            loop = " -> ".join([*(adapter.name for adapter in adapters), name])
            raise ModelError(f"These adapters have no base, since they form a loop: {loop}.")
        adapters.append(adapter := Adapter.read(name, folder))
        name = adapter.config.base
        try:
            folder = find(name)
        except ModelError as error:
            raise missing_base(adapter, error.message) from error
    return tuple(adapters)


def adapter_digest(name: str) -> str:
    """Changes when an adapter on this machine is trained again. Empty for any other name."""
    if not names_adapter(name):
        return ""
    digest = hashlib.sha256()
    for adapter in adapters_of(name):
        digest.update(adapter.config.model_dump_json().encode())
        with adapter.weights.open("rb") as weights:
            digest.update(hashlib.file_digest(weights, "sha256").digest())
    return digest.hexdigest()[:12]


def missing_base(adapter: Adapter, cause: str) -> ModelError:
    return ModelError(
        f"The adapter {adapter.name} needs the base that its {ADAPTER_CONFIG} names. {cause}"
    )


def _chat_template_in(folder: Path) -> Any:
    """Text, or a list of named templates."""
    separate, settings = folder / "chat_template.jinja", folder / "tokenizer_config.json"
    try:
        if separate.is_file():
            return separate.read_text(encoding="utf-8")
        return settings.is_file() and json.loads(settings.read_bytes()).get("chat_template")
    except (OSError, ValueError, AttributeError) as error:
        message = f"The chat template in {folder} cannot be read: {first_line(error)}"
        raise ModelError(message) from error
