"""How vLLM is told to serve a model. It takes an adapter apart from its base."""

import json

from actio.models.local.download import ModelError, names_adapter
from actio.models.local.model_files import ModelFiles

_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)
"""What `--max-lora-rank` may be."""


def vllm_arguments(name: str) -> list[str]:
    """An adapter must be on this machine already. Requests then reach it as `name`."""
    if not names_adapter(name):
        return [name]
    files = ModelFiles.fetch(name)
    adapter, *others = files.adapters
    if others:
        raise ModelError(f"vLLM cannot serve {name}: its base {others[0].name} is an adapter too.")
    rank = next((rank for rank in _RANKS if rank >= adapter.config.highest_rank), None)
    if rank is None:
        raise ModelError(f"vLLM cannot serve {name}: its rank is over {_RANKS[-1]}.")
    # JSON, since NAME=PATH cannot hold a comma.
    module = json.dumps({"name": name, "path": str(adapter.folder.resolve())})
    arguments = [str(files.base), "--served-model-name", adapter.config.base]
    arguments += ["--enable-lora", "--lora-modules", module, "--max-lora-rank", str(rank)]
    # vLLM reads neither of these from an adapter's folder.
    if files.tokenizer != files.base:
        arguments += ["--tokenizer", str(files.tokenizer)]
    if template := files.chat_template:
        arguments += ["--chat-template", template]
    return arguments
