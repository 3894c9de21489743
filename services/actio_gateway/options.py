"""Gathers a request's `actio` options from its body, its headers and the server's settings."""

from typing import Any
from urllib.parse import unquote

from starlette.datastructures import Headers
from starlette.requests import Request

from actio.settings import Settings

OPTIONS_IN_SCOPE = "actio.options"

_SINGLE = ("space", "conversation", "person", "as", "confidential", "temporary", "activations")
# Open WebUI's ids for the chats that it promises not to keep.
_TEMPORARY = ("local:", "temporary:")


def read_options(body: dict[str, Any], request: Request) -> dict[str, Any]:
    """As `with_options`. They are noted before they are checked, for the trace of a refusal."""
    body = with_options(body, request.headers, request.app.state.runtime.settings)
    request.scope[OPTIONS_IN_SCOPE] = body["actio"]
    return body


def with_options(body: dict[str, Any], headers: Headers, settings: Settings) -> dict[str, Any]:
    """The body with its `actio` field complete. The body outranks headers and settings."""
    options: dict[str, Any] = {"space": settings.space} if settings.space else {}
    named = [("person", settings.person_header), ("conversation", settings.conversation_header)]
    for option, header in (*named, *((option, f"x-actio-{option}") for option in _SINGLE)):
        if header and headers.get(header):
            options[option] = _text(headers[header])
    chat_ids = (
        headers.get(name, "")
        for name in ("x-openwebui-chat-id", settings.conversation_header)
        if name
    )
    if any(_text(chat_id).startswith(_TEMPORARY) for chat_id in chat_ids):
        options["temporary"] = True
    if "x-actio-audience" in headers:
        options["audience"] = _list(headers, "x-actio-audience")
    if supports := _list(headers, "x-actio-supports"):
        options["supports"] = supports[0] if supports in (["auto"], ["none"]) else supports
    stated = {} if body.get("actio") is None else body["actio"]
    if not isinstance(stated, dict):
        return body
    options |= {name: value for name, value in stated.items() if value is not None}
    return {**body, "actio": options}


def _list(headers: Headers, name: str) -> list[str]:
    items = (item.strip() for line in headers.getlist(name) for item in line.split(","))
    return [_text(item) for item in items if item]


def _text(value: str) -> str:
    """A header's value, which clients send as raw or percent-encoded UTF-8, or as Latin-1."""
    try:
        return unquote(value.encode("latin-1").decode(), errors="strict")
    except UnicodeDecodeError:
        return value
