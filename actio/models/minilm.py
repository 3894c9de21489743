"""The default embedders on ONNX Runtime, from their own safetensors. They need no torch."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open

from actio.models.minilm_graph import bert_graph, largest_products

_Tokenize = Callable[[list[str]], list[list[int]]]
# XLM-R's ids are SentencePiece's plus one, around these.
_START, _END, _UNKNOWN = 0, 2, 3


class MiniLM:
    """It answers `encode` as a `SentenceTransformer` does, with the mean of a text's states."""

    def __init__(self, folder: Path) -> None:
        config, limits = (
            json.loads((folder / name).read_bytes())
            for name in ("config.json", "sentence_bert_config.json")
        )
        self._tokenize = _tokenizer(folder, limits["max_seq_length"])
        with safe_open(folder / "model.safetensors", "np") as weights:
            graph = bert_graph(weights.get_tensor, config)
            self._positions = weights.get_tensor("embeddings.position_embeddings.weight")
            self._positions += weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
        self._words = _mapped(folder / "model.safetensors", "embeddings.word_embeddings.weight")
        self._session = _session(graph, widened=_products_overflow())

    def encode(self, texts: list[str], **_: Any) -> NDArray[np.float32]:
        tokens = self._tokenize(texts)
        lengths = np.array([*map(len, tokens)], np.int32)
        is_token = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(is_token.shape, np.intp)
        ids[is_token] = np.concatenate(tokens)
        embedded = self._words[ids] + self._positions[: lengths.max()]
        [states] = self._session.run(None, {"embedded": embedded, "length": lengths})
        means: NDArray[np.float32] = states.mean(axis=1, where=is_token[..., None])
        return means


def _session(graph: bytes, *, widened: bool = False) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 1)
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.x64quantprecision", str(int(widened)))
    onnxruntime.disable_telemetry_events()
    # Fused, an addition and a normalisation take twice as long.
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


def _products_overflow() -> bool:
    """An x86 without VNNI adds 8-bit products in 16 bits. The safe way is half as fast."""
    ones = {"embedded": np.ones((1, 4, 4), np.float32), "length": np.array([4], np.int32)}
    [sums] = _session(largest_products()).run(None, ones)
    return not np.allclose(sums, 4, rtol=0.01)


def _tokenizer(folder: Path, most: int) -> _Tokenize:
    # As `tokenizer.json`, the multilingual vocabulary takes a second and 250 MB.
    if (pieces := folder / "sentencepiece.bpe.model").exists():
        from sentencepiece import SentencePieceProcessor

        split = SentencePieceProcessor(model_file=str(pieces)).encode
        return lambda texts: [
            [_START, *(piece + 1 if piece else _UNKNOWN for piece in split(text)[: most - 2]), _END]
            for text in texts
        ]
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(most)
    return lambda texts: [tokenizer.encode(text).ids for text in texts]


def _mapped(file: Path, name: str) -> NDArray[np.float32]:
    """Only the rows that are used are ever read, and processes share them."""
    with file.open("rb") as opened:
        size = int.from_bytes(opened.read(8), "little")
        entry = json.loads(opened.read(size))[name]
    start = 8 + size + entry["data_offsets"][0]
    return np.asarray(np.memmap(file, "<f4", "r", start, tuple(entry["shape"])))
