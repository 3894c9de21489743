"""Counts the requests that the gateway turns away, and leaves a trace of those that were turns."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import get_args

from starlette.datastructures import Headers
from starlette.types import Scope

from actio.errors import ActioError
from actio.memory.declarations import MAX_ID
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import Provenance, Trace, new_trace_id
from actio_gateway.options import OPTIONS_IN_SCOPE, with_options
from actio_gateway.rate_limit import RateLimit
from actio_gateway.refusal import Reason, RefusalError
from actio_gateway.roles import KEY_IN_SCOPE, role_for

_COMPLETIONS = ("/v1/chat/completions", "/v1/responses")
# A flood of refusals must not push the traces of real replies out of the store.
_TRACED_A_MINUTE = 600
_LONGEST_ERROR = 500


class RefusalLog:
    def __init__(self, runtime: Runtime) -> None:
        self._settings = runtime.settings
        self._traces = runtime.traces
        self._counter = runtime.metrics.refusals
        self._rate = RateLimit(_TRACED_A_MINUTE)
        # Prometheus sees no rise in a count that it never saw at zero.
        for reason in get_args(Reason):
            self._counter.labels(reason)

    def note(self, error: ActioError, scope: Scope) -> None:
        if isinstance(error, RefusalError):
            self._counter.labels(error.code).inc()
        path = scope["path"]
        is_chat = path.startswith("/v1/spaces/") and path.endswith("/chat")
        is_turn = scope["method"] == "POST" and (is_chat or path in _COMPLETIONS)
        if not is_turn or KEY_IN_SCOPE not in scope:
            return
        with suppress(RefusalError):
            self._rate.spend("")
            trace = Trace(
                id=new_trace_id(),
                time=datetime.now(UTC),
                route="chat" if is_chat else "completions",
                space=self._space_of(scope),
                refused=True,
            )
            trace.fail(error)
            trace.error = error.message[:_LONGEST_ERROR]
            self._traces.add(trace, Provenance([], [], 0))

    def _space_of(self, scope: Scope) -> str | None:
        """By its path, or else its options as far as they were read, if its key opens that."""
        options = scope.get(OPTIONS_IN_SCOPE)
        if not isinstance(options, dict):
            options = with_options({}, Headers(scope=scope), self._settings)["actio"]
        space = role_for("POST", scope["path"])[1] or options.get("space")
        is_an_id = isinstance(space, str) and 0 < len(space) <= MAX_ID and space.isprintable()
        return space if is_an_id and scope[KEY_IN_SCOPE].opens(space) else None
