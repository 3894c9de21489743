"""A merged adapter, against PEFT's unmerged forward pass."""

import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForCausalLM

from actio.models.local.download import ModelError
from actio.models.local.model import Model
from tests.engine.adapters import edit_config, save_adapter
from tests.lab.tiny import TEMPLATE, save_tiny_model, tiny_tokenizer

TOKENS = torch.arange(3, 250, 4)[None]
QUERY = "base_model.model.model.layers.0.self_attn.q_proj"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("base"), tie_word_embeddings=True)


def load(folder, dtype="float32"):
    return Model.load(str(folder), device="cpu", dtype=dtype)


def logits(network):
    return network(input_ids=TOKENS).logits.float()


def assert_same_logits(folder, adapted, base):
    merged = logits(load(folder).network)
    torch.testing.assert_close(merged, logits(adapted), atol=2e-3, rtol=0)
    assert (merged - logits(load(base).network)).abs().max() > 0.5


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"use_rslora": True},
        {"rank_pattern": {"q_proj": 2, "proj": 7}, "alpha_pattern": {r"layers\.1\..*_proj": 5}},
        {"rank_pattern": {"^model.layers.2.mlp.up_proj": 9}, "use_rslora": True},
        {"target_modules": ["v_proj"], "layers_to_transform": [1]},
        {"target_modules": ["lm_head"]},
    ],
    ids=str,
)
def test_the_logits_are_pefts(base, tmp_path, options):
    assert_same_logits(tmp_path, save_adapter(tmp_path, base, **options), base)


def test_layers_that_store_their_weights_transposed(tmp_path):
    base = save_tiny_model(tmp_path / "base", architecture="gpt2")
    adapted = save_adapter(tmp_path / "adapter", base, fan_in_fan_out=True)
    assert_same_logits(tmp_path / "adapter", adapted, base)


def test_an_adapter_on_an_adapter(base, tmp_path):
    first = save_adapter(tmp_path / "first", base).merge_and_unload()
    second = save_adapter(tmp_path / "second", None, network=first, r=2)
    edit_config(tmp_path / "second", base_model_name_or_path=str(tmp_path / "first"))
    assert_same_logits(tmp_path / "second", second, tmp_path / "first")


@pytest.mark.parametrize(("dtype", "size"), [("bfloat16", 1e-4), ("float16", 1e-5)])
def test_rounding_keeps_a_small_update_and_is_the_same_each_time(base, tmp_path, dtype, size):
    rounded = AutoModelForCausalLM.from_pretrained(base, dtype=getattr(torch, dtype))
    rounded.save_pretrained(tmp_path / "base")
    tiny_tokenizer().save_pretrained(tmp_path / "base")
    adapted = save_adapter(tmp_path / "adapter", tmp_path / "base", size=size)

    def weights(network):
        return torch.cat([weight.detach().flatten().float() for weight in network.parameters()])

    before, exact = weights(rounded), weights(adapted.merge_and_unload())
    merged, again = (weights(load(tmp_path / "adapter", dtype).network) for _ in range(2))

    def kept(after):
        return ((after - before) @ (exact - before) / (exact - before).square().sum()).item()

    assert kept(exact.to(rounded.dtype).float()) < 0.5
    assert kept(merged) == pytest.approx(1, abs=0.1)
    assert torch.equal(merged, again)


def test_the_tokenizer_and_the_template_are_the_nearest(base, tmp_path):
    save_adapter(tmp_path, base)

    def found():
        tokenizer = load(tmp_path).tokenizer
        return tokenizer.eos_token, tokenizer.chat_template

    assert found() == ("<end>", TEMPLATE)
    own = tiny_tokenizer()
    own.eos_token, own.chat_template = "!", None
    own.save_pretrained(tmp_path)
    assert found() == ("!", TEMPLATE)
    (tmp_path / "chat_template.jinja").write_text("{{ 1 }}")
    assert found() == ("!", "{{ 1 }}")
    (tmp_path / "tokenizer.json").unlink()
    assert found() == ("<end>", "{{ 1 }}")

    own.add_tokens(["<new>"])
    own.save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="has 258 tokens, and its base only 257"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({f"{QUERY}.lora_B.weight": None}, r"lacks model.layers.0.self_attn.q_proj.lora_B"),
        ({f"{QUERY}.lora_A.weight": torch.ones(4, 9)}, r"\[4, 9\], but rank 4 .* needs \[4, 32\]"),
        ({f"{QUERY}.lora_A.weight": torch.full((4, 32), torch.nan)}, "not finite"),
        ({f"{QUERY}.base_layer.weight": torch.ones(32, 32)}, "replaces the whole of"),
        ({f"{QUERY}.lora_magnitude_vector": torch.ones(32)}, "it holds .*lora_magnitude_vector"),
        ({"model.layers.9.lora_A.weight": torch.ones(1)}, "no linear layer model.layers.9"),
    ],
)
def test_weights_that_do_not_fit_are_refused(base, tmp_path, change, cause):
    save_adapter(tmp_path, base)
    path = tmp_path / "adapter_model.safetensors"
    tensors = {name: tensor.clone() for name, tensor in load_file(path).items()} | change
    save_file({name: tensor for name, tensor in tensors.items() if tensor is not None}, path)
    with pytest.raises(ModelError, match=cause):
        load(tmp_path)


def test_an_adapted_embedding_is_refused(base, tmp_path):
    save_adapter(tmp_path, base, target_modules=["embed_tokens"])
    with pytest.raises(ModelError, match=r"only LoRA on linear layers .* it holds .*embed_tokens"):
        load(tmp_path)


def test_the_engine_imports_no_training_library(base, tmp_path):
    save_adapter(tmp_path, base)
    tiny_tokenizer().save_pretrained(tmp_path)
    script = (
        "import sys, actio_engine.app; from actio.models.local.model import Model; "
        "Model.load(sys.argv[1]); print({'peft', 'trl'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path]).strip() == b"set()"
