from types import SimpleNamespace

import pytest

from actio.supports.starling.recall.budget import Budget


@pytest.mark.parametrize(
    ("card", "stated", "tokens"),
    [
        ({}, None, 1500),
        ({"max_model_len": 32768}, None, 1500),
        ({"max_model_len": 2048}, None, 512),
        ({"max_model_len": 8192, "device": "cpu"}, None, 600),
        ({"max_model_len": None}, None, 1500),
        ({"max_model_len": 2048}, 900, 900),
    ],
)
async def test_the_budget_follows_the_model(card, stated, tokens):
    async def models():
        return {"data": [{"id": "m", **card}]}

    budget = Budget(SimpleNamespace(models=models), stated)
    await budget.learn()

    assert budget.for_model("m") == tokens
