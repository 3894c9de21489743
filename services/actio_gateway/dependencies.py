"""What routes take as arguments."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Request
from pydantic import BeforeValidator

from actio.memory.declarations import Id
from actio.runtime.runtime import Runtime


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


RuntimeDep = Annotated[Runtime, Depends(_runtime)]

# Paths under /v1/spaces are routed undecoded, so that an id may hold a slash.
PathId = Annotated[Id, BeforeValidator(unquote)]
