"""One request and the reading of its answer, with no input or output."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar, cast
from urllib.parse import quote

import httpx
import orjson

from actio.errors import ActioError, InvalidRequestError, UnavailableError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Call(Generic[T]):
    method: str
    path: str
    body: Any = None
    """JSON, or the bytes of a file."""
    query: Mapping[str, Any] | None = None
    pick: str | None = None
    """The one field of the answer that is returned."""

    def request(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        query = {
            name: value.isoformat() if isinstance(value, datetime) else value
            for name, value in stated(self.query or {}).items()
        }
        if isinstance(self.body, bytes):
            raw = {"Content-Type": "application/octet-stream"}
            return http.build_request(
                self.method, self.path, content=self.body, params=query, headers=raw
            )
        try:
            content = None if self.body is None else orjson.dumps(self.body, default=list)
        except orjson.JSONEncodeError as error:
            raise InvalidRequestError(f"body: is not JSON ({error}).", param="body") from None
        return http.build_request(self.method, self.path, content=content, params=query or None)

    def result(self, response: httpx.Response) -> T:
        body = json_object(response.content)
        if not response.is_success or body is None:
            raise refusal(body, response)
        return cast(T, body[self.pick] if self.pick else body)


def segment(name: str, value: str) -> str:
    """An id as one part of a path. Dots are encoded too, or `..` would climb out of it."""
    if value is None or value == "":
        raise InvalidRequestError(f"{name}: is empty.", param=name)
    return quote(str(value), safe="").replace(".", "%2E")


def stated(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def json_object(raw: bytes) -> dict[str, Any] | None:
    try:
        body = orjson.loads(raw)
    except orjson.JSONDecodeError:
        return None
    return body if isinstance(body, dict) else None


def refusal(body: Mapping[str, Any] | None, response: httpx.Response) -> ActioError:
    """The error in an answer. One that came under a 200, as in a stream, gets the status 502."""
    detail = (body or {}).get("error")
    if not isinstance(detail, dict):
        said = f"{_origin(response.url)} answered {response.status_code}, and not as Actio does."
        detail = {"message": detail or said}
    error = ActioError(
        str(detail.get("message")), param=detail.get("param"), code=detail.get("code")
    )
    error.status = response.status_code if response.is_error else 502
    error.type = detail.get("type") or error.type
    return error


@contextmanager
def explained(url: httpx.URL) -> Iterator[None]:
    """Turn a failure of the connection into an `ActioError`."""
    try:
        yield
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        message = f"Cannot reach Actio at {_origin(url)}. Is `actio serve` running?"
        raise UnavailableError(message, code="unreachable") from error
    except httpx.TimeoutException as error:
        message = f"Actio at {_origin(url)} did not answer in time."
        raise UnavailableError(message, code="timeout") from error
    except httpx.RequestError as error:
        raise broke_off(url) from error


def broke_off(url: httpx.URL) -> ActioError:
    return UnavailableError(f"Actio at {_origin(url)} broke off its answer.", code="disconnected")


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
