"""8-bit layers against float32 ones."""

import pytest
import torch

from actio.lab.activations import weights
from actio.lab.state_reader import StateReader
from actio.models.local.download import ModelError
from actio.models.local.engine import Engine, best_runner
from actio.models.local.int8.kernel import Kernel
from actio.models.local.int8.rounding import rounded_weights
from actio.models.local.model import Model
from actio.models.local.packed_runner import PackedRunner
from actio.models.local.sampler import Sampling
from tests.engine.adapters import save_adapter
from tests.engine.serving import SMALL_MODEL
from tests.lab.tiny import save_tiny_model

TOKENS = torch.arange(3, 250, 4)[None]
STORY = "The ferry left at dawn with three passengers, a goat and a crate of lemons. By noon"


def error(found, exact):
    return float((found - exact).norm() / exact.norm())


def logits(network):
    return network(input_ids=TOKENS).logits


def test_products_are_close_despite_an_outlier_and_whatever_the_other_rows():
    torch.manual_seed(0)
    matrices = [torch.randn(200, 576), torch.randn(7, 97)]
    matrices[0][:, 5] = 0
    kernel = Kernel(matrices)

    for index, matrix in enumerate(matrices):
        inputs = torch.randn(1, 4, matrix.shape[1])
        inputs[0, 0, 5], inputs[0, 1], inputs[0, 3] = 40, 0, 1e6 * inputs[0, 3]
        outputs, exact = kernel.multiply(index, inputs)[0], inputs[0] @ matrix.T
        assert all(error(outputs[row], exact[row]) < 0.03 for row in (0, 2, 3))
        assert outputs[1].abs().max() < 1e-6


def test_neighbouring_steps_cannot_overflow_16_bits(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_vnni_supported", lambda: False)
    steps = rounded_weights(torch.randn(50, 301))[0].int()
    assert steps.abs().max() == 127
    assert 255 * (steps[:, :-1:2] + steps[:, 1::2]).abs().max() < 2**15


async def test_a_real_model_keeps_its_odds_and_its_states(model):
    small = Model.load(SMALL_MODEL, device="cpu")
    prompt, runner = model.tokenizer.encode(STORY), best_runner(small, 2**26)
    engine = Engine(small, runner)
    sampling = Sampling(32, seed=0, top_logprobs=0, ignore_eos=True)
    deltas = [delta async for delta in engine.generate(prompt, sampling)]
    engine.close()

    assert (small.precision, type(runner)) == ("int8", PackedRunner)
    heard = weights.Sample(prompt, [d.token for d in deltas], [d.logprobs.chosen for d in deltas])
    assert 0 < weights.gap(model, heard) < weights.INT8_TOLERANCE
    [states] = StateReader(small).read([prompt], [14])
    exact = model.network(torch.tensor([prompt]), output_hidden_states=True).hidden_states[15]
    assert error(torch.from_numpy(states[0]), exact[0, -1]) < 0.1


@pytest.mark.parametrize("targets", ["all-linear", ["lm_head"]], ids=str)
def test_an_adapter_is_merged_before_rounding(tmp_path, targets):
    sizes = {"tie_word_embeddings": True, "attention_bias": True, "initializer_range": 0.1}
    base = save_tiny_model(tmp_path / "base", **sizes)
    exact = logits(save_adapter(tmp_path / "adapter", base, target_modules=targets))

    adapted, plain = (Model.load(str(f), dtype="int8") for f in (tmp_path / "adapter", base))

    assert error(logits(adapted.network), exact) < 0.06
    assert error(logits(plain.network), exact) > 0.5


@pytest.mark.parametrize(
    ("architecture", "precision"),
    [("qwen2", "int8"), ("gemma3_text", "int8"), ("mixtral", "float"), ("mamba", "float")],
)
def test_an_architecture_gets_int8_only_if_it_can_use_it(tmp_path, architecture, precision):
    folder = str(save_tiny_model(tmp_path, architecture=architecture, initializer_range=0.05))

    chosen, exact = (Model.load(folder, device="cpu", dtype=d) for d in ("auto", "float32"))

    assert precision in chosen.precision
    assert error(logits(chosen.network), logits(exact.network)) < 0.1
    if precision != "int8":
        with pytest.raises(ModelError, match="it cannot run in int8, since"):
            Model.load(folder, device="cpu", dtype="int8")


def test_int8_is_refused_off_the_cpu():
    with pytest.raises(ModelError, match="int8 runs on the CPU, not on cuda"):
        Model.load(SMALL_MODEL, device="cuda", dtype="int8")
