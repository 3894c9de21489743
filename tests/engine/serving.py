"""The embedded engine as a real process."""

import sys
from contextlib import contextmanager

from tests import services

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
COMMAND = (sys.executable, "-m", "actio_engine")


@contextmanager
def serve_engine(*flags):
    """The address of an engine that serves the small model."""
    port = services.free_port()
    with services.process(*COMMAND, "--model", SMALL_MODEL, "--port", port, *flags) as child:
        services.wait_until_ok(f"http://127.0.0.1:{port}/health", child)
        yield f"http://127.0.0.1:{port}"
