"""Constrained output, by llguidance."""

import json
from collections.abc import Mapping
from typing import Any

import llguidance.hf
import torch
from llguidance import LLMatcher, LLTokenizer

from actio.errors import ActioError, InvalidRequestError
from actio.models.local.model import Model

# With free whitespace, a small model can write blanks until it runs out of tokens.
_JSON_STYLE = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}


class Grammar:
    """A position in a grammar. Each reply advances a copy of its own."""

    def __init__(self, matcher: LLMatcher, vocabulary_size: int) -> None:
        self._matcher = matcher
        self._vocabulary_size = vocabulary_size

    def copy(self) -> "Grammar":
        return Grammar(self._matcher.deep_copy(), self._vocabulary_size)

    def forbidden(self) -> torch.Tensor:
        """A mask of the tokens that cannot come next."""
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8)
        self._raise_if_failed()
        return allowed[: self._vocabulary_size] == 0

    def advance(self, token: int) -> None:
        self._matcher.consume_token(token)
        self._raise_if_failed()

    def _raise_if_failed(self) -> None:
        if self._matcher.is_error():
            cause = self._matcher.get_error().partition("\n")[0]
            raise ActioError(f"The schema could not be followed: {cause}")


class Vocabulary:
    """The bytes of each of a model's tokens, and grammars over them."""

    def __init__(self, model: Model) -> None:
        self._tokenizer = model.tokenizer
        self._size = model.vocabulary_size
        self._tokens: LLTokenizer | None
        try:
            self._tokens = llguidance.hf.from_tokenizer(
                model.tokenizer, max(self._size, len(model.tokenizer)), model.end_tokens[0]
            )
        except (
            ValueError,
            IndexError,
        ):  # Such a model still serves every request that has no schema.
            self._tokens = None

    def bytes_of(self, token: int) -> bytes:
        if self._tokens is None or self._tokens.is_special_token(token):
            return str(self._tokenizer.decode([token])).encode()
        return self._tokens.decode_bytes([token])

    def json_grammar(self, schema: Mapping[str, Any], param: str) -> Grammar:
        """JSON that follows `schema`. An error names the request's field `param`."""
        return self.choice_grammar([("", schema, "")], param)

    def choice_grammar(
        self, choices: list[tuple[str, Mapping[str, Any], str]], param: str
    ) -> Grammar:
        """Any one of `choices`, each an opening text, a JSON schema and a closing text."""
        if self._tokens is None:
            message = f"{param}: this model's tokenizer does not support constrained output"
            raise InvalidRequestError(message, param=param)
        rules = ["start: " + " | ".join(f"choice{i}" for i in range(len(choices)))]
        for i, (opening, schema, closing) in enumerate(choices):
            styled = {**schema, "x-guidance": {**_JSON_STYLE, "coerce_one_of": True}}
            rules.append(f"choice{i}: {_literal(opening)} value{i} {_literal(closing)}")
            rules.append(f"value{i}: %json {json.dumps(styled)}")
        grammar = LLMatcher.grammar_from_lark("\n".join(rules))
        matcher = LLMatcher(self._tokens, grammar, log_level=0)
        if matcher.is_error():
            cause = matcher.get_error().partition("\n")[0].split("): ", 1)[-1]
            raise InvalidRequestError(f"{param}: unsupported schema: {cause}", param=param)
        return Grammar(matcher, self._size)


def _literal(text: str) -> str:
    return json.dumps(text) if text else ""
