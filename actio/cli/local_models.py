"""The models that run on this machine: which they are, and whether they are here yet."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import HfApi, try_to_load_from_cache

from actio.errors import ActioError
from actio.models.encoder import ENGLISH, MULTILINGUAL, fetch_encoder
from actio.models.local.download import ADAPTER_CONFIG, fetch_model
from actio.models.local.model_files import ModelFiles, adapters_of, missing_base
from actio.settings import EMBEDDED_MODEL, Settings


class LocalModel(NamedTuple):
    name: str
    fetch: Callable[[str], Path]
    needed: bool = True
    """The gateway serves without one that is not, and says so itself."""

    def download(self) -> None:
        if sys.stderr.isatty() and not (self._is_path() or self._is_cached()):
            print(f"Fetching {self.name}, for this start and all later ones.", file=sys.stderr)
        try:
            self.fetch(self.name)
        except ActioError:
            if self.needed:
                raise

    def check(self) -> str:
        """Where the model is or will come from. Downloads nothing."""
        if self._is_path():
            return f"{self.fetch(self.name)} is a model folder"
        if self._is_cached():
            return f"{self.name} is downloaded"
        try:
            HfApi().list_repo_files(self.name)
        except Exception as error:  # The hub's client raises its HTTP library's errors too.
            raise ActioError(
                f"{self.name} is not a folder, is not downloaded, and the hub did not offer it "
                f"({type(error).__name__}). Check the name and the network, or set HF_TOKEN."
            ) from error
        return f"{self.name} is on the hub; `actio serve` downloads it"

    def _is_path(self) -> bool:
        return os.path.exists(os.path.expanduser(self.name))  # noqa: PTH110, PTH111 (they raise)

    def _is_cached(self) -> bool:
        with suppress(ValueError):  # Not a hub id.
            for marker in ("config.json", ADAPTER_CONFIG):
                if isinstance(config := try_to_load_from_cache(self.name, marker), str):
                    return any(Path(config).parent.rglob("*.safetensors"))
        return False


class LanguageModel(LocalModel):
    """It may be an adapter, which needs its base too."""

    def download(self) -> None:
        super().download()
        ModelFiles.fetch(self.name)

    def check(self) -> str:
        if not (adapters := adapters_of(self.name)):
            return super().check()
        try:
            base = LocalModel(adapters[-1].config.base, self.fetch).check()
        except ActioError as error:
            raise missing_base(adapters[-1], error.message) from error
        return f"{self.name} is an adapter, and its base {base}"


def local_models(settings: Settings) -> list[LocalModel]:
    models = [LocalModel(settings.embedder, fetch_encoder)]
    if settings.upstream is None:
        models.insert(0, LanguageModel(settings.model or EMBEDDED_MODEL, fetch_model))
    if settings.reranker:
        models.append(LocalModel(settings.reranker, fetch_encoder))
    if settings.embedder == ENGLISH:
        models.append(LocalModel(MULTILINGUAL, fetch_encoder, needed=False))
    return models
