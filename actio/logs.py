"""A service's log: lines on standard error, as text or as JSON, with no users' text in them."""

import io
import logging
import sys
import threading
import traceback
import warnings
from datetime import UTC, datetime
from types import TracebackType
from typing import Any, TextIO

from pythonjsonlogger.json import JsonFormatter

from actio.settings import Settings

# Below `warning`, other libraries log URLs, headers and bodies, so only these follow the setting.
_OWN_LOGGERS = ("actio", "actio_gateway", "actio_worker", "actio_engine", "uvicorn.error")


def configure_logging(settings: Settings, service: str) -> None:
    """Send this process's logs, warnings and uncaught exceptions to standard error.

    For JSON it also replaces `sys.stderr`, so that whatever else is printed there becomes an
    object too. Call it once, first thing, and give uvicorn `log_config=None`.
    """
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    handler = logging.StreamHandler(sys.stderr)
    if level > logging.DEBUG:
        handler.addFilter(_withhold_values)
    if settings.log_format == "json":
        handler.setFormatter(_JsonLines(static_fields={"service": service}))
        sys.stderr = _StrayLines(handler, sys.stderr)
    else:
        handler.setFormatter(logging.Formatter(f"{service}: %(message)s"))
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    for name in _OWN_LOGGERS:
        logging.getLogger(name).setLevel(level)
    logging.captureWarnings(True)
    # `requests` silences this itself, but loses its filter if another thread is importing too.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda failure: _log_uncaught(*failure[:3])


class _JsonLines(JsonFormatter):
    def add_fields(
        self, line: dict[str, Any], record: logging.LogRecord, given: dict[str, Any]
    ) -> None:
        line["time"] = datetime.fromtimestamp(record.created, UTC).isoformat("T", "milliseconds")
        line["level"] = record.levelname.lower()
        line["logger"] = record.name
        super().add_fields(line, record, given)
        line.pop("color_message", None)  # uvicorn's copy of the message, with terminal codes
        if "exc_info" in line:
            line["exception"] = line.pop("exc_info")


class _StrayLines(io.TextIOBase):
    """Logs what is printed: the reason for an exit, or a line from a library's own handler."""

    def __init__(self, handler: logging.Handler, stream: TextIO) -> None:
        self._handler = handler
        self._stream = stream
        self._unfinished = ""
        self._lock = threading.RLock()

    def write(self, text: str) -> int:
        with self._lock:
            *lines, rest = (self._unfinished + text).split("\n")
            # A progress bar redraws its line, and only the last drawing is kept.
            self._unfinished = rest.rpartition("\r")[2]
        for line in lines:
            if message := line.rstrip().rpartition("\r")[2]:
                record = logging.LogRecord("stderr", logging.WARNING, "", 0, message, None, None)
                self._handler.handle(record)
        return len(text)

    def fileno(self) -> int:
        return self._stream.fileno()


def _withhold_values(record: logging.LogRecord) -> bool:
    """An exception's message may quote a request, as a KeyError's or a validator's does."""
    if record.exc_info and record.exc_info[1]:
        record.exc_text, record.exc_info = _traceback_of(record.exc_info[1]), None
        if record.name == "asyncio":
            # Its further lines describe the task, with the exception's message.
            record.msg, record.args = record.getMessage().partition("\n")[0], None
    return True


def _traceback_of(error: BaseException) -> str:
    """The frames and types of an exception and of all that led to it, innermost first."""
    found = [error]
    for current in found:
        cause = current.__cause__ or (None if current.__suppress_context__ else current.__context__)
        members = current.exceptions if isinstance(current, BaseExceptionGroup) else ()
        found += [other for other in (cause, *members) if other and other not in found]
    return "\n".join(
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(current.__traceback__))
        + type(current).__name__
        # These speak of the machine, not of a request.
        + (f": {current}" if isinstance(current, OSError | ImportError) else "")
        for current in reversed(found)
    )


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, frames: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt | SystemExit):
        logging.getLogger("actio").critical("Uncaught exception.", exc_info=error)
