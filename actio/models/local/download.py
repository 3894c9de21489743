"""Find a model's files: in a folder, in the hub's cache, or on the hub. Imports no torch."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from huggingface_hub import HfApi, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import GatedRepoError, HfHubHTTPError, HFValidationError

from actio.errors import ActioError

ADAPTER_CONFIG = "adapter_config.json"
ADAPTER_WEIGHTS = "adapter_model.safetensors"

_SINGLE_WEIGHTS = "model.safetensors"
_WEIGHTS_INDEX = "model.safetensors.index.json"
_VOCABULARIES = ("tokenizer.json", "tokenizer.model", "vocab.json", "spiece.model")
_SMALL_FILES = frozenset(
    {
        *_VOCABULARIES,
        _WEIGHTS_INDEX,
        "added_tokens.json",
        "chat_template.jinja",
        "chat_template.json",
        "config.json",
        "generation_config.json",
        "merges.txt",
        "special_tokens_map.json",
        "tokenizer_config.json",
    }
)


class ModelError(ActioError):
    """A model cannot be found, downloaded or loaded."""


def fetch_model(name: str) -> Path:
    """The folder that holds the model or adapter `name`, which is a folder or a hub id.

    A model that is not yet whole in the hub's cache is downloaded, with progress on stderr.
    One that is needs no network. An adapter's base is left to `ModelFiles`.
    """
    try:
        return find_model(name) or _download(name)
    except ModelError:
        raise
    except Exception as error:  # The hub's client raises its HTTP library's errors too.
        raise ModelError(_explain(name, error)) from error


def find_model(name: str) -> Path | None:
    """As `fetch_model`, but None where that would use the network."""
    if folder := _existing_path(name):
        _require_whole(name, folder)
        return folder
    return _cached(name)


def folder_or_id(name: str) -> Path | str:
    """What transformers reads a model's small files from, without the network if they are here."""
    return _existing_path(name) or _cached(name) or name


def from_anywhere(name: str) -> str:
    """A name that finds the model from any working folder."""
    folder = _existing_path(name)
    return str(folder.resolve()) if folder else name


def names_adapter(name: str) -> bool:
    """Whether it is an adapter on this machine, sound or not."""
    folder = _existing_path(name) or _cached(name)
    return folder is not None and is_adapter(folder)


def is_adapter(folder: Path) -> bool:
    return (folder / ADAPTER_CONFIG).is_file() and not _has_weights(folder)


def has_vocabulary(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _VOCABULARIES)


def needed_files(files: Iterable[str]) -> list[str]:
    """Those of a repository's files that transformers loads: one copy of the weights, no ONNX."""
    names = {file for file in files if "/" not in file}
    weights = {_SINGLE_WEIGHTS} & names or {
        name for name in names if name.startswith("model") and name.endswith(".safetensors")
    }
    if not weights:
        weights = {ADAPTER_CONFIG, ADAPTER_WEIGHTS} & names
    return sorted(names & _SMALL_FILES | weights)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _existing_path(name: str) -> Path | None:
    try:
        path = Path(name).expanduser()
        return path if name and path.exists() else None
    except (OSError, RuntimeError):  # Too long for a path, or the home of an unknown user.
        return None


def _cached(name: str) -> Path | None:
    with suppress(HFValidationError, OSError):
        for marker in ("config.json", ADAPTER_CONFIG):
            config = try_to_load_from_cache(name, marker)
            if isinstance(config, str) and not _missing_part(Path(config).parent):
                return Path(config).parent
    return None


def _require_whole(name: str, folder: Path) -> None:
    try:
        missing = _missing_part(folder)
        if missing and is_adapter(folder):
            pickled = (folder / "adapter_model.bin").exists()
            mend = " A .bin file is a pickle, which is never loaded." if pickled else ""
            raise ModelError(f"The adapter {name} cannot be used: it lacks {missing}.{mend}")
        if missing:
            inner = is_adapter(folder / "adapter")
            mend = f" For the adapter in it, name {Path(name, 'adapter')}." if inner else ""
            raise ModelError(f"{name} is not a model folder: it lacks {missing}.{mend}")
        if _has_weights(folder) and (folder / ADAPTER_CONFIG).exists():
            # transformers would add the adapter, but only where PEFT happens to be installed.
            raise ModelError(
                f"{name} holds both a model and an adapter, which may be merged into it already. "
                "Move the adapter's files to a folder of their own."
            )
    except OSError as error:
        raise ModelError(f"{name} cannot be read: {error.strerror}.") from error


def _download(name: str) -> Path:
    files = needed_files(HfApi().list_repo_files(name))
    weights = [file for file in files if file.endswith(".safetensors")]
    if not weights or not {"config.json", ADAPTER_CONFIG}.intersection(files):
        raise ModelError(f"{name} is not a transformers model or adapter with safetensors weights.")
    # Weights come last, so that a cache that has them also has every small file.
    snapshot_download(name, allow_patterns=[file for file in files if file not in weights])
    folder = Path(str(snapshot_download(name, allow_patterns=weights)))
    if missing := _missing_part(folder):
        raise ModelError(f"{name} cannot be used: it lacks {missing}.")
    return folder


def _has_weights(folder: Path) -> bool:
    return (folder / _SINGLE_WEIGHTS).is_file() or (folder / _WEIGHTS_INDEX).is_file()


def _missing_part(folder: Path) -> str | None:
    if is_adapter(folder):
        return None if (folder / ADAPTER_WEIGHTS).is_file() else ADAPTER_WEIGHTS
    if not (folder / "config.json").is_file():
        return "config.json"
    if not has_vocabulary(folder):
        return "tokenizer.json"
    if (folder / _SINGLE_WEIGHTS).is_file():
        return None
    if not (folder / _WEIGHTS_INDEX).is_file():
        return _SINGLE_WEIGHTS
    try:
        shards = json.loads((folder / _WEIGHTS_INDEX).read_bytes())["weight_map"].values()
        return next((shard for shard in shards if not (folder / shard).is_file()), None)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return f"a readable {_WEIGHTS_INDEX}"


def _explain(name: str, error: Exception) -> str:
    if isinstance(error, HFValidationError):
        return f"The model {name!r} is neither a folder nor a hub id such as owner/name."
    if isinstance(error, GatedRepoError):
        return f"The model {name} is gated: accept its terms on the hub, then set HF_TOKEN."
    if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
        return (
            f"The model {name} is not a folder, and the hub does not offer it. "
            "Check the name, or set HF_TOKEN if it is private."
        )
    return f"The model {name} is not in the cache and could not be downloaded: {first_line(error)}"
