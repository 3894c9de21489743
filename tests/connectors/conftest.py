import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from actio.client import AsyncClient
from actio.connectors.bridge import Bridge


@pytest.fixture
async def bridge(gateway, place):
    async with AsyncClient(gateway) as actio:
        yield Bridge(actio, place.name)


@pytest.fixture
def connected():
    @asynccontextmanager
    async def run(routes, bot):
        """A fake platform on loopback, and a bot that is given its address."""
        app = web.Application()
        app.add_routes(routes)
        async with TestServer(app, host="127.0.0.1") as server:
            running = asyncio.create_task(bot(str(server.make_url("/"))))
            try:
                yield running
            finally:
                running.cancel()
                with suppress(asyncio.CancelledError):
                    await running

    return run
