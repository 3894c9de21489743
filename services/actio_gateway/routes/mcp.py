"""The Model Context Protocol, over Streamable HTTP. Each request gets a server of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from importlib import import_module
from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from starlette.types import Receive, Scope, Send

from actio.errors import ActioError, InvalidRequestError
from actio.memory.event import ASSISTANT
from actio.runtime.personal_memory import PersonalMemory
from actio.runtime.request import Options, parse
from actio_gateway.dependencies import KeyDep, RuntimeDep
from actio_gateway.options import with_options
from actio_gateway.roles import require_space
from actio_gateway.slots import slot_of

router = APIRouter(tags=["completions"])

_Tool = Callable[..., Awaitable[str]]


@router.get("/mcp")
@router.post("/mcp")
async def mcp(request: Request, runtime: RuntimeDep, key: KeyDep) -> Response:
    """One person's memory, as MCP tools. A GET is refused, as it keeps no sessions."""
    options = parse(Options, with_options({}, request.headers, runtime.settings)["actio"])
    person = options.person or runtime.settings.person
    if options.space is None or person in (None, ASSISTANT):
        raise InvalidRequestError(
            "Say whose memory this is: send the headers X-Actio-Space and X-Actio-Person, "
            "or start Actio with --space and --person."
        )
    require_space(key, options.space)
    await slot_of(request).enter(options.space)
    # The SDK takes a second to import, and most gateways never need it.
    await asyncio.to_thread(import_module, "mcp.server.mcpserver")
    return _Served(PersonalMemory(runtime, options.space, person, options.conversation))


class _Served(Response):
    def __init__(self, memory: PersonalMemory) -> None:
        super().__init__()
        self._memory = memory

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        from mcp.server.mcpserver import MCPServer
        from mcp.server.transport_security import TransportSecuritySettings
        from mcp.types import ToolAnnotations

        memory = self._memory
        server = MCPServer(
            "actio", version=version("actio-runtime"), log_level=None, subscriptions=False
        )
        for tool in (memory.remember, memory.recall, memory.who_knows, memory.forget):
            hints = ToolAnnotations(read_only_hint=tool in (memory.recall, memory.who_knows))
            server.add_tool(_explaining(tool), annotations=hints, structured_output=False)
        # The door has checked the host and the origin.
        unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        server.streamable_http_app(
            json_response=True, stateless_http=True, transport_security=unchecked
        )
        async with server.session_manager.run():
            await server.session_manager.handle_request(scope, receive, send)


def _explaining(tool: _Tool) -> _Tool:
    """The SDK shows the model only its own kind of error."""
    from mcp.server.mcpserver.exceptions import ToolError

    @wraps(tool)
    async def explained(**arguments: str) -> str:
        if not all(map(str.strip, arguments.values())):
            raise ToolError("The argument is empty.")
        try:
            return await tool(**arguments)
        except ActioError as error:
            raise ToolError(error.message) from error

    return explained
