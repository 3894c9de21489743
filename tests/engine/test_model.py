import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM, LlamaModel

from actio.models.local import hardware
from actio.models.local.download import ModelError
from actio.models.local.model import Model

CONFIG = LlamaConfig(
    vocab_size=64,
    hidden_size=16,
    intermediate_size=16,
    num_hidden_layers=1,
    num_attention_heads=2,
    max_position_embeddings=128,
)


@pytest.fixture(scope="module")
def folder(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    model.tokenizer.save_pretrained(path)
    return path


@pytest.mark.parametrize(("native", "dtype"), [(True, torch.bfloat16), (False, torch.float32)])
def test_a_cpu_uses_bfloat16_only_where_it_is_native(monkeypatch, native, dtype):
    monkeypatch.setattr(hardware, "cpu_has_bfloat16", lambda: native)
    assert hardware.best_dtype(torch.device("cpu")) == dtype


def test_a_folder_loads_with_its_own_length_and_no_more(folder):
    LlamaForCausalLM(CONFIG).save_pretrained(folder)

    assert Model.load(str(folder)).max_length == 128
    with pytest.raises(ModelError, match="at most 128 tokens"):
        Model.load(str(folder), max_length=129)


def test_missing_weights_are_refused_not_invented(folder):
    LlamaModel(CONFIG).save_pretrained(folder)
    with pytest.raises(ModelError, match=r"lack lm_head\.weight"):
        Model.load(str(folder))
