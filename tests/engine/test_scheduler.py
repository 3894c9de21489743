"""Scheduling and fault handling, on a tiny random network."""

import asyncio

import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM

from actio.errors import ActioError, UnavailableError
from actio.models.local.engine import Engine
from actio.models.local.generation import Generation
from actio.models.local.model import Model
from actio.models.local.packed_runner import PackedRunner
from actio.models.local.sampler import Sampling
from actio.models.local.scheduler import Scheduler

BUDGET = 32
VOCABULARY = 64


@pytest.fixture
def tiny(model):
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    network = LlamaForCausalLM(LlamaConfig(vocab_size=VOCABULARY, num_hidden_layers=1, **sizes))
    return Model("tiny", network.requires_grad_(False), model.tokenizer, 1024)


class Bench:
    """A scheduler that a test steps by hand."""

    def __init__(self, model):
        self.model = model
        self.runner = PackedRunner(model, 2**22)
        self.scheduler = Scheduler(self.runner, BUDGET)

    def add(self, prompt, max_tokens=1, salt=""):
        sampling = Sampling(max_tokens, ignore_eos=True)
        generation = Generation(self.model, prompt, sampling, lambda _: None, salt=salt)
        self.scheduler.add(generation)
        return generation

    def step(self):
        batch = self.scheduler.next_batch()
        for (generation, _), logits in zip(batch, self.runner.run(batch), strict=True):
            if not generation.unread:
                generation.extend(logits)
        return batch

    def finish(self):
        """Returns how many tokens the network read."""
        read = 0
        while not all(generation.done for generation in self.scheduler):
            read += sum(count for _, count in self.step())
        return read


@pytest.fixture
def bench(tiny):
    return Bench(tiny)


def test_a_short_prompt_overtakes_a_long_one_and_keeps_its_pace(bench):
    long = bench.add([3] * 500)
    bench.step()
    short = bench.add([4] * 10, max_tokens=2)

    assert bench.step() == [(short, 10), (long, BUDGET - 10)]
    assert bench.step() == [(short, 1), (long, BUDGET)]


def test_a_long_prompt_that_is_mostly_cached_counts_as_short(bench):
    bench.add([3] * 320)
    bench.finish()
    bench.add([4] * 100)
    next_turn = bench.add([3] * 325)

    assert bench.step()[0] == (next_turn, 5)


def test_short_prompts_cannot_starve_a_long_one(bench):
    long = bench.add([3] * 4 * BUDGET)
    for step in range(9):
        bench.add([4] * BUDGET, salt=str(step))
        bench.step()
    assert long.done


def test_prompts_that_arrive_together_read_their_shared_start_once(bench):
    for question in range(4):
        bench.add([3] * 160 + [question] * 3)
    assert bench.finish() == 160 + 4 * 3


def test_what_does_not_fit_waits_and_a_cancelled_reply_makes_room(bench):
    bench.runner.capacity = 100
    first, second = bench.add([3], max_tokens=200), bench.add([4], max_tokens=60)

    assert bench.step() == bench.step() == [(first, 1)]
    first.done = True
    assert bench.step() == [(second, 1)]


async def tokens_of(engine, prompt, **options):
    sampling = Sampling(**{"max_tokens": 3, "ignore_eos": True} | options)
    return [delta.token async for delta in engine.generate(prompt, sampling)]


async def test_the_engine_outlives_a_fault_in_the_network_or_in_one_reply(tiny):
    engine = Engine(tiny, PackedRunner(tiny, 2**22))
    with pytest.raises(ActioError, match="Generation failed"):
        await tokens_of(engine, [VOCABULARY])

    faulty = tokens_of(engine, [3], logit_bias={VOCABULARY: 1})
    failure, tokens = await asyncio.gather(faulty, tokens_of(engine, [4]), return_exceptions=True)
    engine.close()

    assert isinstance(failure, ActioError)
    assert len(tokens) == 3


async def test_logits_that_are_not_numbers_are_an_error_not_a_reply(tiny):
    engine = Engine(tiny, PackedRunner(tiny, 2**22))
    tiny.network.lm_head.weight.fill_(torch.nan)
    with pytest.raises(ActioError, match="--dtype float32"):
        await tokens_of(engine, [3], temperature=0)
    engine.close()


async def test_closing_fails_the_replies_under_way_and_later_ones(tiny):
    engine = Engine(tiny, PackedRunner(tiny, 2**22))
    under_way = asyncio.create_task(tokens_of(engine, [3], max_tokens=100_000))
    await asyncio.sleep(0)
    engine.close()

    for reply in (under_way, tokens_of(engine, [3])):
        with pytest.raises(UnavailableError):
            await reply
