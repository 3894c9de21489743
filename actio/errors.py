"""Errors that a caller can act on. Each carries an HTTP status and has OpenAI's shape."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

# By pydantic's type of error. Its own words speak of strings and inputs.
_CAUSES = {
    "missing": "is required",
    "extra_forbidden": "is not a known field",
    "string_too_long": "may have {max_length:,} characters, and has {length:,}",
    "string_too_short": "must not be empty",
    "string_pattern_mismatch": "has a character that is not allowed",
    "string_type": "must be text",
    "too_long": "may have {max_length:,} items, and has more",
    "too_short": "needs {min_length:,} or more items",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "float_parsing": "must be a number",
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "must be true or false"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "must be an object"),
}


def cause_of(problem: Mapping[str, Any]) -> str:
    """One of pydantic's `errors()`, in words that follow a field's name."""
    if words := _CAUSES.get(problem["type"]):
        given = problem.get("input")
        length = len(given) if isinstance(given, str | bytes) else 0
        return words.format(length=length, **problem.get("ctx", {}))
    return re.sub(r"^\w+ should\b", "must", problem["msg"]).removeprefix("Value error, ")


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
        return cls(f"{field or 'body'}: {cause_of(problem)}", param=field or None)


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
