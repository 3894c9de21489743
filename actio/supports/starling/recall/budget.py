"""How many tokens memory may add to a prompt."""

from actio.models.cards import Cards

_USUAL = 1500
# There, every hundred tokens of a prompt cost seconds.
_ON_A_CPU = 600
_SHARE_OF_CONTEXT = 0.25


def budget_for(model: str, cards: Cards) -> int:
    tokens, context = _ON_A_CPU if cards.is_on_a_cpu(model) else _USUAL, cards.context_of(model)
    return min(tokens, int(context * _SHARE_OF_CONTEXT)) if context else tokens
