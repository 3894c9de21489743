"""Who may call each route. A route that is not listed here is closed to all but operators."""

import re
from typing import Literal
from urllib.parse import unquote

from starlette.requests import HTTPConnection
from starlette.routing import compile_path

from actio.errors import NotFoundError
from actio.keys import Key
from actio_gateway.refusal import RefusalError

Needed = Literal["public", "app", "operator"]

KEY_IN_SCOPE = "actio.key"

# Only inference: files, batches and a server's own controls would lend out the operator's account.
RELAYED = (
    "/v1/completions",
    "/v1/embeddings",
    "/v1/moderations",
    "/v1/rerank",
    "/v1/score",
    "/v1/audio/speech",
    "/v1/audio/transcriptions",
    "/v1/audio/translations",
    "/v1/images/generations",
    "/v1/images/edits",
)
OPENAI_PATHS = frozenset({"/v1/chat/completions", "/v1/responses", "/v1/models", *RELAYED})
"""These are served without their `/v1` too."""

_SPACE = "/v1/spaces/{space}"
_CONVERSATION = _SPACE + "/conversations/{conversation}"
_ROUTES: dict[Needed, tuple[str, ...]] = {
    # These hold no users' data, read no body, and still answer under overload.
    "public": (
        "GET /health",
        "GET /ready",
        "GET /metrics",
        "GET /openapi.json",
        "GET /docs",
        "GET /docs/oauth2-redirect",
        "GET /docs/static/{path}",
        "GET /",
        "GET /traces",
        "GET /traces/{id}",
        "GET /minds",
        "GET /playground",
        "GET /library",
        "GET /library/{shelf}",
        "GET /overview",
        "GET /lab",
        "GET /society",
        "GET /assets/{name}",
    ),
    # The door checks a `{space}` in the path. A space that is named in any other way is for the
    # route to check, with `require_space`.
    "app": (
        "POST /v1/chat/completions",
        "POST /v1/responses",
        *(f"POST {path}" for path in RELAYED),
        "POST /mcp",
        "GET /mcp",
        "POST /v1/plan",
        "GET /v1/models",
        "GET /v1/models/{name}",
        "POST /v1/read",
        f"POST {_CONVERSATION}/chat",
        f"POST {_CONVERSATION}/events",
        f"GET {_CONVERSATION}/events",
        f"GET {_CONVERSATION}/events/{{event}}/witnesses",
        f"PUT {_CONVERSATION}",
        "GET /v1/spaces",
        f"GET {_SPACE}",
        f"PUT {_SPACE}",
        f"DELETE {_SPACE}",
        f"GET {_SPACE}/grid",
        f"POST {_SPACE}/recall",
        f"GET {_SPACE}/withheld",
        f"POST {_SPACE}/withheld",
        f"GET {_SPACE}/withheld/{{id}}",
        f"POST {_SPACE}/withheld/{{id}}/restore",
        f"DELETE {_SPACE}/withheld/{{id}}",
        f"PUT {_SPACE}/people/{{person}}",
        f"GET {_SPACE}/minds/{{person}}",
        f"DELETE {_SPACE}/minds/{{person}}",
        f"GET {_SPACE}/minds/{{person}}/export",
        "POST /v1/feedback",
        "GET /v1/feedback/{trace_id}",
        "DELETE /v1/feedback/{trace_id}",
        "POST /v1/norms",
        "GET /v1/norms",
        "GET /v1/norms/search",
        "DELETE /v1/norms",
        "DELETE /v1/norms/{id}",
        "GET /v1/handbooks",
        "PUT /v1/handbooks/{name}",
        "DELETE /v1/handbooks/{name}",
    ),
    "operator": (
        f"GET {_SPACE}/export",
        f"GET {_SPACE}/status",
        f"GET {_SPACE}/audience",
        f"GET {_SPACE}/timeline",
        f"PUT {_SPACE}/links",
        f"GET {_SPACE}/people/{{person}}",
        "GET /v1/traces",
        "GET /v1/traces/{trace_id}",
        "POST /v1/traces/{trace_id}/rerun",
        "GET /v1/traces/{trace_id}/activations",
        "GET /v1/traces/{trace_id}/activations.safetensors",
        "GET /v1/overview",
        "GET /v1/reader",
        "GET /v1/lab/runs",
        "GET /v1/lab/runs/{run}/episodes",
        "GET /v1/lab/runs/{run}/synchrony",
        "GET /v1/lab/runs/{run}/subspace",
        "GET /v1/lab/runs/{run}/ablation",
        "GET /v1/lab/runs/{run}/chase",
        "GET /v1/lab/runs/{run}/society",
        "GET /v1/lab/runs/{run}/inconsistency",
        "GET /v1/skills",
        "GET /v1/skills/{name}",
        "GET /v1/lessons",
        "POST /v1/lessons",
        "GET /v1/lessons/export",
        "POST /v1/lessons/import",
        "GET /v1/lessons/{id}",
        "PATCH /v1/lessons/{id}",
        "DELETE /v1/lessons/{id}",
        "POST /v1/lessons/{id}/approve",
        "POST /v1/lessons/{id}/release",
        "POST /v1/lessons/{id}/retire",
        "POST /v1/lessons/{id}/try",
    ),
}

ROLES = {route: role for role, routes in _ROUTES.items() for route in routes}
_FIXED = {route: role for route, role in ROLES.items() if "{" not in route}
_PATTERNS = [
    # A model's name, or a handbook's, may hold a slash.
    (method, compile_path(re.sub("(models|handbooks)/{name}", r"\1/{name:path}", path))[0], role)
    for route, role in ROLES.items()
    if route not in _FIXED
    for method, path in [route.split()]
]


def role_for(method: str, path: str) -> tuple[Needed | None, str | None]:
    """The least role that may make a request, if one is listed, and the space in its path."""
    method = "GET" if method == "HEAD" else method
    if fixed := _FIXED.get(f"{method} {path}"):
        return fixed, None
    for listed, pattern, role in _PATTERNS:
        if listed == method and (match := pattern.fullmatch(path)):
            space = match.groupdict().get("space")
            return role, space and unquote(space)
    return None, None


def require_role(key: Key, role: Needed | None, route: str) -> None:
    if role is None and key.role != "operator":
        raise no_route(route)
    if role == "operator":
        require_operator(key, route)


def no_route(route: str) -> NotFoundError:
    return NotFoundError(
        f"Not Found: {route}. The OpenAI base URL ends in /v1, where Actio serves or relays only "
        "what makes an answer, such as POST /v1/chat/completions and POST /v1/responses."
    )


def require_operator(key: Key, what: str) -> None:
    if key.role != "operator":
        message = f"Authorization: {what} needs an operator's key."
        raise RefusalError("operator_key_required", message, "Authorization")


def require_space(key: Key, space: str) -> None:
    """The refusal is the same whether or not the space exists, and does not name it."""
    if not key.opens(space):
        message = f"space: is not one of those that the key `{key.name}` may use."
        raise RefusalError("space_not_allowed", message, "space")


def key_of(request: HTTPConnection) -> Key:
    """The key that the door let a request in with."""
    key: Key = request.scope[KEY_IN_SCOPE]
    return key
