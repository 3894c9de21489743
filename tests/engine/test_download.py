import json
import os
import subprocess
import sys

import pytest

from actio.models.local.download import ModelError, fetch_model, needed_files
from tests.engine.serving import SMALL_MODEL

SHARDS = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"]
INDEX = "model.safetensors.index.json"
EXTRAS = ["README.md", "onnx/model.onnx", "original/config.json", "consolidated.safetensors"]


@pytest.mark.parametrize("weights", [["model.safetensors"], [*SHARDS, INDEX]])
def test_only_one_copy_of_the_weights_is_needed(weights):
    needed = ["config.json", "tokenizer.json", *weights]
    assert needed_files([*needed, *EXTRAS, "pytorch_model.bin"]) == sorted(needed)


def test_a_cached_model_needs_neither_network_nor_torch():
    folder = fetch_model(SMALL_MODEL)
    script = (
        "import sys; from actio.models.local.download import fetch_model; "
        "print(fetch_model(sys.argv[1]), 'torch' in sys.modules)"
    )
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    output = subprocess.check_output([sys.executable, "-c", script, SMALL_MODEL], env=offline)
    assert output.decode().strip() == f"{folder} False"


def test_a_folder_names_the_first_file_that_it_lacks(tmp_path):
    index = json.dumps({"weight_map": dict(zip("ab", SHARDS, strict=True))})
    for lacking, name, content in [
        ("config.json", "config.json", "{}"),
        ("tokenizer.json", "tokenizer.json", "{}"),
        ("model.safetensors", INDEX, "[]"),
        (f"a readable {INDEX}", INDEX, index),
        (SHARDS[0], SHARDS[0], ""),
        (SHARDS[1], SHARDS[1], ""),
    ]:
        with pytest.raises(ModelError, match=f"lacks {lacking}"):
            fetch_model(str(tmp_path))
        (tmp_path / name).write_text(content)
    assert fetch_model(str(tmp_path)) == tmp_path


@pytest.mark.parametrize("name", ["", "./no/such/folder", "two words", "x" * 5000, "~nobody-x/m"])
def test_a_name_that_cannot_be_a_model_is_explained(name):
    with pytest.raises(ModelError, match="neither a folder nor a hub id"):
        fetch_model(name)
