"""One service's process, with whatever that process starts."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


class Child:
    """Start it from the main thread only: on Linux it ends when the thread that started it does."""

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        *,
        niceness: int = 0,
        grace: float = 10,
    ) -> None:
        self.name = name
        self.command = command
        self.environment = environment
        self.grace = grace
        """Seconds between being asked to stop and being killed."""
        self.started = 0.0
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        parent = os.getpid()

        def prepare() -> None:
            os.nice(self._niceness)
            if _prctl:
                # So that even `kill -9` of the parent leaves nothing running.
                _prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))
                if os.getppid() != parent:
                    os._exit(1)

        self.started = time.monotonic()
        # In a group of its own, Ctrl-C does not reach it, and the parent chooses the order to stop
        # in. A session of its own would do that too, but Linux compares niceness within a session.
        self._process = subprocess.Popen(
            self.command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__,
            process_group=0,
            preexec_fn=prepare,
        )

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def terminate(self) -> None:
        if self._process:
            self._process.terminate()

    def reap(self) -> str | None:
        """Kill what is left of it and of its own children, and say how it ended."""
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        status = process.wait()
        return f"exit status {status}" if status >= 0 else f"signal {-status}"
