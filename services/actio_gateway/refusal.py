"""Why the gateway turns a request away. A reason is an error's `code` and a metric's label."""

from typing import Literal

from actio.errors import ActioError

Reason = Literal[
    "invalid_api_key",
    "foreign_origin",
    "space_not_allowed",
    "operator_key_required",
    "keys_unreadable",
    "body_too_large",
    "body_too_slow",
    "body_too_deep",
    "unknown_encoding",
    "too_many_values",
    "too_many_messages",
    "too_many_people",
    "rate_limit_exceeded",
    "overloaded",
]

_STATUS: dict[Reason, int] = {
    "invalid_api_key": 401,
    "foreign_origin": 403,
    "space_not_allowed": 403,
    "operator_key_required": 403,
    "keys_unreadable": 503,
    "body_too_large": 413,
    "body_too_slow": 408,
    "unknown_encoding": 415,
    "rate_limit_exceeded": 429,
    "overloaded": 429,
}
_TYPE = {429: "rate_limit_error", 503: "server_error"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}}


class RefusalError(ActioError):
    def __init__(
        self, reason: Reason, message: str, param: str | None = None, *, retry_after: int = 0
    ) -> None:
        super().__init__(message, param=param, code=reason)
        self.status = _STATUS.get(reason, 400)
        self.type = _TYPE.get(self.status, "invalid_request_error")
        self.headers = dict(_HEADERS.get(self.status, {}))
        if retry_after:
            self.headers["Retry-After"] = str(retry_after)
