"""Tokens become text as they arrive."""

from collections.abc import Sequence
from typing import Any

# A character has at most four bytes, so at most three tokens can leave it unfinished.
_MAX_UNFINISHED_TOKENS = 3


class Detokenizer:
    """Releases only whole characters, and nothing that may yet become a stop string."""

    def __init__(self, tokenizer: Any, stop: Sequence[str] = ()) -> None:
        self.stopped = False
        self._tokenizer = tokenizer
        self._stop = stop
        # A token's text depends on the one before it, so the last few are decoded again.
        self._window: list[int] = []
        self._context_tokens = 0
        self._window_taken = 0
        self._held = ""

    def add(self, token: int) -> str:
        """The text that `token` makes safe to show. Sets `stopped` at a stop string."""
        self._window.append(token)
        text = self._decode(self._window)
        whole = self._whole_characters(text)
        self._held += whole[self._window_taken :]
        if whole == text and len(text) > self._window_taken:
            self._window = self._window[self._context_tokens :]
            self._context_tokens = len(self._window)
            self._window_taken = len(self._decode(self._window))
        else:
            self._window_taken = max(self._window_taken, len(whole))
        return self._release()

    def flush(self) -> str:
        """What was held back, at the reply's end. An unfinished character is dropped."""
        held, self._held = self._held, ""
        return held

    def _decode(self, tokens: list[int]) -> str:
        text: str = self._tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return text

    @staticmethod
    def _whole_characters(text: str) -> str:
        return text[: max(len(text.rstrip("\ufffd")), len(text) - _MAX_UNFINISHED_TOKENS)]

    def _release(self) -> str:
        held = self._held
        if found := [start for stop in self._stop if (start := held.find(stop)) >= 0]:
            self.stopped, self._held = True, ""
            return held[: min(found)]
        safe = next(
            (i for i in range(len(held)) if any(stop.startswith(held[i:]) for stop in self._stop)),
            len(held),
        )
        self._held = held[safe:]
        return held[:safe]
