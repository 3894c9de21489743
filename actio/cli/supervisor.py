"""Starts children side by side, restarts one that dies, and stops them all in order."""

import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Self

from actio.cli.child import Child
from actio.errors import ActioError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_TICK_SECONDS = 0.05
_MOST_CRASHES = 5
# A child that has run this long is no longer in a crash loop.
_STABLE_SECONDS = 120


class Supervisor:
    """A context that leaves no child behind. Inside it, a stop signal only ends the waiting.

    `stages` are stopped one after another, so that the first can finish its work with the help
    of the last. A second signal cuts that short.
    """

    def __init__(self, stages: Sequence[Sequence[Child]], first_delay: float = 0.5) -> None:
        self._stages = stages
        self._children = [child for stage in stages for child in stage]
        self._first_delay = first_delay
        self._crashes: Counter[Child] = Counter()
        self._due: dict[Child, float] = {}
        self._handlers: dict[int, Any] = {}
        self._signals = 0
        self._ready = False

    def __enter__(self) -> Self:
        self._handlers = handle_stop_signals(self._count_signal)
        try:
            for child in reversed(self._children):
                child.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        handle_stop_signals(self._count_signal)
        for stage in self._stages:
            self._stop(stage)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    @property
    def stopping(self) -> bool:
        return self._signals > 0

    def wait_until(self, ready: Callable[[], bool]) -> bool:
        """False if a stop signal came first. A child that dies meanwhile is an `ActioError`."""
        while not self.stopping:
            for child in self._children:
                if not child.running:
                    raise ActioError(f"The {child.name} could not start ({child.reap()}).")
            if ready():
                self._ready = True
                return True
            time.sleep(_TICK_SECONDS)
        return False

    def wait(self) -> None:
        """Keep the children running until a stop signal. A crash loop is an `ActioError`."""
        while not self.stopping:
            for child in self._children:
                self._tend(child)
            time.sleep(_TICK_SECONDS)

    def outlast(self, child: Child) -> str | None:
        """Wait for a child to end, and say how it did. None too if a stop signal came first."""
        self._ready = True
        while child.running and not self.stopping:
            time.sleep(_TICK_SECONDS)
        return None if child.running else child.reap()

    def _tend(self, child: Child) -> None:
        now = time.monotonic()
        if child in self._due:
            if now >= self._due[child]:
                del self._due[child]
                child.start()
        elif not child.running and not self.stopping:
            ending = child.reap()
            stable = now - child.started > _STABLE_SECONDS
            crashes = self._crashes[child] = 1 if stable else self._crashes[child] + 1
            if crashes == _MOST_CRASHES:
                raise ActioError(
                    f"The {child.name} stopped {crashes} times in a row ({ending}). Giving up."
                )
            delay = self._first_delay * 2 ** (crashes - 1)
            self._due[child] = now + delay
            message = f"The {child.name} stopped ({ending}). It restarts in {delay:g} s."
            print(message, file=sys.stderr)

    def _stop(self, stage: Sequence[Child]) -> None:
        for child in stage:
            child.terminate()
        asked = time.monotonic()

        def may_go_on(child: Child) -> bool:
            # Before it was ready it had no work to finish, and may be deep in loading a model.
            return child.running and time.monotonic() - asked < (child.grace if self._ready else 1)

        while self._signals < 2 and any(map(may_go_on, stage)):
            time.sleep(_TICK_SECONDS)
        for child in stage:
            child.reap()

    def _count_signal(self, *_: object) -> None:
        self._signals += 1


def handle_stop_signals(handler: Callable[[int, Any], None]) -> dict[int, Any]:
    """Returns the handlers that were replaced. Under nohup, a hang-up stays ignored."""
    return {
        number: signal.signal(number, handler)
        for number in STOP_SIGNALS
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN
    }
