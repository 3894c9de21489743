"""One thread that runs a model on texts, in batches that concurrent callers share."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from hashlib import blake2b
from typing import Generic, TypeVar

from actio.errors import UnavailableError

T = TypeVar("T")

# The UTF-8 bytes in a batch, a stand-in for tokens. A query waits for at most one batch of a bulk
# job, and on a CPU a larger batch is hardly cheaper by the text.
_BATCH_BYTES = 1200
# Queries that wait together pay for the interpreter once.
_URGENT_BATCH_BYTES = 3600
_BYTES_A_TEXT = 12
_BULK_TEXTS = 20
# A request's supports ask for the same text one after another.
_RESULTS_KEPT = 256


class Batcher(Generic[T]):
    """Any number of event loops may share one. It holds a text only while the text is asked for."""

    def __init__(self, run: Callable[[list[str]], Sequence[T]]) -> None:
        self._run = run
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="encoder")
        self._lock = threading.Lock()
        self._callers: dict[str, list[Future[T]]] = {}
        self._urgent: set[str] = set()
        self._recent: OrderedDict[bytes, T] = OrderedDict()
        self._closed = False

    async def __call__(self, texts: Sequence[str]) -> list[T]:
        """The result for each text. A long list gives way to short ones, batch by batch."""
        if len(texts) <= _BULK_TEXTS:
            return await self._ask(texts, urgent=True)
        results: dict[str, T] = {}
        # Texts of one length need no padding.
        for batch in _batches(sorted(dict.fromkeys(texts), key=len), _BATCH_BYTES):
            results.update(zip(batch, await self._ask(batch, urgent=False), strict=True))
        return [results[text] for text in texts]

    def knows(self, text: str) -> bool:
        """Whether it has the text's result, or is about to."""
        return text in self._callers or _digest(text) in self._recent

    def close(self) -> None:
        """Fail all who wait. A batch that is running ends by itself."""
        with self._lock:
            self._closed = True
            waiting = list(self._callers)
        self._thread.shutdown(wait=False, cancel_futures=True)
        for text in waiting:
            self._answer(text, _closed())

    async def _ask(self, texts: Sequence[str], *, urgent: bool) -> list[T]:
        futures: list[Future[T]] = [Future() for _ in texts]
        with self._lock:
            if self._closed:
                raise _closed()
            for text, future in zip(texts, futures, strict=True):
                if (key := _digest(text)) in self._recent:
                    future.set_result(self._recent[key])
                    continue
                self._callers.setdefault(text, []).append(future)
                if urgent:
                    self._urgent.add(text)
            if self._callers:
                self._thread.submit(self._drain)
        return await asyncio.gather(*map(asyncio.wrap_future, futures))

    def _drain(self) -> None:
        while batch := self._next_batch():
            try:
                for text, result in zip(batch, self._run(batch), strict=True):
                    self._answer(text, result)
            except Exception as error:
                for text in batch:
                    self._answer(text, error)

    def _next_batch(self) -> list[str]:
        with self._lock:
            for text, futures in list(self._callers.items()):
                if all(future.cancelled() for future in futures):
                    del self._callers[text]
                    self._urgent.discard(text)
            urgent = [text for text in self._callers if text in self._urgent]
            size = _URGENT_BATCH_BYTES if urgent else _BATCH_BYTES
            return next(_batches(urgent or list(self._callers), size), [])

    def _answer(self, text: str, outcome: T | Exception) -> None:
        with self._lock:
            futures = self._callers.pop(text, [])
            if text in self._urgent and not isinstance(outcome, Exception):
                self._recent[_digest(text)] = outcome
                if len(self._recent) > _RESULTS_KEPT:
                    self._recent.popitem(last=False)
            self._urgent.discard(text)
        for future in futures:
            with suppress(InvalidStateError):  # The caller gave up.
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)


def _batches(texts: Sequence[str], most_bytes: int) -> Iterator[list[str]]:
    """Runs of texts that fit a batch once each is padded to the longest."""
    batch: list[str] = []
    longest = 0
    for text in texts:
        size = len(text.encode(errors="replace")) + _BYTES_A_TEXT
        if batch and max(longest, size) * (len(batch) + 1) > most_bytes:
            yield batch
            batch, longest = [], 0
        batch.append(text)
        longest = max(longest, size)
    if batch:
        yield batch


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def _closed() -> UnavailableError:
    return UnavailableError("The embedder is closed.")
