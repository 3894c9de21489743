"""The dashboard's built files. They hold no data, so they need no key."""

from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse
from starlette.types import Scope

from actio_gateway.roles import role_for

router = APIRouter(include_in_schema=False)

_STATIC = Path(__file__).parent.parent / "static"
_PAGES = (
    "/",
    "/traces",
    "/traces/{id}",
    "/minds",
    "/playground",
    "/library",
    "/library/{shelf}",
    "/overview",
    "/lab",
    "/society",
)
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "font", "img", "connect")),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy to make trusted HTML, the browser refuses to parse any string as markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# Not left to the system's table of types: a wrong one would stop the script from loading.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def is_mistyped(scope: Scope) -> bool:
    """Whether a browser is opening an address that is neither a page nor in the API."""
    if scope["method"] != "GET" or scope["path"].startswith("/v1/"):
        return False
    is_browser = dict(scope["headers"]).get(b"accept", b"").startswith(b"text/html")
    return is_browser and role_for("GET", scope["path"])[0] is None


def page_with(status: int) -> FileResponse:
    return FileResponse(_STATIC / "index.html", status, {**_HEADERS, "Cache-Control": "no-cache"})


def page() -> FileResponse:
    return page_with(200)


for _path in _PAGES:
    router.get(_path)(page)


@router.get("/assets/{name}")
def asset(name: str) -> FileResponse:
    """An asset's name holds a hash of its content, so a browser may keep it for ever."""
    for file in (_STATIC / "assets").iterdir():
        if file.name == name:
            headers = {**_HEADERS, "Cache-Control": "public, max-age=31536000, immutable"}
            return FileResponse(file, headers=headers, media_type=_TYPES.get(file.suffix))
    raise HTTPException(404)
