"""A causal language model of transformers, loaded with its tokenizer."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from actio.models.loading import LOADING
from actio.models.local.download import ModelError, first_line
from actio.models.local.hardware import best_device, best_dtype
from actio.models.local.int8.quantise import NotQuantisableError, quantise
from actio.models.local.merge import Merger
from actio.models.local.model_files import ModelFiles

logger = logging.getLogger(__name__)

_LENGTH_IF_UNSTATED = 8192


@dataclass(frozen=True)
class Model:
    name: str
    network: Any
    """The `PreTrainedModel`, as transformers loads it, with any adapter merged in."""
    tokenizer: Any
    max_length: int
    """Tokens that a prompt and its reply may have together."""
    is_quantised: bool = False

    @classmethod
    def load(
        cls, name: str, *, device: str = "auto", dtype: str = "auto", max_length: int | None = None
    ) -> Self:
        """Load a model's or an adapter's hub id or folder. It may download. Raises `ModelError`.

        `dtype` is `int8`, a floating-point type of torch's, `float` for the best of those, or
        `auto`: `int8` where the device and the architecture allow it, else `float`.
        """
        files = ModelFiles.fetch(name)
        try:
            place = best_device() if device == "auto" else torch.device(device)
            tokenizer = _load_tokenizer(files)
            network: Any = _in_int8(files, place, dtype)
            if not (is_quantised := network is not None):
                chosen = best_dtype(place) if dtype in ("auto", "float") else getattr(torch, dtype)
                network = _load_network(files, chosen)
                Merger(network, files.adapters).merge_rest()
                network = network.to(place)
        except Exception as error:  # A damaged file fails in whichever library reads it.
            message = f"The model {name} could not be loaded: {first_line(error)}"
            raise ModelError(message) from error
        trained = getattr(network.config.get_text_config(), "max_position_embeddings", None)
        if max_length and trained and max_length > trained:
            raise ModelError(f"The model {name} reads at most {trained} tokens, not {max_length}.")
        length = max_length or trained or _LENGTH_IF_UNSTATED
        return cls(name, network, tokenizer, length, is_quantised)

    @property
    def device(self) -> torch.device:
        return torch.device(self.network.device)

    @property
    def precision(self) -> str:
        """Of the weights, as `load` takes it."""
        return "int8" if self.is_quantised else str(self.network.dtype).removeprefix("torch.")

    @property
    def vocabulary_size(self) -> int:
        return int(self.network.config.get_text_config().vocab_size)

    @property
    def end_tokens(self) -> list[int]:
        """The tokens that end a reply. The tokenizer's own comes first."""
        declared = self.network.generation_config.eos_token_id
        tokens = [self.tokenizer.eos_token_id]
        tokens += declared if isinstance(declared, list) else [declared]
        return [token for token in dict.fromkeys(tokens) if token is not None]

    @property
    def sampling_defaults(self) -> dict[str, Any]:
        """The sampling options that the model's authors recommend."""
        stated = self.network.generation_config.to_diff_dict()
        options = ("temperature", "top_p", "top_k", "min_p", "repetition_penalty")
        return {option: stated[option] for option in options if stated.get(option) is not None}


def _load_tokenizer(files: ModelFiles) -> Any:
    # An adapter's folder has no config.json, and the architecture bears on the tokenizer's class.
    config = AutoConfig.from_pretrained(files.base, trust_remote_code=False)
    load = partial(AutoTokenizer.from_pretrained, config=config, trust_remote_code=False)
    tokenizer = load(files.tokenizer)
    tokenizer.chat_template = files.chat_template or tokenizer.chat_template
    if files.tokenizer != files.base:
        size = config.get_text_config().vocab_size
        # Some bases' own tokenizers have a spare token or two.
        if len(tokenizer) > size and len(tokenizer) > len(load(files.base)):
            raise ValueError(f"its tokenizer has {len(tokenizer)} tokens, and its base only {size}")
    return tokenizer


def _in_int8(files: ModelFiles, device: torch.device, dtype: str) -> Any | None:
    """None unless `dtype` asks for it, or is `auto` and it can be done."""
    if dtype == "int8" and device.type != "cpu":
        raise ValueError(f"int8 runs on the CPU, not on {device}")
    if dtype not in ("auto", "int8") or device.type != "cpu":
        return None
    # In the type in which they are stored, the weights are mapped, and read a layer at a time.
    network = _load_network(files, "auto")
    merger = Merger(network, files.adapters)
    try:
        quantise(network, merger.take)
    except NotQuantisableError as reason:
        if dtype == "int8":
            raise ValueError(f"it cannot run in int8, since {reason}") from reason
        logger.warning("The model does not run in int8, since %s.", reason)
        return None
    merger.merge_rest()
    return network


def _load_network(files: ModelFiles, dtype: torch.dtype | str) -> Any:
    with LOADING:
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            files.base,
            dtype=dtype,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
        )
    network, report = loaded
    # transformers would fill the gaps with random numbers, and the replies would be noise.
    if missing := sorted(report["missing_keys"]):
        raise ValueError(f"it is not a whole causal language model: its files lack {missing[0]}")
    return network.eval().requires_grad_(False)
