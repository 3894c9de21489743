"""sentence-transformers models: finding their files, and loading them quietly."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from actio.errors import UnavailableError
from actio.models.loading import LOADING

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_MODULE_FILE = re.compile(r"(?:\d+_\w+/)?[^/]+\.(?:json|txt|model|safetensors)")


def load_encoder(name: str, kind: Literal["SentenceTransformer", "CrossEncoder"]) -> Any:
    """Load a model that is a folder or a hub id. It blocks, and may download."""
    try:
        if name in (ENGLISH, MULTILINGUAL):
            from actio.models.minilm import MiniLM

            return MiniLM(fetch_encoder(name))
        import sentence_transformers
        from transformers.utils import logging

        from actio.models.local.hardware import best_device, best_dtype
        from actio.models.local.prepacked_linear import can_prepack, prepack

        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        folder, device = str(fetch_encoder(name)), best_device()
        with LOADING:
            model = getattr(sentence_transformers, kind)(
                folder, device=str(device), local_files_only=True
            )
        model.to(dtype := best_dtype(device))
        if can_prepack(device, dtype):
            prepack(model)
        return model
    except UnavailableError:
        raise
    except Exception as error:  # A broken file raises whatever its parser does.
        raise UnavailableError(f"The model {name} could not be loaded: {_cause(error)}") from error


def fetch_encoder(name: str) -> Path:
    """The model's folder. One that is in the hub's cache needs no network. Imports no torch."""
    from huggingface_hub import try_to_load_from_cache

    if (folder := Path(name).expanduser()).is_dir():
        return folder
    try:
        for marker in ("modules.json", "config.json"):
            cached = try_to_load_from_cache(name, marker)
            if isinstance(cached, str) and any(Path(cached).parent.rglob("*.safetensors")):
                return Path(cached).parent
        from huggingface_hub import HfApi, snapshot_download

        files = needed_files(HfApi().list_repo_files(name))
        weights = [file for file in files if file.endswith(".safetensors")]
        if not weights:
            raise ValueError("it has no safetensors weights")
        # Weights come last, so a cache that has them is whole.
        snapshot_download(name, allow_patterns=[file for file in files if file not in weights])
        return Path(str(snapshot_download(name, allow_patterns=weights)))
    except Exception as error:  # The hub's client raises its HTTP library's errors too.
        raise UnavailableError(
            f"The model {name} is not a folder, is not in the cache and could not be downloaded: "
            f"{_cause(error)}"
        ) from error


def needed_files(files: Iterable[str]) -> list[str]:
    """Those of a repository's files that are loaded: no ONNX, OpenVINO or pickled copies."""
    return [file for file in files if _MODULE_FILE.fullmatch(file)]


def _cause(error: Exception) -> str:
    return "".join(str(error).strip().splitlines()[:1]) or type(error).__name__
