"""What routes take as arguments."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Request
from pydantic import BeforeValidator

from actio.errors import NotFoundError
from actio.keys import Key
from actio.memory.declarations import Id
from actio.memory.space import Space
from actio.runtime.runtime import Runtime
from actio_gateway.roles import key_of


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


async def _key(request: Request) -> Key:
    return key_of(request)


RuntimeDep = Annotated[Runtime, Depends(_runtime)]
KeyDep = Annotated[Key, Depends(_key)]

# Paths under /v1/spaces are routed undecoded, so that an id may hold a slash.
PathId = Annotated[Id, BeforeValidator(unquote)]


async def existing_space(runtime: Runtime, name: str, *, unless_erased: bool = False) -> Space:
    space = await runtime.ledger.space(name)
    if not space.exists or (unless_erased and space.erased):
        raise NotFoundError(f"space: there is no space `{name}`.", param="space")
    return space
