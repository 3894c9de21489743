"""Tokens become text as they arrive."""

from collections.abc import Sequence
from typing import Any

from tokenizers.decoders import DecodeStream


class Detokenizer:
    """Releases only whole characters, and nothing that may yet become a stop string."""

    def __init__(self, tokenizer: Any, stop: Sequence[str] = ()) -> None:
        self.stopped = False
        self._tokenizer = tokenizer.backend_tokenizer
        self._stop = stop
        self._stream = DecodeStream(skip_special_tokens=True)
        self._held = ""

    def add(self, token: int) -> str:
        """The text that `token` makes safe to show. Sets `stopped` at a stop string."""
        self._held += self._stream.step(self._tokenizer, token) or ""
        return self._release()

    def flush(self) -> str:
        """What was held back, at the reply's end. An unfinished character is dropped."""
        held, self._held = self._held, ""
        return held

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
