"""Errors that a caller can act on. Each carries an HTTP status and has OpenAI's shape."""

from collections.abc import Mapping, Sequence
from typing import Any, Self


def _one_line(text: str) -> str:
    return " ".join(text.splitlines()).encode(errors="backslashreplace").decode()


class ActioError(Exception):
    """The base of every error that Actio raises on purpose. Its message is one line."""

    status = 500
    type = "server_error"

    def __init__(self, message: str, *, param: str | None = None, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.param = param
        self.code = code

    def body(self) -> dict[str, Any]:
        error = {"message": self.message, "type": self.type, "param": self.param, "code": self.code}
        return {"error": error}


class InvalidRequestError(ActioError):
    status = 400
    type = "invalid_request_error"

    def __init__(self, message: str, *, param: str | None = None, code: str | None = None) -> None:
        # Both may repeat the caller's own words, whatever those hold.
        super().__init__(_one_line(message), param=param and _one_line(param), code=code)

    @classmethod
    def from_validation(cls, problems: Sequence[Mapping[str, Any]]) -> Self:
        """Name the field and the cause of the most specific of pydantic's `errors()`."""
        problem = max(problems, key=lambda candidate: len(candidate["loc"]))
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in problem["loc"])
        field = path.removeprefix(".")
        cause = problem["msg"].removeprefix("Value error, ")
        return cls(f"{field or 'body'}: {cause}", param=field or None)


class ForbiddenError(InvalidRequestError):
    status = 403


class NotFoundError(InvalidRequestError):
    status = 404


class ConflictError(InvalidRequestError):
    status = 409


class UnavailableError(ActioError):
    """The store or a model that the request needs cannot be used just now."""

    status = 503


class UpstreamError(ActioError):
    """The upstream refused, failed or could not be reached. Its own error body is kept."""

    type = "upstream_error"

    def __init__(
        self,
        message: str,
        *,
        status: int = 502,
        code: str | None = None,
        relayed: dict[str, Any] | None = None,
        retry_after: str | None = None,
    ) -> None:
        super().__init__(message, code=code)
        self.status = status
        self.relayed = relayed
        self.retry_after = retry_after

    def body(self) -> dict[str, Any]:
        return self.relayed or super().body()

    def pause(self, usual: float, longest: float) -> float:
        """Seconds to wait before another try: what `Retry-After` asks, up to `longest`."""
        asked = self.retry_after or ""
        return min(float(asked), longest) if asked.isdecimal() else usual
