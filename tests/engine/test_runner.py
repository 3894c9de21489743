"""Both runners against plain transformers generation, on a real model and on tiny random ones."""

import asyncio
import random
from functools import partial
from unittest.mock import Mock

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from actio.models.local import packed_attention, stacked_replies
from actio.models.local.engine import Engine, best_runner
from actio.models.local.hardware import best_device
from actio.models.local.model import Model
from actio.models.local.packed_runner import PackedRunner
from actio.models.local.runner import PlainRunner
from actio.models.local.sampler import Sampling
from tests.lab.tiny import tiny_tokenizer

NEW_TOKENS = 6
TINY = {
    "vocab_size": 200,
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 512,
    "initializer_range": 0.3,
    "pad_token_id": 0,
    "bos_token_id": 1,
    "eos_token_id": None,
}
MIXED_WINDOWS = {"sliding_window": 20, "layer_types": ["sliding_attention", "full_attention"]}
ARCHITECTURES = [
    ("llama", {}, PackedRunner),
    ("qwen2", {}, PackedRunner),
    ("qwen3", {"head_dim": 16}, PackedRunner),
    ("mistral", {"sliding_window": 20}, PackedRunner),
    ("mixtral", {"num_local_experts": 3}, PackedRunner),
    ("gemma3_text", {"head_dim": 16, **MIXED_WINDOWS}, PackedRunner),
    ("phi3", {}, PackedRunner),
    ("gpt2", {}, PackedRunner),
    ("gemma2", {"head_dim": 16, **MIXED_WINDOWS}, PlainRunner),
    ("lfm2", {"layer_types": ["conv", "full_attention"]}, PlainRunner),
    ("bloom", {}, PlainRunner),
    ("mamba", {}, PlainRunner),
]


def tiny_model(architecture, options, dtype=torch.float32):
    """On a GPU where there is one, so that these tests check its paths too."""
    torch.manual_seed(0)
    config = AutoConfig.for_model(architecture, **TINY | options)
    network = AutoModelForCausalLM.from_config(config, dtype=dtype).eval().requires_grad_(False)
    return Model(architecture, network.to(best_device()), tiny_tokenizer(), 512)


def plain_generation(model, prompt):
    output = model.network.generate(
        torch.tensor([prompt], device=model.device),
        attention_mask=torch.ones(1, len(prompt), dtype=torch.long, device=model.device),
        max_new_tokens=NEW_TOKENS,
        do_sample=False,
        eos_token_id=None,
        output_logits=True,
        return_dict_in_generate=True,
    )
    tokens = output.sequences[0, len(prompt) :].tolist()
    logprobs = [float(row[0].log_softmax(-1).max()) for row in output.logits]
    return tokens, logprobs


async def greedy(engine, prompt, top_logprobs=0):
    sampling = Sampling(NEW_TOKENS, temperature=0, ignore_eos=True, top_logprobs=top_logprobs)
    return [delta async for delta in engine.generate(prompt, sampling)]


async def assert_matches_transformers(model, make_runner, prompts):
    """The prompts run together, and then again from whatever the first round cached."""
    expected = [plain_generation(model, prompt) for prompt in prompts]
    runner = make_runner(model)
    engine = Engine(model, runner)
    try:
        for _ in range(2):
            replies = await asyncio.gather(*(greedy(engine, prompt) for prompt in prompts))
            for deltas, (tokens, logprobs) in zip(replies, expected, strict=True):
                assert [delta.token for delta in deltas] == tokens
                assert [d.logprobs.chosen for d in deltas] == pytest.approx(logprobs, abs=2e-3)
    finally:
        engine.close()
    return runner, replies


@pytest.mark.parametrize(
    ("architecture", "options", "kind"), ARCHITECTURES, ids=[row[0] for row in ARCHITECTURES]
)
async def test_each_architecture_matches_transformers(architecture, options, kind):
    text = random.Random(0).choices(range(3, 200), k=300)
    prompts = [text, [*text[:40], 5, 6], text[:32], text[:33], text[7:8]]

    tiny = tiny_model(architecture, options)
    runner, _ = await assert_matches_transformers(tiny, best_runner, prompts)

    assert type(runner) is kind


@pytest.mark.parametrize(
    ("architecture", "options"), [("llama", {}), ("gemma3_text", {"head_dim": 16, **MIXED_WINDOWS})]
)
async def test_calls_batched_as_on_a_gpu_match_too(monkeypatch, architecture, options):
    for module in ("engine", "packed_runner"):
        monkeypatch.setattr(f"actio.models.local.{module}.batches_calls", lambda _: True)
    monkeypatch.setattr(packed_attention, "_SHORT_REPLY", 32)
    attention = Mock(wraps=stacked_replies.scaled_dot_product_attention)
    monkeypatch.setattr(stacked_replies, "scaled_dot_product_attention", attention)
    prompts = [random.Random(n).choices(range(3, 200), k=n) for n in (1, 9, 29, 40, 55, 300)]
    tiny = tiny_model(architecture, options)

    _, replies = await assert_matches_transformers(tiny, best_runner, prompts)
    engine = Engine(tiny, best_runner(tiny))
    mixed = await asyncio.gather(*map(partial(greedy, engine), prompts, [None, 0] * 3))
    engine.close()

    assert [[d.token for d in ds] for ds in mixed] == [[d.token for d in ds] for ds in replies]
    assert max(len(call.args[0]) for call in attention.call_args_list) == 3


async def test_a_real_model_matches_transformers_when_batched_and_cached(model):
    story = "The ferry left at dawn with three passengers, a goat and a crate of lemons. " * 2
    prompts = [model.tokenizer.encode(story + end) for end in ("The goat", "By noon, the captain")]

    _, replies = await assert_matches_transformers(model, lambda m: PackedRunner(m, 2**28), prompts)

    assert all(deltas[-1].cached_tokens >= 32 for deltas in replies)


@pytest.mark.parametrize("key_heads", [2, 4])
async def test_bfloat16_stays_close_to_transformers(key_heads):
    options = {"num_key_value_heads": key_heads, "initializer_range": 0.1}
    tiny, prompt = tiny_model("llama", options, torch.bfloat16), list(range(3, 60))
    engine = Engine(tiny, PackedRunner(tiny, 2**24))

    deltas = await greedy(engine, prompt)
    engine.close()

    tokens = torch.tensor([prompt + [delta.token for delta in deltas]], device=tiny.device)
    logprobs = tiny.network(tokens).logits[0, len(prompt) - 1 :].float().log_softmax(-1)
    expected = [float(logprobs[i, delta.token]) for i, delta in enumerate(deltas)]
    assert [delta.logprobs.chosen for delta in deltas] == pytest.approx(expected, abs=0.05)
