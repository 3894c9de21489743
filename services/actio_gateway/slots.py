"""Bounds the open requests, the bytes of their bodies, and how long a client may dawdle.

Slots are shared among keys, and a key's among its spaces. A request has at most one reply under way
at the upstream, so that shares the upstream's connections too.
"""

import asyncio
import gzip
import io
import math
import time
import zlib
from collections import defaultdict
from collections.abc import Callable
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Send

from actio.settings import Settings
from actio_gateway.refusal import RefusalError
from actio_gateway.shares import Shares

SLOT_IN_SCOPE = "actio.slot"

# How long a client may send nothing of its body, or take nothing of its answer.
PATIENCE_SECONDS: float = 30
SLOWEST_BYTES_A_SECOND = 16 * 2**10
MOST_BYTES_HELD = 2**30
# So much of each body is not counted, or a few large ones could shut out ordinary requests.
FREE_BYTES = 2**17
_STARTS_AT_ONCE = 2
_UNZIPPED_AT_ONCE = 2**20


class Slots:
    def __init__(self, settings: Settings, has_many_keys: Callable[[], bool]) -> None:
        largest = math.ceil(settings.max_body_mb * 2**20)
        self._most_mb = settings.max_body_mb
        self._most = settings.max_in_flight
        self._most_bytes = max(MOST_BYTES_HELD, largest)
        self._has_many_keys = has_many_keys
        self._open: set[Slot] = set()
        self._keys = Shares()
        self._bytes = Shares(least=largest)
        self._spaces: defaultdict[str, Shares] = defaultdict(Shares)
        self._starting: WeakValueDictionary[tuple[str, str | None], asyncio.Semaphore]
        self._starting = WeakValueDictionary()
        self._sweep: asyncio.TimerHandle | None = None

    def take(self, key: str, receive: Receive, send: Send) -> "Slot":
        """A slot, which must be given back, or a `RefusalError`. Nothing ever waits for one."""
        if len(self._open) >= self._most:
            raise _overloaded(f"{self._most:,} requests open (ACTIO_MAX_IN_FLIGHT)")
        if (held := self._keys.held(key)) >= self._limit_of(key):
            raise _over_its_share(held, "with this key")
        slot = Slot(self, key, receive, send)
        self._open.add(slot)
        self._keys.add(key, 1)
        if self._sweep is None:
            self._sweep_later()
        return slot

    async def enter(self, slot: "Slot", space: str | None) -> None:
        spaces = self._spaces[slot.key]
        if (held := spaces.held(space)) >= spaces.limit(space, self._limit_of(slot.key)):
            raise _over_its_share(held, "in no space" if space is None else "in this space")
        spaces.add(space, 1)
        slot.entered.append(space)
        # A burst starts a few requests each time round the event loop, with others' in between.
        starting = self._starting.setdefault((slot.key, space), asyncio.Semaphore(_STARTS_AT_ONCE))
        async with starting:
            await asyncio.sleep(0)

    def give_back(self, slot: "Slot") -> None:
        self._open.remove(slot)
        self._keys.add(slot.key, -1)
        self._bytes.add(slot.key, -_counted(slot.held))
        for space in slot.entered:
            self._spaces[slot.key].add(space, -1)

    def check_size(self, size: int) -> None:
        if size > self._most_mb * 2**20:
            message = f"body: is larger than the {self._most_mb:g} MiB of ACTIO_MAX_BODY_MB."
            raise RefusalError("body_too_large", message, "body")

    def hold(self, slot: "Slot", size: int) -> None:
        self.check_size(slot.held + size)
        if more := _counted(slot.held + size) - _counted(slot.held):
            if self._bytes.held(slot.key) + more > self._bytes.limit(slot.key, self._most_bytes):
                raise _overloaded("too many large requests open")
            self._bytes.add(slot.key, more)
        slot.held += size

    def _limit_of(self, key: str) -> int:
        return self._keys.limit(key, self._most) if self._has_many_keys() else self._most

    def _sweep_later(self) -> None:
        # One timer for all: a timer for each chunk of each stream would cost far more.
        self._sweep = asyncio.get_running_loop().call_later(PATIENCE_SECONDS / 30, self._end_late)

    def _end_late(self) -> None:
        self._sweep, now = None, time.monotonic()
        for slot in self._open:
            if slot.deadline < now and not slot.patience.expired():
                slot.patience.reschedule(0)
        if self._open:
            self._sweep_later()


class Slot:
    """One open request. Its work runs inside `patience`, which ends if the client stalls."""

    def __init__(self, slots: Slots, key: str, receive: Receive, send: Send) -> None:
        self.key = key
        self.entered: list[str | None] = []
        self.patience = asyncio.timeout(None)
        self.deadline = math.inf
        self.held = 0
        self.answered = False
        self._slots = slots
        self._receive = receive
        self._send = send
        self._unread: bytes | None = None

    async def enter(self, space: str | None) -> None:
        """Count towards a space's share, or that of requests with none, or raise `RefusalError`."""
        await self._slots.enter(self, space)

    async def read_body(self) -> bytes | None:
        """The whole body, which `receive` then gives again. None if the client hung up."""
        parts, more = [], True
        self.deadline = earned = time.monotonic() + PATIENCE_SECONDS
        while more:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                return None
            part, more = message.get("body", b""), message.get("more_body", False)
            self._slots.hold(self, len(part))
            parts.append(part)
            earned += len(part) / SLOWEST_BYTES_A_SECOND
            self.deadline = min(earned, time.monotonic() + PATIENCE_SECONDS) if more else math.inf
        self._unread = b"".join(parts)
        return self._unread

    async def unzip(self) -> bytes:
        """The body that was read, which counts at its full size."""
        pieces = []
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(self._unread or b"")) as packed:
                while piece := await asyncio.to_thread(packed.read, _UNZIPPED_AT_ONCE):
                    self._slots.hold(self, len(piece))
                    pieces.append(piece)
        except (OSError, EOFError, zlib.error):
            raise RefusalError("unknown_encoding", "body: is not valid gzip.", "body") from None
        self._unread = b"".join(pieces)
        return self._unread

    async def receive(self) -> Message:
        if self._unread is None:
            return await self._receive()
        body, self._unread = self._unread, None
        return {"type": "http.request", "body": body, "more_body": False}

    async def send(self, message: Message) -> None:
        self.answered = True
        self.deadline = time.monotonic() + PATIENCE_SECONDS
        await self._send(message)
        self.deadline = math.inf


def slot_of(request: HTTPConnection) -> Slot:
    slot: Slot = request.scope[SLOT_IN_SCOPE]
    return slot


def _counted(size: int) -> int:
    return max(0, size - FREE_BYTES)


def _over_its_share(held: int, whose: str) -> RefusalError:
    return _overloaded(f"{held:,} requests open {whose}, their share of ACTIO_MAX_IN_FLIGHT")


def _overloaded(cause: str) -> RefusalError:
    return RefusalError("overloaded", f"Actio has {cause}. Try again shortly.", retry_after=1)
