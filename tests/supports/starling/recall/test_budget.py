import pytest

from actio.models.cards import Cards
from actio.supports.starling.recall.budget import budget_for


@pytest.mark.parametrize(
    ("card", "tokens"),
    [
        ({}, 1500),
        ({"max_model_len": 32768}, 1500),
        ({"max_model_len": 2048}, 512),
        ({"meta": {"n_ctx": 2048, "n_ctx_train": 8192}}, 512),
        ({"max_model_len": 8192, "device": "cpu"}, 600),
        ({"max_model_len": None}, 1500),
    ],
)
async def test_the_budget_follows_the_model(card, tokens):
    async def models():
        return {"data": [{"id": "m", **card}]}

    cards = Cards(models)
    await cards.learn()

    assert budget_for("m", cards) == tokens
