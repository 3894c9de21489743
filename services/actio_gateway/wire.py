"""JSON in and out, and errors in OpenAI's shape."""

from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.types import Scope

from actio.errors import ActioError, InvalidRequestError, UpstreamError
from actio_gateway.refusal import RefusalError
from actio_gateway.roles import no_route


class ErrorDetail(BaseModel):
    message: str
    type: str
    param: str | None
    code: str | int | None


class ErrorBody(BaseModel):
    error: ErrorDetail


def json_response(
    body: Any, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(orjson.dumps(body), status, headers, "application/json")


def error_response(error: ActioError, headers: Mapping[str, str] | None = None) -> Response:
    response = json_response(error.body(), error.status, headers)
    if isinstance(error, UpstreamError) and error.retry_after:
        response.headers["Retry-After"] = error.retry_after
    return response


def refusal_response(error: ActioError, scope: Scope) -> Response:
    """The response to a request that never became a turn. It is counted on the way."""
    scope["app"].state.refusals.note(error, scope)
    return error_response(error, error.headers if isinstance(error, RefusalError) else None)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(ActioError)
    async def expected(request: Request, error: ActioError) -> Response:
        return refusal_response(error, request.scope)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        problems = error.errors()
        if problems[0]["type"] == "json_invalid":
            cause = f"{problems[0]['ctx']['error']} at character {problems[0]['loc'][-1]}"
            return error_response(
                InvalidRequestError(f"body: is not valid JSON ({cause}).", param="body")
            )
        if isinstance(problems[0].get("input"), bytes):
            message = "body: send JSON, with the header `Content-Type: application/json`."
            return error_response(InvalidRequestError(message, param="body"))
        located = [{**problem, "loc": problem["loc"][1:]} for problem in problems]
        return error_response(InvalidRequestError.from_validation(located))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        route = f"{request.method} {request.url.path}"
        refusal = InvalidRequestError(f"{error.detail}: {route}")
        refusal = no_route(route) if error.status_code == 404 else refusal
        return json_response(refusal.body(), error.status_code, error.headers)

    @app.exception_handler(Exception)
    async def unexpected(request: Request, error: Exception) -> Response:
        return error_response(ActioError("Actio failed unexpectedly. Its log has the cause."))
